"""The symmetries of any board, as tables for the kernels."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from horsemill.chase.model.board import Board
from horsemill.chase.model.game import Game
from horsemill.chase.model.maps import Hexagon
from horsemill.chase.numerics.arrays import Indices, Mask


class Motions(NamedTuple):
    """A symmetry is a turn and then a shift: it takes a square to `tiling[places[turn, square] + shift]`."""

    places: Indices
    tiling: Indices
    """The square at each place. A torus is laid out four times over, so that no shift leaves it."""
    anchors: Indices
    """The first square of each square's class."""
    shifts: Indices
    """[turn, square]: the shift that takes the turned square to its anchor; -1 if none does."""
    order: int
    """The number of symmetries."""

    def closure(self, squares: Mask) -> Mask:
        """A set of squares with all its images."""
        return np.bincount(self.anchors, squares)[self.anchors] > 0

    def anchoring(self, squares: Indices) -> Iterator[Indices]:
        """Each symmetry that takes one of some squares to its anchor, as the image of every square."""
        for places, shifts in zip(self.places, self.shifts[:, squares], strict=True):
            yield from (self.tiling[places + shift] for shift in shifts if shift >= 0)


def motions_of(game: Game) -> Motions:
    board = game.board
    if isinstance(board, Board):
        turns = _distinct(game.symmetries.turns)
        if len(game.symmetries.shifts) > 1:
            return _with_shifts(board, turns, game.symmetries.shifts)
        return _without_shifts(turns)
    return _without_shifts(_hexagon_turns(game, board)) if isinstance(board, Hexagon) else no_motions(game)


def no_motions(game: Game) -> Motions:
    return _without_shifts(np.arange(game.board.size, dtype=np.int64)[None])


def _distinct(turns: Iterable[Sequence[int]]) -> Indices:
    return np.array(sorted(set(map(tuple, turns))), dtype=np.int64)


def _without_shifts(turns: Indices) -> Motions:
    anchors = turns.min(axis=0)
    squares = np.arange(len(anchors), dtype=np.int64)
    return Motions(turns, squares, anchors, (turns == anchors).astype(np.int64) - 1, len(turns))


def _with_shifts(board: Board, turns: Indices, shifts: tuple[tuple[int, int], ...]) -> Motions:
    file, rank = np.array(board.coordinates, dtype=np.int64).T
    grid = np.full((board.ranks, board.files), -1, dtype=np.int64)
    grid[rank, file] = np.arange(board.size)
    tiling, width = np.tile(grid, (2, 2)).ravel(), 2 * board.files
    places, steps = rank * width + file, np.array([up * width + right for right, up in shifts])
    least = np.full(board.size, -1, dtype=np.int64)
    for square in range(board.size):
        if least[square] < 0:
            least[tiling[places[square] + steps]] = square
    to_least = (rank[least] - rank) % board.ranks * width + (file[least] - file) % board.files
    anchors = least[turns].min(axis=0)
    to_anchor = np.where(least[turns] == anchors, to_least[turns], -1)
    # On a thin torus, a turn can be a shift too.
    distinct = {tiling[places[turn] + to_least[turn[0]]].tobytes() for turn in turns}
    return Motions(places[turns], tiling, anchors, to_anchor, len(distinct) * len(shifts))


def _hexagon_turns(game: Game, board: Hexagon) -> Indices:
    """Those of the six turns and six reflections that keep the holes and each side's special squares."""
    centre = board.side - 1
    cells = [(file - centre, rank - centre) for file, rank in board.coordinates]
    numbers = {cell: square for square, cell in enumerate(cells)}
    marked = [squares for team in game.teams for squares in (team.goals, team.traps, team.barred)]
    turns = []
    for _ in range(6):
        for images in (cells, [cell[::-1] for cell in cells]):
            turn = [numbers.get(cell, -1) for cell in images]
            if -1 not in turn and all({turn[square] for square in squares} == squares for squares in marked):
                turns.append(turn)
        cells = [(file - rank, file) for file, rank in cells]
    return _distinct(turns)
