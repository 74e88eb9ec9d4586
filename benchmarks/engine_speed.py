"""Nodes a second, and the signature that any change in the search's behaviour moves.

    python benchmarks/engine_speed.py [--against PYTHON]

PYTHON has another version of horsemill. The two then take turns at the same searches, and the result is the
median ratio of their CPU times. A node is a position that the search visits or evaluates.
"""

import argparse
import statistics
import subprocess
import sys
import time

from horsemill.morris.engine import Engine
from horsemill.morris.engine.bench import POSITIONS, signature

FLOOR = 2e6
MOST_SLOWDOWN = 1.05
ROUNDS = 15
NODES = 300_000


def timed_round(engine):
    """CPU seconds a node."""
    nodes = seconds = 0
    for position in POSITIONS:
        engine.evaluate(position)
        engine.clear()
        started = time.process_time()
        nodes += engine.search(position, nodes=NODES).nodes
        seconds += time.process_time() - started
    return seconds / nodes


def slowdown(engine, python):
    command = [python, __file__, "--serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        print("the other version:", peer.stdout.readline(), end="")
        ratios = []
        for _ in range(ROUNDS):
            print(file=peer.stdin, flush=True)
            theirs = float(peer.stdout.readline())
            ratios.append(timed_round(engine) / theirs)
    low, median, high = statistics.quantiles(ratios)
    print(f"time a node, against the other version: {median:.3f} (quartiles {low:.3f} and {high:.3f})")
    return median


def main(arguments):
    engine = Engine()
    print(f"ready after {time.process_time():.1f} s of CPU; signature {signature(engine)}", flush=True)
    if arguments.serve:
        for _ in sys.stdin:
            print(timed_round(engine), flush=True)
        return 0
    speed = 1 / statistics.median(timed_round(engine) for _ in range(5))
    print(f"{speed / 1e6:.1f} million nodes a second of CPU time")
    return int(
        speed < FLOOR or bool(arguments.against and slowdown(engine, arguments.against) > MOST_SLOWDOWN)
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--against", metavar="PYTHON")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    sys.exit(main(parser.parse_args()))
