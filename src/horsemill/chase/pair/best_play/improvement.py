"""Policy iteration for one aim of a best player against a random one.

Throughout, side 0 moves at random and side 1 chooses.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from horsemill.chase.numerics.arrays import Floats, Mask, largest
from horsemill.chase.numerics.equations import Proven
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.chain import Chain
from horsemill.chase.pair.choices import Options, Policy
from horsemill.chase.pair.equations import PairSystem
from horsemill.chase.pair.walk import Walk
from horsemill.errors import SolverError

_ROUGH, _FINE = 5e-4, 1e-13
_MOST_POLICIES = 60
_LOOK_AHEAD = 30


class Aim(NamedTuple):
    """Choose among `options` on the `live` states, for the best chance of `goal` or else for the plies."""

    options: Options
    live: Mask
    goal: Mask | None = None
    sign: float = 1.0
    """1 to make the value as large as possible, -1 as small."""


class Improved(NamedTuple):
    policy: Policy
    values: Proven | None
    """The policy's own values; None if the iteration stopped before it ran out of improvements."""
    plies: Proven | None


def improve(random: Walk, policy: Policy, aim: Aim, work: Work) -> Improved:
    """From a policy that surely leaves the live states to one that no single change clearly betters."""
    candidate = policy
    for tried in range(_MOST_POLICIES):
        part = work.part(tried / (tried + 3), (tried + 1) / (tried + 4))
        chain = PairSystem((random, candidate), aim.live)
        try:
            equations = chain.equations(part, _FINE if tried else _ROUGH)
            values = equations.plies if aim.goal is None else equations.chance(aim.goal, part)
        except SolverError:
            break
        policy = candidate
        # Plies count against waiting for ever, so there a first, rough step may take any gain.
        clearly = values.margin if tried or aim.goal is not None else 0.0
        better = _look_ahead(chain, policy, aim, values.values[0], clearly, part)
        if better is None and tried:
            return Improved(policy, values, equations.plies)
        candidate = better or policy
    return Improved(policy, None, None)


def possible_gain(policy: Policy, aim: Aim, values: Proven) -> float:
    """The most that a move to another state could better the policy's own move, anywhere."""
    pairs = policy.pairs
    entries, after = pairs.flipped_entries, pairs.flip(aim.sign * values.values[0])
    chosen, choosing = policy.total(entries), aim.live[1] & pairs.canonical
    others = aim.options.narrowed(choosing, lambda targets: entries[targets] != chosen)
    gains = others.highest(after) - policy.total(after) + values.margin
    return float(gains.max(initial=0.0, where=choosing))


def _look_ahead(
    chain: Chain, policy: Policy, aim: Aim, values: Floats, clearly: float, work: Work
) -> Policy | None:
    """Value iteration from the policy's values. Ties keep their move, or the chooser might wait for ever."""
    source = aim.sign * aim.live if aim.goal is None else aim.goal.astype(float)
    theirs, start = aim.sign * values, policy
    for _ in range(_LOOK_AHEAD):
        after = chain.pairs.flip(theirs)
        best, destinations = aim.options.best(after)
        gains = (best > policy.total(after) + clearly) & aim.live[1] & chain.pairs.canonical
        if gains.any():
            policy = policy.switched(gains, destinations)
        elif policy is start:
            return None
        theirs = source[0] + chain.step(0, source[1] + policy.total(after) * aim.live[1])
        work.tick(1.0)
    return policy


def ceiling(random: Walk, aim: Aim, values: Floats, plies: Floats, work: Work) -> Floats:
    """A proven upper bound on the best chance of the goal, from one policy's values and length.

    Any values that no move can raise are such a bound. These are whole multiples of a tiny unit, so sums
    are exact, and they are raised, rounding up, until that holds. Ties and waiting moves need no care.
    """
    assert aim.goal is not None
    pairs, one = random.pairs, 2.0 ** (51 - math.frexp(random.most_moves)[1])
    fixed = aim.goal * one
    # The extra units leave the policy's own moves some room, which ends the raising much sooner.
    bound = np.where(aim.live, np.ceil(values * one + 3 * plies).clip(0, one), fixed)
    patience = int(min(2000 + 20 * largest(plies), 50_000))
    for sweep in range(patience):
        bound[1] = np.where(aim.live[1], aim.options.highest(pairs.flip(bound[0])), fixed[1])
        means = np.ceil(random.total(pairs.flip(bound[1])) / random.degree)
        too_low = (means > bound[0]) & aim.live[0]
        if not too_low.any():
            proven: Floats = bound / one
            return proven
        bound[0] = np.where(too_low, means, bound[0])
        work.tick_open_ended(sweep, 100)
    return (aim.goal | aim.live).astype(float)
