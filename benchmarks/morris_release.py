"""This checkout beside another installed horsemill, on the classic game, in alternating runs.

    python benchmarks/morris_release.py OTHER_PYTHON TABLES

OTHER_PYTHON is the interpreter of an environment that has the other version, and TABLES holds whole `classic`
tables. Each figure is the least CPU time of its runs, which other work on the machine disturbs least.
"""

import argparse
import subprocess
import sys

PRELUDE = """
import inspect, random, sys, tempfile, time
from horsemill import morris

def line(seed):
    choice, position = random.Random(seed).choice, morris.Position.start()
    for _ in range(100):
        if not (steps := position.legal_steps()):
            return
        yield position
        position = position.play(choice(position.completions(choice(steps))))

def solve(stones):
    off = {"quiet_plies": None} if "quiet_plies" in inspect.signature(morris.solve).parameters else {}
    with tempfile.TemporaryDirectory() as folder:
        morris.solve(folder, stones=stones, threads=1, **off)
"""

#: What is set up, and what is timed.
WORK = {
    "rules: random games": ("", "for seed in range(3000): list(line(seed))"),
    "rules: perft": ("", "for position in list(line(1))[8:40:4]: morris.perft(position, 5)"),
    "probe_moves": (
        "tables = morris.Tablebase.open(sys.argv[1]); found = [p for seed in range(30) for p in line(seed)]",
        "for position in found: tables.probe_moves(position)",
    ),
    "probe_many": (
        "tables = morris.Tablebase.open(sys.argv[1]); tables.probe_many([15], [112])\n"
        "found = [p for seed in range(2000) for p in list(line(seed))[18:]]\n"
        "arrays = [p.mover for p in found], [p.other for p in found]",
        "tables.probe_many(*arrays, threads=1)",
    ),
    "solve --stones 6": ("solve(4)", "solve(6)"),
}


def seconds(python, tables, setup, work):
    program = f"{PRELUDE}\n{setup}\nstart = time.process_time()\n{work}\nprint(time.process_time() - start)"
    return float(subprocess.check_output([python, "-c", program, tables]))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("other_python")
    parser.add_argument("tables")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", help="the rows whose names hold this")
    given = parser.parse_args()
    for name in (name for name in WORK if given.only in name):
        runs = [
            [seconds(python, given.tables, *WORK[name]) for python in (sys.executable, given.other_python)]
            for _ in range(given.runs)
        ]
        ours, theirs = map(min, zip(*runs, strict=True))
        print(f"{name}: {ours:.2f} s against {theirs:.2f} s, {ours / theirs:.2f} times", flush=True)


if __name__ == "__main__":
    main()
