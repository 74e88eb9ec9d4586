"""The maps of a board onto itself that leave a game unchanged."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from horsemill.chase.model.board import Board, Leap
from horsemill.chase.model.piece import Piece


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


def find_symmetries(board: Board, pieces: Sequence[Piece], marked: Sequence[frozenset[int]]) -> Symmetries:
    """Each set of `marked` squares has to stay in place too, as the holes do."""
    groups = [set(board.hole_coordinates), *({board.coordinates[at] for at in squares} for squares in marked)]
    groups = sorted(filter(None, groups), key=len)
    turns = []
    for turn in _TURNS:
        if (not turn.swap or board.files == board.ranks) and all(_keeps(turn, piece) for piece in pieces):
            shift = next(_shifts_after(turn, board, groups), None)
            if shift is not None:
                turns.append(turn._replace(shift=shift))
    shifts = board.coordinates if board.torus and not groups else _shifts_after(_TURNS[0], board, groups)
    return Symmetries(board, tuple(turns), tuple(shifts))


def _keeps(turn: Turn, piece: Piece) -> bool:
    return {(turn.apply(*leap), reach) for leap, reach in piece.rides} == set(piece.rides)


def _shifts_after(turn: Turn, board: Board, groups: list[set[Leap]]) -> Iterator[Leap]:
    """The translations that, after a turn about a1, put the board and each group of places back in place."""
    turned = [[turn.apply(*place) for place in group] for group in groups]
    shifts = [((board.files - 1) * (turn.right < 0), (board.ranks - 1) * (turn.up < 0))]
    if board.torus and turned:
        file, rank = turned[0][0]
        shifts = sorted(((x - file) % board.files, (y - rank) % board.ranks) for x, y in groups[0])
    for right, up in shifts:
        if all(
            ((file + right) % board.files, (rank + up) % board.ranks) in group
            for group, images in zip(groups, turned, strict=True)
            for file, rank in images
        ):
            yield right, up
