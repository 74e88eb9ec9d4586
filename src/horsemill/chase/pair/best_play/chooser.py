"""A best player against a random one: first to win, then not to lose, then the length.

Throughout, side 0 moves at random and side 1 chooses. Each aim narrows the moves open to the next.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from horsemill.chase.numerics.arrays import ROUNDOFF, Floats, Mask
from horsemill.chase.numerics.equations import PROMISED, uncertified
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.best_play.improvement import Aim, ceiling, improve, possible_gain
from horsemill.chase.pair.best_play.ties import sharpen, tied
from horsemill.chase.pair.chain import can_reach, leads_into, playing, search_back, wins
from horsemill.chase.pair.choices import Options, Policy
from horsemill.chase.pair.equations import KnownLength
from horsemill.chase.pair.walk import Walk

_GREAT_EFFORT = 100.0
"""Ties that move the chances, and not only the length, are worth minutes of exact arithmetic."""


class Choice(NamedTuple):
    """A policy, and what is proven of best play beyond the policy's own values."""

    policy: Policy
    most_wins: Floats | None
    """An upper bound on the best chance to win; None if the policy is proven to reach it."""
    most_never: Floats | None
    least_never: Floats | None
    """Bounds on best play's chance of no end; None where the policy's own chance is such a bound."""
    plies_slack: float
    """The largest share by which the best expected length can differ from the policy's."""
    length: KnownLength | None


class _Enclosure(NamedTuple):
    """A policy for the best chance of a goal, its values, and a bound on any policy's."""

    aim: Aim
    policy: Policy
    values: Floats
    error: float
    upper: Floats


class Chooser:
    def __init__(self, random: Walk, own: Walk, exact: bool, effort: float = 1.0) -> None:
        self._random, self._pairs, self._exact = random, own.pairs, exact
        self._own, self._effort = own, math.inf if exact else effort
        self._options = Options(own.targets, own.legal)
        self._playing = playing(own.pairs)
        self._length: KnownLength | None = None

    def choose(self, work: Work) -> Choice:
        self._classify(work.part(0.0, 0.1, "finding the sure wins"))
        most_wins = most_never = least_never = None
        doubtful = None
        if (self._possible & ~self._sure).any():
            winning, doubtful = self._aim_to_win(work.part(0.1, 0.4, "finding the best chance to win"))
            most_wins = None if doubtful is None else winning.upper
        unbounded = self._safe
        if self._safe.any():
            part = work.part(0.4, 0.6, "finding the best chance not to lose")
            surviving = self._best_chance(self._options, self._safe, part)
            if self._exact:
                surviving = surviving._replace(
                    policy=self._improve_exactly(surviving.policy, surviving.aim, part)
                )
            self._policy, unbounded = surviving.policy, self._safe | surviving.aim.live
            most_never = surviving.upper
            if doubtful is not None:
                most_never, least_never = self._bound_never(doubtful, part.part(1.0, 1.0))
                gap = (most_never - least_never)[:, self._pairs.canonical].max()
                if gap > PROMISED / 2 and self._effort < _GREAT_EFFORT:
                    return Chooser(self._random, self._own, False, _GREAT_EFFORT).choose(work)
        slack = self._aim_at_length(
            self._playing & ~unbounded, work.part(0.6, 1.0, "finding the best length")
        )
        return Choice(self._policy, most_wins, most_never, least_never, slack, self._length)

    def _classify(self, work: Work) -> None:
        """Find on the graph where a win is possible, where it is sure, and where only a draw is in reach."""
        pairs, won = self._pairs, wins(self._pairs, 1)
        movers = (self._random, self._options)
        self._possible = sure = can_reach(movers, won, work)
        while not np.array_equal(sure, kept := self._staying_in(sure, work)):
            sure = can_reach(movers, won, work, through=kept & self._playing)
        self._sure = sure
        self._safe = self._staying_in(~self._possible & self._playing, work)
        for states in (self._sure, self._safe):
            self._options = self._options.into(states[1] & self._playing[1], pairs.flip(states[0]))
        self._policy = self._approach(self._options, won, work)[1]

    def _staying_in(self, states: Mask, work: Work) -> Mask:
        """The part of a set that the chooser can keep the game in."""
        states, size = states.copy(), -1
        while size != (size := int(np.count_nonzero(states))):
            states[0] &= ~(leads_into(self._pairs, self._random, ~states[1]) & self._playing[0])
            states[1] &= leads_into(self._pairs, self._options, states[0]) | ~self._playing[1]
            work.tick(1.0)
        return states

    def _approach(self, options: Options, goal: Mask, work: Work) -> tuple[Mask, Policy]:
        """The states that can reach a goal, and a policy that takes the shortest way from each."""
        nearness = np.zeros(self._pairs.shape)
        for found in search_back((self._random, options), goal, self._playing, work):
            nearness += found[0]
        return found, Policy(self._pairs, options.best(self._pairs.flip(nearness))[1])

    def _best_chance(self, options: Options, goal: Mask, work: Work) -> _Enclosure:
        reaching, direct = self._approach(options, goal, work.part(0.0, 0.05))
        aim = Aim(options, reaching & ~goal, goal)
        policy = self._policy.switched(aim.live[1], direct.destinations)
        if not aim.live.any():
            return _Enclosure(aim, policy, goal.astype(float), 0.0, goal.astype(float))
        policy, values, plies = improve(self._random, policy, aim, work.part(0.05, 0.9))
        if self._exact or values is None or plies is None:
            return _Enclosure(aim, policy, goal.astype(float), 1.0, reaching.astype(float))
        upper = ceiling(self._random, aim, values.values, plies.values, work.part(0.9, 1.0))
        return _Enclosure(aim, policy, values.values, values.margin, upper)

    def _aim_to_win(self, work: Work) -> tuple[_Enclosure, Options | None]:
        """Keep only the moves with the best chance to win.

        If near ties cannot be settled, keep those that look tied, and return all that may be.
        """
        pairs = self._pairs
        winning = self._best_chance(self._options, self._sure, work.part(0.0, 0.4))
        choosing = winning.aim.live[1]
        self._options = self._options.into(choosing, pairs.flip(self._possible[0]))
        aim = self._keep_near(winning, winning.upper)
        if not tied(pairs, aim).any() or self._settle_ties(aim, work.part(0.4, 0.5)):
            return winning, None
        if winning.error >= 1.0:
            raise uncertified()
        lower, part = winning.values[0] - winning.error, work.part(0.5, 0.8, "telling near ties apart")
        self._options = sharpen(self._random, aim, lower, winning.upper[0], part)
        winning = self._best_chance(self._options, self._sure, work.part(0.8, 1.0))
        aim = self._keep_near(winning, winning.upper)
        if not tied(pairs, aim).any():
            return winning, None
        self._keep_near(winning, winning.values)
        return winning, aim.options

    def _keep_near(self, winning: _Enclosure, hopes: Floats) -> Aim:
        """Adopt a policy, and keep the moves whose `hopes` reach the least that its own move is worth."""
        self._policy, flip = winning.policy, self._pairs.flip
        floor = winning.policy.total(flip(winning.values[0])) - winning.error - 2 * ROUNDOFF
        self._options = self._options.at_least(winning.aim.live[1], flip(hopes[0]), floor)
        return winning.aim._replace(options=self._options)

    def _settle_ties(self, aim: Aim, work: Work) -> bool:
        """Compare the moves in fractions, unless that is too costly."""
        from horsemill.chase.numerics.blocks import TooCostlyError
        from horsemill.chase.pair.best_play.settling import settle

        try:
            self._policy, ranks = settle(self._random, self._policy, aim, work, self._effort)
        except TooCostlyError:
            return False
        after = self._pairs.flip(ranks)
        self._options = aim.options.at_least(aim.live[1], after, self._policy.total(after))
        return True

    def _bound_never(self, doubtful: Options, work: Work) -> tuple[Floats, Floats]:
        """The chance of no end, however the unsettled ties fall."""
        most = self._best_chance(doubtful, self._safe, work).upper
        # Where no win is possible every move ties, so the policy's own moves are surely allowed.
        options = doubtful.pinned(~self._possible[1], self._policy)
        return most, 1 - self._best_chance(options, self._sure | ~self._playing, work).upper

    def _aim_at_length(self, ending: Mask, work: Work) -> float:
        """Delay where a loss is sure, and then hurry everywhere else that the game surely ends."""
        doomed, slack = ending & ~self._possible, 0.0
        for step, (states, sign) in enumerate([(doomed, 1.0), (ending & self._possible, -1.0)]):
            if not states.any():
                continue
            options = self._options if step == 0 else self._options.pinned(doomed[1], self._policy)
            aim, part = Aim(options, states | doomed, None, sign), work.part(step / 2, (step + 1) / 2)
            self._policy, values, _ = improve(self._random, self._policy, aim, part)
            if self._exact:
                self._policy = self._improve_exactly(self._policy, aim, part)
            elif values is None:
                raise uncertified()
            else:
                slack += possible_gain(self._policy, aim, values)
                self._length = KnownLength(aim.live, values)
        if slack >= 0.5:
            raise uncertified()
        return slack / (1 - slack)

    def _improve_exactly(self, policy: Policy, aim: Aim, work: Work) -> Policy:
        from horsemill.chase.pair.best_play.settling import settle

        return settle(self._random, policy, aim, work.part(1.0, 1.0))[0]
