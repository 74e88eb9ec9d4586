"""The maps of a board onto itself that leave a game unchanged."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from horsemill.chase.model.board import Board
from horsemill.chase.model.piece import Leap, Piece


class Turn(NamedTuple):
    """A reflection or rotation about a1, and the shift that then puts the board back in place."""

    swap: bool
    right: int
    up: int
    shift: Leap = (0, 0)

    def apply(self, file: Any, rank: Any) -> tuple[Any, Any]:
        """The image of a place, or of arrays of places."""
        across, along = (rank, file) if self.swap else (file, rank)
        return self.right * across + self.shift[0], self.up * along + self.shift[1]


_TURNS = [Turn(swap, right, up) for swap in (False, True) for right in (1, -1) for up in (1, -1)]


class Symmetries:
    """A game's symmetries: each of `motions` followed by each of `shifts`. The identity comes first."""

    def __init__(self, board: Board, motions: tuple[Turn, ...], shifts: tuple[Leap, ...]) -> None:
        self.board, self.motions, self.shifts = board, motions, shifts

    @cached_property
    def turns(self) -> tuple[tuple[int, ...], ...]:
        """The distinct maps among the motions, each as the image of every square."""
        places = self.board.coordinates
        maps = (tuple(self._square(*motion.apply(*place)) for place in places) for motion in self.motions)
        return tuple(dict.fromkeys(maps))

    def images(self, white: int, black: int) -> set[tuple[int, int]]:
        """Every pair of squares that is the same start as this one, itself included."""
        return {
            (self.shifted(turn[white], shift), self.shifted(turn[black], shift))
            for turn in self.turns
            for shift in self.shifts
        }

    def shifted(self, square: int, shift: Leap) -> int:
        file, rank = self.board.coordinates[square]
        return self._square(file + shift[0], rank + shift[1])

    def _square(self, file: int, rank: int) -> int:
        square = self.board.at(file, rank)
        assert square is not None
        return square


def find_symmetries(board: Board, white: Piece, black: Piece) -> Symmetries:
    turns = []
    for turn in _TURNS:
        if (not turn.swap or board.files == board.ranks) and _keeps(turn, white) and _keeps(turn, black):
            shift = next(_shifts_after(turn, board), None)
            if shift is not None:
                turns.append(turn._replace(shift=shift))
    shifts = board.coordinates if board.torus and not board.holes else _shifts_after(_TURNS[0], board)
    return Symmetries(board, tuple(turns), tuple(shifts))


def _keeps(turn: Turn, piece: Piece) -> bool:
    return {(turn.apply(*leap), reach) for leap, reach in piece.rides} == set(piece.rides)


def _shifts_after(turn: Turn, board: Board) -> Iterator[Leap]:
    """The translations that, after a turn about a1, put the board and its holes back in place."""
    turned = [turn.apply(*hole) for hole in board.hole_coordinates]
    shifts = [((board.files - 1) * (turn.right < 0), (board.ranks - 1) * (turn.up < 0))]
    if board.torus and turned:
        file, rank = turned[0]
        shifts = [((x - file) % board.files, (y - rank) % board.ranks) for x, y in board.hole_coordinates]
    for right, up in shifts:
        if all(board.at(file + right, rank + up) is None for file, rank in turned):
            yield right, up
