"""The positions that a start may lead to, a number for each, and the rules as tables for the kernels.

Pieces of a side that move alike form a *group*, whose squares are kept in rising order. A group's *range*
is where one of its pieces could get to if it were alone. A position's *code* counts through the groups'
sets of squares within their ranges, and a state's *key* is twice its least code under symmetry, plus 1 if
Black is to move.
"""

import math
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from horsemill.chase.explicit.symmetry import Motions, motions_of, no_motions
from horsemill.chase.model.game import SIDES, Game, Side
from horsemill.chase.model.piece import Piece
from horsemill.chase.model.rules import Rules
from horsemill.chase.model.team import Placing
from horsemill.chase.numerics.arrays import Indices, Mask

GOAL, TRAP = 1, 2
OUT_OF_RANGE = 2**62
"""No key is this large."""


class Coding(NamedTuple):
    """Here and in `Tables` the pieces are listed group by group."""

    terms: Indices
    """[piece, square]: its part of the code. A square out of range repeats the next one's."""
    group_starts: Indices
    """The first piece of each piece's group."""
    lead: int
    lead_end: int
    """The smallest group, which decides the symmetries worth trying."""
    motions: Motions


class Tables(NamedTuple):
    side_starts: Indices
    """Side s has the pieces from `side_starts[s]` to `side_starts[s + 1]`."""
    faces: Indices
    """How many each side has."""
    kinds: Indices
    """[piece, face]: the row of `first_stops` that holds its moves."""
    first_stops: Indices
    """[kind, square]: where its routes start in `stops`; they end where those of the next square start."""
    stops: Indices
    """The squares of one route after another. Those off the board are numbered on from the last square."""
    route_ends: Indices
    """For each stop, where the next route starts."""
    marks: Indices
    """[side, square]: GOAL, TRAP or 0."""
    chooses: Mask
    slips: Mask
    together: bool
    meeting: int
    """The side that wins a meeting; -1 for the one that moved."""


class _Group(NamedTuple):
    side: Side
    pieces: list[int]
    squares: Mask


class Space:
    def __init__(self, game: Game, placing: Placing) -> None:
        self.game, self.rules = game, Rules(game)
        self.plies_a_round = 1 if game.together else len(game.sides)
        groups = self._groups(placing)
        self.order = [piece for group in groups for piece in group.pieces]
        """The pieces group by group, as places in a position."""
        motions = motions_of(game)
        closed = [g._replace(squares=motions.closure(g.squares)) for g in groups]
        if 2 * _count(closed) >= OUT_OF_RANGE:
            motions, closed = no_motions(game), groups
        self._motions, self._closed = motions, closed
        self.positions = min(_count(groups), -(-_count(closed) // motions.order))
        """About how many there are up to symmetry, if the pieces get in each other's way nowhere."""

    @property
    def states(self) -> int:
        return self.positions * self.plies_a_round

    def holds(self, positions: Indices) -> bool:
        """Whether every piece is within its range, so that the positions have codes."""
        return all(group.squares[positions[:, group.pieces]].all() for group in self._closed)

    @cached_property
    def coding(self) -> Coding:
        terms, group_starts, stride = [], list[int](), 1
        for group in self._closed:
            size = int(group.squares.sum())
            before: Indices = np.cumsum(group.squares) - group.squares
            for place in range(len(group.pieces)):
                parts = [min(stride * math.comb(lower, place + 1), OUT_OF_RANGE) for lower in range(size)]
                terms.append(np.array([*parts, OUT_OF_RANGE], dtype=np.int64)[before])
            group_starts += [len(group_starts)] * len(group.pieces)
            stride *= math.comb(size, len(group.pieces))
        lead = min(group_starts, key=group_starts.count)
        return Coding(
            np.array(terms), _whole(group_starts), lead, lead + group_starts.count(lead), self._motions
        )

    @cached_property
    def tables(self) -> Tables:
        game, size = self.game, self.game.board.size
        faces = [len(team.weights) for team in game.teams]
        kinds, first_stops = [], list[list[int]]()
        stops, route_ends = list[int](), list[int]()
        for group in self._closed:
            rows = list(range(len(first_stops), len(first_stops) + len(self._kinds(group))))
            kinds += [rows + [0] * (max(faces) - len(rows))] * len(group.pieces)
            for kind in self._kinds(group):
                first_stops.append([len(stops)])
                for square, in_range in enumerate(group.squares.tolist()):
                    for route in self.rules.routes(group.side, kind, square) if in_range else ():
                        stops += route
                        route_ends += [len(stops)] * len(route)
                    first_stops[-1].append(len(stops))
        squares = _whole(stops)
        marks = np.zeros((2, size), dtype=np.int64)
        for side, team in enumerate(game.teams):
            marks[side, list(team.goals)], marks[side, list(team.traps)] = GOAL, TRAP
        counts = [0, *(len(team.pieces) for team in game.teams), 0]
        return Tables(
            _whole(list(accumulate(counts))),
            _whole(faces),
            _whole(kinds),
            _whole(first_stops),
            np.where(squares < 0, size - 1 - squares, squares),
            _whole(route_ends),
            marks,
            np.array([team.policy == "best" for team in game.teams]),
            np.array([team.slips > 0 for team in game.teams]),
            game.together,
            SIDES.index(game.meeting) if game.meeting else -1,
        )

    def moves_a_turn(self, side: Side) -> tuple[float, int]:
        """The mean and the most moves of a side, over all faces together, if nothing is in the way."""
        tables, mean, most = self.tables, 0.0, 0
        faces = len(self.game.team(side).weights)
        for group in self._closed:
            if group.side == side:
                rows = tables.kinds[self.order.index(group.pieces[0]), :faces]
                moves = np.diff(tables.first_stops[rows]).sum(axis=0)[group.squares]
                mean += len(group.pieces) * float(moves.mean())
                most += len(group.pieces) * int(moves.max())
        return max(mean, faces), most + faces

    def _kinds(self, group: _Group) -> list[Piece]:
        team = self.game.team(group.side)
        piece = self.rules.pieces(group.side).index(group.pieces[0])
        return [team.kinds(face)[piece] for face in range(len(team.weights))]

    def _groups(self, placing: Placing) -> list[_Group]:
        groups: dict[tuple[Side, int], _Group] = {}
        for side in self.game.sides:
            for piece, like in zip(self.rules.pieces(side), self.game.team(side).likenesses, strict=True):
                nowhere = np.zeros(self.game.board.size, dtype=bool)
                groups.setdefault((side, like), _Group(side, [], nowhere)).pieces.append(piece)
        for group in groups.values():
            group.squares[self._range(group, [placing[piece] for piece in group.pieces])] = True
        return list(groups.values())

    def _range(self, group: _Group, starts: list[int | None]) -> list[int]:
        found = {square for square in starts if square is not None}
        if None in starts:
            return list(found | set(range(self.game.board.size)) - self.game.team(group.side).barred)
        # A ride gets nowhere that its single leaps do not.
        leaps = Piece("", tuple({(leap, 1) for kind in self._kinds(group) for leap, _ in kind.rides}))
        queue = list(found)
        for square in queue:
            for (stop,) in self.rules.routes(group.side, leaps, square):
                if stop >= 0 and stop not in found:
                    found.add(stop)
                    queue.append(stop)
        return queue


def _count(groups: list[_Group]) -> int:
    return math.prod(math.comb(int(group.squares.sum()), len(group.pieces)) for group in groups)


def _whole(numbers: list[int] | list[list[int]]) -> Indices:
    return np.array(numbers, dtype=np.int64)
