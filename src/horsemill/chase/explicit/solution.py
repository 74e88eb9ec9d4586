"""A solved game of any kind. It holds what its starts can reach, and solves for other starts when asked."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from horsemill.chase.answer import Answer, Lengths, mean_lengths
from horsemill.chase.deals import deals
from horsemill.chase.explicit.explore import Atlas, explore
from horsemill.chase.explicit.graph import BOTH, Graph, Prospects
from horsemill.chase.explicit.limits import check_limits
from horsemill.chase.explicit.methods import find_answer
from horsemill.chase.explicit.nodes import ENDS
from horsemill.chase.explicit.space import Space
from horsemill.chase.explicit.system import GraphSystem, passage
from horsemill.chase.model.arguments import check_progress
from horsemill.chase.model.game import SIDES, Game, Side, Start
from horsemill.chase.numerics.equations import lengths_by_goal
from horsemill.chase.numerics.work import Work, check_memory, never_backwards, solving
from horsemill.chase.solution import Solution, Starts
from horsemill.errors import InvalidGameError

if TYPE_CHECKING:
    from fractions import Fraction

    from horsemill.chase.chain import Chain
    from horsemill.chase.model.rules import Move
    from horsemill.chase.model.team import Placing, Position
    from horsemill.chase.numerics.arrays import Floats, Indices, Mask
    from horsemill.chase.odds import Odds
    from horsemill.machine import Progress

_BYTES_A_CHAIN_EDGE = 60


@dataclass(eq=False)
class _Part:
    """All that can follow from one start, solved."""

    atlas: Atlas
    graph: Graph
    chain: Graph
    answer: Answer
    doubtful: Mask | None
    lengths: Lengths | None = None


class ExplicitSolution(Solution):
    def __init__(self, game: Game, exact: bool, threads: int | None) -> None:
        super().__init__(game, exact)
        self._threads = threads
        self._parts: list[_Part] = []
        self._near_ties: bool | None = None

    def prepare(self, progress: Progress | None) -> None:
        """Solve for the game's own starts."""
        placing = self._game.placing()
        self._solve(placing, deals(self._game, placing), 0, progress)

    @property
    def error_bound(self) -> float:
        if not self._parts:
            self.prepare(None)
        return max(part.answer.error_bound for part in self._parts)

    @property
    def near_ties(self) -> bool:
        """From the starts asked about so far, or else the game's own."""
        if self._near_ties is None:
            self.odds()
        return bool(self._near_ties)

    @cached_property
    def white(self) -> Floats:
        return self._whole(0)

    @cached_property
    def black(self) -> Floats:
        return self._whole(1)

    @cached_property
    def never(self) -> Floats:
        return self._whole(2)

    @cached_property
    def expected_plies(self) -> Floats:
        return self._whole(3)

    def odds(self, white: Start = None, black: Start = None) -> Odds:
        part, counts = self._counts(self._game.placing(white, black))
        return part.answer.odds(*_as_matrix(counts), self._exact)

    def possible_winners(self, white: Start = None, black: Start = None) -> tuple[Side, ...]:
        part, counts = self._counts(self._game.placing(white, black))
        return part.answer.possible_winners(np.flatnonzero(counts))

    def slice(self, white: Start = None, black: Start = None) -> tuple[Floats, Floats, Floats, Floats]:
        placing = self._game.placing(white, black)
        if placing.count(None) != 1:
            raise InvalidGameError("a slice needs the starts of all pieces but one")
        part, arrays = self._counts(placing)[0], np.full((4, self._game.board.size), np.nan)
        for positions, entries in self._located(part, placing):
            arrays[:, positions[:, placing.index(None)]] = part.answer.values(entries)
        return arrays[0], arrays[1], arrays[2], arrays[3]

    def starts(self, white: Start = None, black: Start = None) -> Iterator[Starts]:
        placing = self._game.placing(white, black)
        part, waiting = self._counts(placing)
        for positions, entries in self._located(part, placing):
            firsts = np.sort(np.unique(entries, return_index=True)[1])
            firsts = firsts[waiting[entries[firsts]] > 0]
            if len(shown := entries[firsts]):
                yield Starts(positions[firsts], waiting[shown], shown, *part.answer.values(shown))
                waiting[shown] = 0

    def chain(self, white: Start = None, black: Start = None) -> Chain:
        from horsemill.chase.chain import Chain

        part, counts = self._counts(self._game.placing(white, black))
        chain = part.chain
        check_memory(_BYTES_A_CHAIN_EDGE * float(chain.nodes.fanout.sum()), "following the game ply by ply")
        following = [ply[0] for ply in (*chain.plies[1:], chain.plies[0])]
        plies = [passage(chain, *both, ~chain.ends) for both in zip(chain.plies, following, strict=True)]
        return Chain(
            tuple(ply[0] for ply in plies), tuple(ply[1][:, :2] for ply in plies), counts / counts.sum()
        )

    def plies_by_winner(
        self, white: Start = None, black: Start = None, progress: Progress | None = None
    ) -> tuple[float | None, float | None]:
        check_progress(progress)
        part, counts = self._counts(self._game.placing(white, black))
        starts = _as_matrix(counts)
        return mean_lengths(part.answer.odds(*starts, False), lambda: self._lengths(part, progress), *starts)

    def exact_endings(self, white: Start = None, black: Start = None) -> Iterator[tuple[Fraction, Fraction]]:
        from horsemill.chase.explicit.exact import exact_endings

        part, counts = self._counts(self._game.placing(white, black))
        start = {entry + ENDS: int(counts[entry]) for entry in np.flatnonzero(counts).tolist()}
        return exact_endings(part.chain, start)

    def choice(self, position: Position, side: Side = "white", face: int = 0) -> Move | None:
        self._check_chooser(side, face)
        position, team = self._game.position(position), self._game.team(side)
        to_move = 0 if self._game.together else SIDES.index(side)
        part, (node,) = self._find(position, lambda: [np.array([position])], to_move)
        nodes, at = part.graph.nodes, int(node[0])
        if team.die:
            at = nodes.targets[nodes.first[at] + face]
        if team.slips:
            at = nodes.targets[nodes.first[at] + 1]
        return part.atlas.move(position, side, face, part.chain.nodes.first[at] - nodes.first[at])

    def _solve(
        self, placing: Placing, starts: Iterable[Indices], to_move: int, progress: Progress | None
    ) -> None:
        space = Space(self._game, placing)
        check_limits(space, self._exact)
        with solving(progress, self._threads, space.positions) as (work, threads):
            graph, atlas = explore(space, starts, to_move, work.part(0.0, 0.2, "finding the states"))
            answer, chain, doubtful = find_answer(
                self._game, graph, self._exact, threads, work.part(0.2, 1.0)
            )
        self._parts.insert(0, _Part(atlas, graph, chain, answer, doubtful))

    def _find(
        self, placing: Placing, starts: Callable[[], Iterable[Indices]], to_move: int = 0
    ) -> tuple[_Part, list[Indices]]:
        """A part that holds some starts, and their nodes. The last one used is tried first."""
        for part in self._parts:
            found = []
            for batch in starts():
                if (nodes := part.atlas.nodes(batch, to_move)) is None:
                    break
                found.append(nodes.astype(np.int32))
            else:
                self._parts.sort(key=lambda other: other is not part)
                return part, found
        self._solve(placing, starts(), to_move, None)
        return self._find(placing, starts, to_move)

    def _counts(self, placing: Placing) -> tuple[_Part, Indices]:
        """How many of the starts each entry stands for."""
        part, batches = self._find(placing, lambda: deals(self._game, placing))
        counts = np.bincount(np.concatenate(batches) - ENDS, minlength=part.answer.white.size)
        self._near_ties = self._near_ties or (part.doubtful is not None and bool(counts[part.doubtful].any()))
        return part, counts

    def _located(
        self, part: _Part, placing: Placing, ordered: bool = False
    ) -> Iterator[tuple[Indices, Indices]]:
        for positions in deals(self._game, placing, ordered=ordered):
            nodes = part.atlas.nodes(positions)
            assert nodes is not None
            yield positions, nodes - ENDS

    def _whole(self, which: int) -> Floats:
        placing = (None,) * len(self._game.placing())
        shape = (self._game.board.size,) * len(placing)
        check_memory(8.0 * math.prod(shape), "an array over all starts")
        part, whole = self._counts(placing)[0], np.full(shape, np.nan)
        for positions, entries in self._located(part, placing, ordered=True):
            whole[tuple(positions.T)] = part.answer.values(entries)[which]
        whole.flags.writeable = False
        return whole

    def _lengths(self, part: _Part, progress: Progress | None) -> Lengths:
        part.lengths = part.lengths or part.answer.lengths_if_decided()
        if part.lengths is None:
            chain = part.chain
            system, goals = GraphSystem(chain, Prospects(chain).live), [chain.among(side) for side in BOTH]
            work = Work(progress and never_backwards(progress), "solving for the length by winner")
            with np.errstate(all="ignore"):
                part.lengths = lengths_by_goal(system, system.live & chain.states, goals, work)
        return part.lengths


def _as_matrix(counts: Indices) -> tuple[Indices, Indices]:
    """The entries that count, and their counts, in a square: a sum by rows then gathers less rounding."""
    entries = np.flatnonzero(counts)
    side = math.isqrt(len(entries) - 1) + 1
    padding = 0, side * side - len(entries)
    return np.pad(entries, padding).reshape(side, side), np.pad(counts[entries], padding).reshape(side, side)
