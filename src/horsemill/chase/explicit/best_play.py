"""The moves of best players. Each aim narrows the moves open to the next.

One best side plays first to win, then not to lose, then for the length. Two play for their own chance less
the other's, and for the length where one of them is sure to win.
"""

from __future__ import annotations

import math
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from horsemill.chase.explicit import sweeps
from horsemill.chase.explicit.graph import BOTH, Graph
from horsemill.chase.explicit.improvement import Aim, Improver, Worth, ceiling
from horsemill.chase.explicit.nodes import CHOOSES
from horsemill.chase.numerics.arrays import Floats, Indices, Mask
from horsemill.chase.numerics.equations import uncertified
from horsemill.chase.numerics.work import Threads, Work
from horsemill.errors import SolverError

_MOST_TO_SETTLE = 6_000
"""Ties are compared in fractions among at most so many nodes, and only if that takes no more than seconds."""


class Limit(NamedTuple):
    """No side can get more than `most` of a sum of the chances of White's win, of Black's and of no end."""

    factors: tuple[int, int, int]
    most: Floats


class Choice(NamedTuple):
    """A policy, and what is proven of best play beyond the policy's own values."""

    policy: Indices
    limits: list[Limit]
    plies_slack: float
    """The largest share by which the best expected length can differ from the policy's."""
    doubtful: Mask
    """The states with White to move from which best play may meet a tie that could not be settled."""


class Chooser:
    def __init__(self, graph: Graph, exact: bool, threads: Threads) -> None:
        self._graph, self._exact, self._threads = graph, exact, threads
        self._policy = graph.nodes.first.copy()
        self._floats = Improver(self._policy, threads)
        self._limits: list[Limit] = []
        self._doubtful = graph.among()

    def choose(self, sides: list[int], work: Work) -> Choice:
        aim = self._duel(work) if len(sides) == 2 else self._against_chance(sides[0], work)
        slack = 0.0
        if aim.signs[aim.live].any():
            worth = self._optimise(aim, work.part(0.6, 1.0, "finding the best length"))
            # Only a move that looks as good as the policy's can be better, and then by little.
            if worth.margin and self._floats.best_moves(aim, worth)[1].any():
                slack = 2 * worth.margin
        if slack >= 0.5:
            raise uncertified()
        return Choice(self._policy, self._limits, slack / (1 - slack), self._doubtful[self._graph.starts])

    def _against_chance(self, side: int, work: Work) -> Aim:
        """Settle the chances, and return the aim for the length."""
        graph, own = self._graph, self._graph.choosing(side)
        work.part(0.0, 0.1, "finding the sure wins")
        possible, sure = graph.reaching(graph.among(side)), graph.sure_wins(side, self._policy)
        safe = ~graph.reaching(possible | graph.ends, [CHOOSES + side])
        sweeps.improve(graph.nodes, own.astype(np.int8), safe, 0.5, safe.astype(float), self._policy)
        for region in (possible, sure, safe):
            graph = graph.keeping_to(own & region, region)
        if (possible & ~sure).any():
            part = work.part(0.1, 0.4, "finding the best chance to win")
            graph = self._best_chance(graph, own, sure, (1 - side, side, 0), part)
        unbounded = graph.reaching(safe)
        if (unbounded & ~safe).any():
            part = work.part(0.4, 0.6, "finding the best chance not to lose")
            self._best_chance(graph, own, safe, (0, 0, 1), part)
        # Delay where a loss is sure, and hurry everywhere else that the game surely ends.
        return Aim(graph, ~(unbounded | graph.ends), (own * np.where(possible, -1, 1)).astype(np.int8))

    def _best_chance(
        self, graph: Graph, own: Mask, goal: Mask, factors: tuple[int, int, int], work: Work
    ) -> Graph:
        """Returns the graph with only the moves that give the best chance of the goal."""
        live = graph.reaching(goal, policy=self._policy) & ~goal
        aim = Aim(graph, live, own.astype(np.int8), goal.astype(np.int8))
        worth = self._optimise(aim, work.part(0.0, 0.8))
        if worth.plies is not None:
            most = ceiling(graph, live, goal, worth.values, worth.plies, work.part(0.8, 0.9))
            candidates, tied = self._floats.best_moves(aim, worth, most)
            # After the chance of no end, no aim is left for a tie to matter to.
            tied &= not factors[2]
            if tied.any() and (settled := self._settle(aim, candidates, tied, work.part(0.9, 1.0))):
                return settled
            self._limits.append(Limit(factors, most[graph.starts].copy()))
            self._doubtful |= candidates.reaching(tied)
        return self._floats.best_moves(aim, worth)[0]

    def _duel(self, work: Work) -> Aim:
        graph = self._graph
        work.part(0.0, 0.1, "finding the sure wins")
        white, black = (graph.sure_wins(side, self._policy) for side in BOTH)
        signs = graph.choosing(0).astype(np.int8) - graph.choosing(1)
        payoff, live = white.astype(np.int8) - black, ~(white | black)
        if live.any():
            work = work.part(0.1, 0.6, "finding the best chances")
            worth = self._optimise(Aim(graph, live, signs, payoff), work.part(0.0, 0.8))
            for side, sign in enumerate((1, -1) if worth.plies is not None else ()):
                free, part = graph.following(self._policy, [1 - side]), work.part(0.8 + side / 10, 1.0)
                assert worth.plies is not None
                most = ceiling(free, live, sign * payoff, sign * worth.values, worth.plies, part)
                self._limits.append(Limit((sign, -sign, 0), most[graph.starts].copy()))
        for side, sure in enumerate((white, black)):
            graph = graph.keeping_to(graph.choosing(side) & sure, sure)
        return Aim(graph, ~(live | graph.ends), -signs * payoff)

    def _optimise(self, aim: Aim, work: Work) -> Worth:
        if not self._exact:
            return self._floats.optimise(aim, work)
        with suppress(SolverError):
            self._floats.optimise(aim, work.part(0.0, 0.1))
        return Improver(self._policy, self._threads, math.inf).optimise(aim, work.part(0.1, 1.0))

    def _settle(self, aim: Aim, candidates: Graph, tied: Mask, work: Work) -> Graph | None:
        """The graph with only the best moves, compared in fractions; None if that is too costly.

        Every best move is a candidate, so only what candidates can lead to from a tie needs a value.
        """
        if (region := candidates.after(tied, aim.live, _MOST_TO_SETTLE)) is None:
            return None
        from horsemill.chase.numerics.blocks import TooCostlyError

        aim, policy = aim._replace(graph=candidates, live=region), self._policy.copy()
        try:
            worth = Improver(policy, self._threads, 1.0).optimise(aim, work)
        except TooCostlyError:
            return None
        self._policy[:] = policy
        return self._floats.best_moves(aim, worth)[0]
