"""Whole-process time and memory of `horsemill chase odds`, beside a SciPy script and the Storm model checker.

Run `python benchmarks/chase.py [ROW ...]`; `--help` lists the rows. It needs the `bench` dependency group,
the peers in ../shared/chase/peers, and Linux or macOS. Everything runs on one thread.
"""

import argparse
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from horsemill.chase import Board

PEERS = Path(__file__).resolve().parents[2] / "shared" / "chase" / "peers"
HORSEMILL = (sys.executable, "-m", "horsemill", "chase")
MOST_RUNS, SECONDS_OF_RUNS = 7, 6.0


class Row(NamedTuple):
    side: int
    peer_side: int | None
    """The board of the two king-against-knight peers; None races Storm on the exported model."""
    floor: float
    aim: float
    options: tuple[str, ...] = ()
    white: str = "king"
    most_bytes: float = math.inf


ROWS = {
    "8": Row(8, 8, 1.2, 2),
    "32": Row(32, 32, 40, 120),
    "hole": Row(32, 32, 4, 20, ("--holes", "b3")),
    "64": Row(64, 32, 2, 10, most_bytes=1e9),
    "128": Row(128, 32, 0, 0.25, most_bytes=8e9),
    "queen": Row(16, None, 10, 30, white="queen"),
    "best": Row(16, None, 3, 10, ("--white-policy", "best")),
}


class FileRow(NamedTuple):
    black: str
    """The lines of Black's table, against two kings on 8x8."""
    floor: float = 0
    aim: float = 0
    """Without an aim there is no peer, and the floor is MOST_FILE_BYTES of memory."""
    white: str = 'pieces = ["king@a1", "king@h1"]'


MOST_FILE_BYTES = 4e9
FILE_ROWS = {
    "two": FileRow('pieces = ["knight@d8"]', 3, 15),
    "two-best": FileRow('pieces = ["knight@d8"]\npolicy = "best"', 2, 10),
    "four": FileRow('pieces = ["knight@a8", "knight@h8"]'),
    "four-unlike": FileRow('pieces = ["knight@a8", "queen@h8"]', white='pieces = ["king@a1", "rook@h1"]'),
}

# Timed without a peer: the pieces, the boards, and any more options.
SIZES = [
    ("king", "knight", (16, 24, 48), ""),
    ("king", "knight", (128,), "--torus"),
    ("queen", "knight", (8, 32), ""),
    ("rook", "knight", (32,), ""),
    ("rook", "knight", (32,), "--holes c5,k20,r9"),
    ("king", "knight", (8, 32), "--white-policy best"),
    ("knight", "queen", (8, 16), "--white-policy best"),
    ("wazir", "R2", (32,), "--white-policy best --black-policy best"),
    ("knight", "knight", (8,), "--exact"),
    ("king", "knight", (8, 10), "--exact"),
    ("amazon", "QNN", (6,), "--exact --holes b1"),
]


class Run(NamedTuple):
    wall: float
    cpu: float
    peak_bytes: int
    answer: dict


def run_once(command):
    environment = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(wall, usage.ru_utime + usage.ru_stime, peak, json.loads(output.splitlines()[-1]))


@cache
def measure(label, *command):
    """The median of as many runs as fit into a few seconds."""
    runs = [run_once(command)]
    while len(runs) < MOST_RUNS and sum(run.wall for run in runs) < SECONDS_OF_RUNS:
        runs.append(run_once(command))
    run = sorted(runs, key=lambda run: run.wall)[(len(runs) - 1) // 2]
    print(
        f"  {label:18} wall {run.wall:8.3f} s  CPU {run.cpu:8.3f} s  {run.peak_bytes / 1e6:6.0f} MB",
        flush=True,
    )
    return run


def measure_peer(row, game):
    if row.peer_side:
        size = str(row.peer_side)
        runs = [
            measure(f"{name} {size}", sys.executable, PEERS / f"{name}_peer.py", size)
            for name in ("scipy", "storm")
        ]
        return min(runs, key=lambda run: run.wall)
    return measure_storm(game)


def measure_storm(game):
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "chase.prism")
        model.write_bytes(subprocess.check_output([*HORSEMILL, "export", *game]))
        return measure("Storm on export", sys.executable, __file__, "--storm", model)


def check_with_storm(path):
    """Storm's fast solvers, which give no guarantee, on White's chance and, in a chain, the length."""
    import stormpy
    from stormpy import environments

    program = stormpy.parse_prism_program(path)
    listed = dict(re.findall(r'^//\s+"(\w+)": (.*);$', Path(path).read_text(), re.MULTILINE))
    side = "white" if "white" in listed else "black"
    formulas = [listed[side], *(formula for name, formula in listed.items() if "plies" in name)]
    queries = stormpy.parse_properties("; ".join(formulas), program)
    model = stormpy.build_model(program, queries)
    environment = stormpy.Environment()
    environment.solver().force_soundness = False
    environment.solver().set_linear_equation_solver_type(environments.EquationSolverType.GMMXX)
    results = [stormpy.model_checking(model, query, environment=environment) for query in queries]
    (start,) = model.initial_states
    print(json.dumps({f"p_{side}": results[0].get_value(start), "queries": formulas}))


def race(name):
    row = ROWS[name]
    corner = Board(row.side, row.side).squares[-1]
    game = ["--white", f"{row.white}@a1", "--black", f"knight@{corner}", "--board", f"{row.side}x{row.side}"]
    game += row.options
    print(" ".join(game), flush=True)
    peer = measure_peer(row, game)
    ours = measure("horsemill", *HORSEMILL, "odds", *game, "--json")
    same_game = row.peer_side in (None, row.side) and "--holes" not in game
    if same_game:
        check_answers(ours, peer)
    show_ratios(ours, peer, row)
    most_bytes = peer.peak_bytes / 10 if name == "32" else row.most_bytes
    return peer.wall >= row.floor * ours.wall and ours.peak_bytes < most_bytes


def race_file(name):
    row = FILE_ROWS[name]
    print(f"{row.white} against {' '.join(row.black.splitlines())}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.toml")
        command = [*HORSEMILL, "odds", "--game", path, "--json"]
        path.write_text(
            'board = "3x3"\n[white]\npieces = ["K", "K"]\n[black]\npieces = ["N"]\npolicy = "best"'
        )
        run_once(command)  # Compiles the kernels, if this is their first use.
        path.write_text(f"[white]\n{row.white}\n[black]\n{row.black}\n")
        ours = measure("horsemill", *command)
        if not row.aim:
            print(f"  floor 4 GB, aim 60 s and 1 GB; bound {ours.answer['error_bound']:.1e}")
            return ours.peak_bytes < MOST_FILE_BYTES
        peer = measure_storm(["--game", path])
    check_answers(ours, peer)
    show_ratios(ours, peer, row)
    return peer.wall >= row.floor * ours.wall


def check_answers(ours, peer):
    side = "black" if "p_black" in peer.answer else "white"
    if abs(ours.answer[side] - peer.answer[f"p_{side}"]) > 1e-4:
        sys.exit(f"the answers differ: {ours.answer} and {peer.answer}")


def show_ratios(ours, peer, row):
    speed = f"{peer.wall / ours.wall:.2f} times as fast (CPU {peer.cpu / ours.cpu:.2f})"
    memory = f"{ours.peak_bytes / peer.peak_bytes:.3f} of the memory"
    print(f"  {speed}; floor {row.floor}, aim {row.aim}; {memory}; bound {ours.answer['error_bound']:.1e}")


def time_sizes():
    for white, black, sides, options in SIZES:
        print(f"{white} against {black} {options}")
        for side in sides:
            game = ["--white", white, "--black", black, "--board", f"{side}x{side}", *options.split()]
            measure(f"{side}x{side}", *HORSEMILL, "odds", *game, "--json")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    races = dict.fromkeys(ROWS, race) | dict.fromkeys(FILE_ROWS, race_file)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(races)}; all by default")
    parser.add_argument("--storm", metavar="MODEL", help="only run Storm on an exported model")
    parser.add_argument("--sizes", action="store_true", help="only time other games and boards, with no peer")
    arguments = parser.parse_args()
    if arguments.sizes:
        return time_sizes()
    if arguments.storm:
        return check_with_storm(arguments.storm)
    if unknown := set(arguments.rows) - set(races):
        parser.error(f"unknown row {unknown.pop()}")
    missed = [name for name in arguments.rows or races if not races[name](name)]
    return f"below the floor: {', '.join(missed)}" if missed else None


if __name__ == "__main__":
    sys.exit(main())
