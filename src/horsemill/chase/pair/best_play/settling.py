"""Best moves in fractions, where floating point cannot tell them apart."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from horsemill.chase.numerics.arrays import Floats, Mask
from horsemill.chase.numerics.blocks import ranks
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.best_play.improvement import Aim
from horsemill.chase.pair.chain import Chain
from horsemill.chase.pair.choices import Policy
from horsemill.chase.pair.exact import solve_exactly
from horsemill.chase.pair.walk import Walk


def settle(
    random: Walk, policy: Policy, aim: Aim, work: Work, effort: float = math.inf
) -> tuple[Policy, Floats]:
    """Policy iteration in fractions. Returns a best policy, and the rank of each of its values."""
    pairs = random.pairs
    source = aim.live if aim.goal is None else aim.goal
    while True:
        solved = solve_exactly(Chain((random, policy), aim.live), [source], work, effort)
        order = _ranks({entry: values[0] for entry, values in solved.items()}, source[0] & ~aim.live[0])
        after = aim.sign * pairs.flip(order)
        best, destinations = aim.options.best(after)
        gains = (best > policy.total(after)) & aim.live[1] & pairs.canonical
        if not gains.any():
            return policy, order
        policy = policy.switched(gains, destinations)


def _ranks(values: dict[int, Any], ones: Mask) -> Floats:
    """A table of floats in the same order as the fractions; every other entry is 1 or 0."""
    zero, one, *ranked = ranks([0, 1, *values.values()])
    table = np.where(ones, one, zero)
    table.put(np.array(list(values), dtype=np.intp), ranked)
    return table
