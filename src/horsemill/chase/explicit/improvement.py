"""Policy iteration towards one aim, for one side or two opposed ones, and the proof of its result."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from horsemill.chase.explicit import sweeps
from horsemill.chase.explicit.graph import Graph
from horsemill.chase.explicit.nodes import CHOOSES
from horsemill.chase.explicit.system import GraphSystem
from horsemill.chase.numerics.arrays import Array, Floats, Indices, Mask, largest
from horsemill.chase.numerics.equations import uncertified
from horsemill.chase.numerics.work import Threads, Work

_FINE = 1e-13
_MOST_POLICIES = 200
_LOOK_AHEAD = 300
_ONE = 2.0**50


class Aim(NamedTuple):
    """What the choices at the `live` nodes are for: the payoff where the game leaves them, or the plies."""

    graph: Graph
    live: Mask
    signs: Array
    """For each node, 1 if it chooses for a high value, -1 for a low one, and 0 if it has no choice."""
    payoff: Array | None = None
    """-1, 0 or 1 for each node that is not live. A game that stays among the live ones pays 0."""


class Worth(NamedTuple):
    """A policy's values. From fractions they are only in the right order, with 0 in its place."""

    values: Floats
    margin: float
    """A value that looks larger than another by more than this is larger."""
    plies: Floats | None = None
    """The expected plies until the payoff is settled; None from fractions."""


class Improver:
    """Improves its policy in place: in floating point, or in fractions if given an `effort` for them."""

    def __init__(self, policy: Indices, threads: Threads, effort: float | None = None) -> None:
        self.policy, self._threads, self._effort = policy, threads, effort

    def optimise(self, aim: Aim, work: Work) -> Worth:
        """One side finds its best reply to each policy of the other, who then takes a step.

        For plies the side that hurries takes the steps: its policies end the game against every reply.
        """
        replying = 1 if aim.payoff is None else -1
        if self._effort is None and aim.payoff is not None:
            self._look_ahead(aim, aim.signs, Worth(aim.payoff.astype(float), _FINE))
        for tried in range(_MOST_POLICIES):
            worth = self._evaluate(aim, work.part(tried / (tried + 3), (tried + 1) / (tried + 4)))
            replies = aim.signs * (aim.signs == replying)
            if not (
                self._step(aim, replies, worth)
                or self._stall(aim, replying, worth)
                or self._step(aim, aim.signs, worth)
                or self._stall(aim, -replying, worth)
            ):
                return self._evaluate(aim, work.part(1.0, 1.0)) if self._press_on(aim, worth) else worth
        raise uncertified()

    def best_moves(self, aim: Aim, worth: Worth, hopes: Floats | None = None) -> tuple[Graph, Mask]:
        """Keep the moves whose values, or `hopes`, may match the policy's; and where that is a tie."""
        floors = worth.values[aim.graph.nodes.targets[self.policy]] - aim.signs * worth.margin
        return aim.graph.narrowed(aim.signs * aim.live, worth.values if hopes is None else hopes, floors)

    def _evaluate(self, aim: Aim, work: Work) -> Worth:
        chain, live = aim.graph.following(self.policy), aim.live
        if aim.payoff is not None:
            live = live & chain.reaching(aim.payoff != 0, through=live)
        if self._effort is not None:
            from horsemill.chase.explicit.exact import solve_exactly
            from horsemill.chase.numerics.blocks import ranks

            source = live & chain.states if aim.payoff is None else aim.payoff
            solved = solve_exactly(chain, live, [source], work, self._effort)
            order = np.array(ranks([0, 1, -1, *(solved[node][0] for node in np.flatnonzero(live).tolist())]))
            values = order[:3][source.astype(np.int8)]
            values[live] = order[3:]
            return Worth(values - order[0], 0.0)
        equations = GraphSystem(chain, live, self._threads).equations(work, _FINE)
        proven = equations.plies if aim.payoff is None else equations.chance(aim.payoff, work)
        return Worth(proven.values, proven.margin, equations.plies.values)

    def _step(self, aim: Aim, signs: Array, worth: Worth) -> bool:
        """Ties keep their move, or a side might come to wait for ever."""
        switched = sweeps.improve(aim.graph.nodes, signs, aim.live, worth.margin, worth.values, self.policy)
        if switched and worth.plies is not None:
            self._look_ahead(aim, signs, worth)
        return switched > 0

    def _look_ahead(self, aim: Aim, signs: Array, worth: Worth) -> None:
        graph, values, quiet = aim.graph, worth.values.copy(), 0
        gains = graph.states if aim.payoff is None else graph.among()
        for _ in range(_LOOK_AHEAD):
            arguments = signs, aim.live, gains, worth.margin, values, self.policy
            quiet = 0 if sweeps.look_ahead(graph.nodes, graph.degree, *arguments) else quiet + 1
            if quiet == 10:
                return

    def _behind(self, aim: Aim, sign: int, worth: Worth) -> Mask:
        """Where one of two sides would gain by a game without end."""
        if aim.payoff is None or aim.signs.min() == 0:
            return aim.graph.among()
        return aim.live & (sign * worth.values < -worth.margin)

    def _stall(self, aim: Aim, sign: int, worth: Worth) -> bool:
        """Let a side that is behind play on for ever, where it can. No single move shows that gain."""
        behind = self._behind(aim, sign, worth)
        if not behind.any():
            return False
        graph = self.best_moves(aim, worth)[0]
        haven = ~graph.reaching(~behind, [CHOOSES + (sign < 0)])
        signs = (aim.signs == sign).astype(np.int8)
        return sweeps.improve(graph.nodes, signs, haven, 0.5, haven.astype(float), self.policy) > 0

    def _press_on(self, aim: Aim, worth: Worth) -> bool:
        """A best reply to White's policy might let another one stall: choose one that does not."""
        behind = self._behind(aim, 1, worth)
        if not behind.any():
            return False
        graph = self.best_moves(aim, worth)[0]
        moving_on = graph.following(self.policy, [1]).reaching(~behind, [CHOOSES])
        if moving_on.all():
            return False
        via = self.policy.copy()
        graph.reaching(moving_on, [CHOOSES], policy=via)
        np.copyto(self.policy, via, where=graph.choosing(1))
        return True


def ceiling(graph: Graph, live: Mask, payoff: Array, values: Floats, plies: Floats, work: Work) -> Floats:
    """A proven upper bound on the payoff, however the graph's choices fall, from one policy's values.

    Any values that no move can raise are such a bound, if they are at least 0 where play can go on for ever.
    """
    # The extra units leave the policy's own moves some room, which ends the raising much sooner.
    bound = np.where(live, np.ceil(values * _ONE + 8 * plies).clip(-_ONE, _ONE), payoff * _ONE)
    bound[~graph.reaching(~live, [CHOOSES, CHOOSES + 1]) & (bound < 0)] = 0.0
    for sweep in range(int(min(2000 + 20 * largest(plies), 50_000))):
        if not sweeps.raise_bound(graph.nodes, graph.degree, live, bound):
            return bound / _ONE
        work.tick_open_ended(sweep, 100)
    return np.where(live, 1.0, payoff)
