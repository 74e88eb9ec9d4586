"""Nodes a second in searches of 0.1 s, and the signature that any change in the search's behaviour moves.

Run `python benchmarks/engine_speed.py`. A node is a position that the search visits or evaluates.
"""

import sys
import time

from horsemill.morris.engine import Engine
from horsemill.morris.engine.bench import POSITIONS, signature

FLOOR = 2e6
ROUNDS = 5


def main():
    engine = Engine(lambda: print("compiling"), clock=time.process_time)
    print(f"ready after {time.process_time():.1f} s of CPU; signature {signature(engine)}")
    nodes = cpu = wall = 0
    for position in POSITIONS * ROUNDS:
        engine.clear()
        cpu, wall = cpu - time.process_time(), wall - time.perf_counter()
        nodes += engine.search(position, seconds=0.1).nodes
        cpu, wall = cpu + time.process_time(), wall + time.perf_counter()
    print(f"million nodes a second: CPU {nodes / cpu / 1e6:.1f}, wall {nodes / wall / 1e6:.1f}")
    return int(nodes / cpu < FLOOR)


if __name__ == "__main__":
    sys.exit(main())
