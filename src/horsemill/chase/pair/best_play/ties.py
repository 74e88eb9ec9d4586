"""Telling apart moves whose chances to win agree to fifteen places.

A careful player on a large board may risk 1e-14 with one move and 2e-14 with another. Floating point
holds such a risk to full precision if it is the unknown itself, rather than 1 less the chance to win.
"""

from __future__ import annotations

import numpy as np

from horsemill.chase.numerics.arrays import ROUNDOFF, Floats, Mask
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.best_play.improvement import Aim
from horsemill.chase.pair.choices import Options
from horsemill.chase.pair.pairs import Pairs
from horsemill.chase.pair.walk import Walk

_TINY = 1e-3
_UNDERFLOW = 1e-300
_SWEEPS_A_CHECK = 40
_MOST_CHECKS = 250


def tied(pairs: Pairs, aim: Aim) -> Mask:
    """The chooser's live entries whose options lead to more than one state."""
    entries = pairs.flipped_entries.astype(float)
    several = aim.options.highest(entries) != -aim.options.highest(-entries)
    return np.where(several, aim.live[1] & pairs.canonical, False)


def sharpen(random: Walk, aim: Aim, lower: Floats, upper: Floats, work: Work) -> Options:
    """Drop the moves that can be proven worse, given bounds on the random side's table of best chances."""
    pairs = random.pairs
    for step, origin in enumerate((1.0, 0.0)):
        distance = np.abs(aim.options.highest(pairs.flip(lower)) - origin)
        if (tied(pairs, aim) & (distance < _TINY)).any():
            aim = _squeeze(random, aim, lower, upper, origin, work.part(step / 2, (step + 1) / 2))
    return aim.options


def _squeeze(random: Walk, aim: Aim, lower: Floats, upper: Floats, origin: float, work: Work) -> Aim:
    """Value iteration on both bounds, less `origin`. It rounds outwards, so every iterate is a bound."""
    assert aim.goal is not None
    pairs, live, fixed = random.pairs, aim.live, aim.goal - origin
    low, high = (
        np.where(live[0], (bound - origin + sign * 4 * ROUNDOFF).clip(-origin, 1 - origin), fixed[0])
        for bound, sign in ((lower, -1), (upper, 1))
    )
    # All terms have one sign, so a sum's error is relative, but for blocked moves added and taken off.
    precision = (2 * random.most_moves + 8) * ROUNDOFF
    floor = 2 * precision * (random.lone_degree[:, None] / random.degree - 1) + _UNDERFLOW

    def sweep(values: Floats, sign: int) -> Floats:
        chosen = np.where(live[1], aim.options.highest(pairs.flip(values)), fixed[1])
        means = random.total(pairs.flip(chosen)) / random.degree
        rounded: Floats = np.where(live[0], means + sign * (precision * np.abs(means) + floor), fixed[0])
        return rounded

    for check in range(_MOST_CHECKS):
        gaps = high - low
        for _ in range(_SWEEPS_A_CHECK):
            low, high = np.maximum(low, sweep(low, -1)), np.minimum(high, sweep(high, 1))
            work.tick_open_ended(check, 10)
        assured = aim.options.highest(pairs.flip(low))
        aim = aim._replace(options=aim.options.at_least(live[1], pairs.flip(high), assured))
        if not tied(pairs, aim).any() or not (high - low < 0.95 * gaps)[pairs.canonical].any():
            break
    return aim
