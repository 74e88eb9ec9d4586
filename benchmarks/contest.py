"""Whole-process time of the contest programs, each beside that of `import numpy`.

Run `python benchmarks/contest.py [RUNS]` with the Python of the environment to measure.
"""

import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import time

BOARD = ".--.--.\n|.-.-B|\n||..W||\n.BB.WB.\n||..W||\n|B-W-B|\n.--W--.\n"
RACES = [("cowboy-checkers", BOARD, "double mill"), ("horsemeet", "1 1\n4 7\n", "white")]
PEER = "import numpy"
LIMIT = 2


def children_cpu_seconds():
    if sys.platform == "win32":
        return float("nan")
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command, text, answer):
    """Wall and CPU seconds of one run."""
    # horsemeet starts no BLAS threads, so the peer is spared them too.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    wall, cpu = time.perf_counter(), children_cpu_seconds()
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=True, env=environment)
    seconds = time.perf_counter() - wall, children_cpu_seconds() - cpu
    if done.stdout.strip() != answer:
        sys.exit(f"{command[0]} printed {done.stdout!r}")
    return seconds


def medians(samples):
    # The first run fills the caches.
    return [statistics.median(column) for column in zip(*samples[1:], strict=True)]


def main(runs):
    too_slow = False
    for name, text, answer in RACES:
        program = shutil.which(name, path=sysconfig.get_path("scripts"))
        rounds = [
            (measure([program], text, answer), measure([sys.executable, "-c", PEER], "", ""))
            for _ in range(runs + 1)
        ]
        ours, peer = (medians(samples) for samples in zip(*rounds, strict=True))
        for label, (wall, cpu) in ((name, ours), (f'python -c "{PEER}"', peer)):
            print(f"{label:28} wall {1000 * wall:6.1f} ms   CPU {1000 * cpu:6.1f} ms")
        print(
            f"{f'ratio (limit {LIMIT})':28} wall {ours[0] / peer[0]:6.2f}      CPU {ours[1] / peer[1]:6.2f}\n"
        )
        too_slow |= ours[0] > LIMIT * peer[0]
    return int(too_slow)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 30))
