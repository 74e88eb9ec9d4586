"""The maps of a board onto itself that leave a game unchanged."""

from collections.abc import Iterator
from dataclasses import dataclass

from horsemill.chase.board import Board
from horsemill.chase.piece import Leap, Piece

Permutation = tuple[int, ...]
"""The image of each square."""

_Turn = tuple[bool, int, int]
"""Whether files and ranks swap, then the sign of each."""

_TURNS = [(swap, right, up) for swap in (False, True) for right in (1, -1) for up in (1, -1)]


@dataclass(frozen=True)
class Symmetries:
    """A game's symmetries: each of `turns` followed by each of `shifts`."""

    board: Board
    turns: tuple[Permutation, ...]
    """The identity, then one map for each reflection or rotation that the game allows."""
    shifts: tuple[Leap, ...]
    """The translations, (0, 0) first. Only a torus has others."""

    def images(self, white: int, black: int) -> set[tuple[int, int]]:
        """Every pair of squares that is the same start as this one, itself included."""
        turned = {(turn[white], turn[black]) for turn in self.turns}
        return {
            (self.shifted(first, shift), self.shifted(second, shift))
            for first, second in turned
            for shift in self.shifts
        }

    def shifted(self, square: int, shift: Leap) -> int:
        file, rank = self.board.coordinates[square]
        image = self.board.at(file + shift[0], rank + shift[1])
        assert image is not None
        return image


def find_symmetries(board: Board, white: Piece, black: Piece) -> Symmetries:
    places = [(file, rank) for rank in range(board.ranks) for file in range(board.files)]
    holes = [place for place in places if board.at(*place) is None]
    turns = {}
    for turn in _TURNS:
        if (not turn[0] or board.files == board.ranks) and _keeps(turn, white) and _keeps(turn, black):
            shift = next(_shifts_after(turn, board, holes), None)
            if shift is not None:
                turns[_permutation(turn, shift, board)] = None
    shifts = places if board.torus and not holes else _shifts_after(_TURNS[0], board, holes)
    return Symmetries(board, tuple(turns), tuple(shifts))


def _apply(turn: _Turn, place: Leap, shift: Leap = (0, 0)) -> Leap:
    swap, right, up = turn
    return right * place[swap] + shift[0], up * place[not swap] + shift[1]


def _keeps(turn: _Turn, piece: Piece) -> bool:
    return {(_apply(turn, leap), reach) for leap, reach in piece.rides} == set(piece.rides)


def _shifts_after(turn: _Turn, board: Board, holes: list[Leap]) -> Iterator[Leap]:
    """The translations that, after a turn about a1, put the board and its holes back in place."""
    shifts = [((board.files - 1) * (turn[1] < 0), (board.ranks - 1) * (turn[2] < 0))]
    if board.torus and holes:
        file, rank = _apply(turn, holes[0])
        shifts = [((x - file) % board.files, (y - rank) % board.ranks) for x, y in holes]
    for shift in shifts:
        if all(board.at(*_apply(turn, hole, shift)) is None for hole in holes):
            yield shift


def _permutation(turn: _Turn, shift: Leap, board: Board) -> Permutation:
    images = (board.at(*_apply(turn, place, shift)) for place in board.coordinates)
    return tuple(image for image in images if image is not None)
