"""The speed of what authors train on.

python benchmarks/morris_learning.py batch                 # random games, beside OpenSpiel from Python
python benchmarks/morris_learning.py dataset [STONES...]   # a million positions; 0 is every table
"""

import random
import statistics
import sys

from morris_library import peer_playouts, peer_turns, timed

from horsemill import morris

GAMES, STEPS, ROUNDS = 1024, 400, 9
BATCH_FLOOR = 5
POSITIONS, MOST_SECONDS = 1_000_000, 60


def batch_turns(seed, *extras):
    """Whole turns, from the start and through the ends of games. Counting them is on the clock."""
    batch, turns = morris.GameBatch(GAMES, seed=seed), 0
    for _ in range(STEPS):
        for extra in extras:
            extra(batch)
        batch.step(batch.sample())
        turns += GAMES - int((batch.to_take > 0).sum())
    return turns


def race():
    masks, observations = morris.GameBatch.action_masks, morris.GameBatch.observations
    runners = {
        "OpenSpiel: legal_actions, choice, apply_action": (
            lambda seed: peer_playouts(400, random.Random(seed).choice),
            peer_turns,
        ),
        "sample, step": (batch_turns, int),
        "action_masks, sample, step": (lambda seed: batch_turns(seed, masks), int),
        "observations, action_masks, sample, step": (
            lambda seed: batch_turns(seed, observations, masks),
            int,
        ),
    }
    rates = {name: [] for name in runners}
    for seed in range(ROUNDS + 1):
        for name, (run, count) in runners.items():
            result, _, cpu = timed(run, seed)
            rates[name].append(count(result) / cpu)
    # The first round loads the kernels.
    peer, *ours = medians = [statistics.median(each[1:]) for each in rates.values()]
    for name, rate in zip(rates, medians, strict=True):
        print(f"{name:48} {rate:12,.0f} turns a CPU second {rate / peer:6.1f}")
    return int(ours[1] < BATCH_FLOOR * peer)


def datasets(limits):
    too_slow = False
    for stones in limits:
        for source in ("even", "play"):
            morris.dataset(100, stones=4, source=source)
            _, wall, cpu = timed(
                lambda s=stones, f=source: morris.dataset(POSITIONS, stones=s or None, source=f)
            )
            print(f"stones {stones or 'all':>3} {source:5} wall {wall:6.1f} s   CPU {cpu:6.1f} s", flush=True)
            too_slow |= wall > MOST_SECONDS
    return int(too_slow)


if __name__ == "__main__":
    if sys.argv[1:] == ["batch"]:
        sys.exit(race())
    if sys.argv[1:2] == ["dataset"]:
        sys.exit(datasets([int(word) for word in sys.argv[2:]] or [5, 0]))
    sys.exit(__doc__)
