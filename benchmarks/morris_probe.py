"""The time of probing: `python benchmarks/morris_probe.py [DIR]`, with the whole classic game solved."""

import random
import statistics
import sys
import time
from collections import defaultdict

import numpy as np

from horsemill import morris

GAMES = 40
SCATTERED = 1_000_000


def positions_by_phase():
    """From games of random moves, which close a mill half of the times that they can."""
    chance, phases = random.Random(0), defaultdict(list)
    for _ in range(GAMES):
        position = morris.Position.start()
        for ply in range(60):
            if position.is_over():
                break
            phase = "placing, plies 1-15" if ply < 15 else f"placing, ply {ply + 1}" if ply < 18 else "moving"
            phases[phase].append(position)
            moves = position.legal_moves()
            captures = [move for move in moves if move.captures] if chance.random() < 0.5 else []
            position = position.play(chance.choice(captures or moves))
    return phases


def scattered_positions():
    """Three to nine stones a side, each pair of numbers as likely as any other, on random points."""
    chance = np.random.default_rng(0)
    order = chance.permuted(np.tile(np.arange(24, dtype=np.int8), (SCATTERED, 1)), axis=1)
    mover, other = chance.integers(3, 10, (2, SCATTERED, 1))
    bits = 1 << np.arange(24)
    return (order < mover) @ bits, ((order >= mover) & (order < mover + other)) @ bits


def main(folder):
    with morris.Tablebase.open(folder) as tables:
        for phase, positions in positions_by_phase().items():
            times = []
            for position in positions:
                started = time.perf_counter()
                tables.probe_moves(position)
                times.append(1000 * (time.perf_counter() - started))
            slow = statistics.quantiles(times, n=100, method="inclusive")[-1]
            print(
                f"all moves, {phase}: median {statistics.median(times):.2f} ms, "
                f"mean {statistics.mean(times):.2f} ms, "
                f"99th percentile {slow:.1f} ms, most {max(times):.1f} ms ({len(times)} positions)"
            )
        mover, other = scattered_positions()
        tables.probe_many(mover[:1000], other[:1000])  # loads the kernels
        wall, cpu = time.perf_counter(), time.process_time()
        tables.probe_many(mover, other)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        started = time.perf_counter()
        for one, another in zip(mover[:2000].tolist(), other[:2000].tolist(), strict=True):
            tables.probe(morris.Position(one, another))
        singly = (time.perf_counter() - started) / 2000
        print(f"probe_many, {SCATTERED:,} scattered: wall {wall:.2f} s, CPU {cpu:.2f} s")
        print(f"probe: {1e6 * singly:.0f} microseconds, {singly * SCATTERED / wall:.0f} times as long each")


if __name__ == "__main__":
    for title in ("First pass, which may have to read the disk", "Second pass, with a new Tablebase"):
        print(title)
        main(sys.argv[1] if len(sys.argv) > 1 else None)
