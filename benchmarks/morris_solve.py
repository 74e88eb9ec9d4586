"""The solver beside `baseline_solver.py` of the reference data, on the same machine.

    python benchmarks/morris_solve.py endings DIR     six stones a side, on two threads and on one
    python benchmarks/morris_solve.py whole DIR       the moving phase, and the whole game from nothing
    python benchmarks/morris_solve.py limit DIR       the whole game, and then its values under the count
    python benchmarks/morris_solve.py family DIR      the other games beside classic; takes hours

DIR must not exist yet; the tables are left in it. The baseline takes up to an hour: `--baseline-log FILE`
reuses the lines that an earlier run of it printed on this machine.
Reading memory and CPU time needs Linux or macOS.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BASELINE = Path(__file__).resolve().parents[2] / "shared" / "morris" / "baseline_solver.py"


def baseline_seconds(stones, log):
    """CPU seconds of the baseline, which leaves out compiling and writing."""
    if log:
        printed = log.read_text()
    else:
        with tempfile.TemporaryDirectory() as folder:
            printed = subprocess.check_output([sys.executable, BASELINE, folder, str(stones)], text=True)
    seconds = {line["subspace"]: line["cpu_seconds"] for line in map(json.loads, printed.splitlines())}
    return sum(seconds[f"{more}-{fewer}"] for more in range(3, stones + 1) for fewer in range(3, more + 1))


def solve(label, folder, *options):
    """Run the command as a user would, print its figures, and return its wall time."""
    command = [sys.executable, "-m", "horsemill", "morris", "solve", "--json", "--tables", folder, *options]
    command += [] if "--quiet-plies" in options else ["--quiet-plies", "off"]
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    report = json.loads(process.stdout.read())
    usage = os.wait4(process.pid, 0)[2]
    wall, memory = time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(
        f"{label}: wall {wall:.1f} s, CPU {usage.ru_utime + usage.ru_stime:.1f} s, "
        f"memory {memory / 1e9:.2f} GB, "
        f"{report['positions']:,} positions in {report['bytes'] / 1e9:.3f} GB",
        flush=True,
    )
    return wall


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["endings", "whole", "limit", "family"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--stones", type=int, default=6, help="for the endings")
    parser.add_argument("--runs", type=int, default=5, help="of the endings, on each number of threads")
    parser.add_argument("--rules", nargs="+", default=["six", "twelve", "lasker"], help="of the family")
    parser.add_argument("--baseline-log", type=Path)
    given = parser.parse_args()
    given.folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        solve("compiling", folder, "--rules", "classic,stones=4", "--quiet-plies", "100")
    if given.part == "endings":
        stones = ["--stones", str(given.stones)]
        walls = [
            [
                solve(f"on {threads}", given.folder / f"{run}-{threads}", *stones, "--threads", threads)
                for threads in "21"
            ]
            for run in range(given.runs)
        ]
        two, one = map(statistics.median, zip(*walls, strict=True))
        print(f"medians: {two:.1f} s on two threads, {one:.1f} s on one")
        peer = baseline_seconds(given.stones, given.baseline_log)
        print(f"baseline {peer:.1f} s = {peer / two:.1f} times ours; two threads {one / two:.2f} times one")
    elif given.part in ("limit", "family"):
        classic = solve("classic", given.folder, "--threads", "2")
        others = (
            [["--quiet-plies", "100"]]
            if given.part == "limit"
            else [["--rules", name] for name in given.rules]
        )
        for options in others:
            wall = solve(" ".join(options), given.folder, *options, "--threads", "2")
            print(f"{wall / classic:.2f} times classic")
    else:
        moving = solve("moving phase", given.folder / "moving", "--stones", "9", "--threads", "2")
        whole = solve("whole game", given.folder / "whole", "--threads", "2")
        peer = baseline_seconds(9, given.baseline_log)
        print(f"B = {peer:.0f} s; moving phase B/{peer / moving:.1f}; whole game B/{peer / whole:.1f}")


if __name__ == "__main__":
    main()
