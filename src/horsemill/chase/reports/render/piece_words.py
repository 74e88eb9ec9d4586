"""How a piece moves, in words, for a reader who knows no Betza."""

from collections.abc import Iterator
from itertools import groupby

from horsemill.chase.model.board import Board, Leap
from horsemill.chase.model.maps import AnyBoard
from horsemill.chase.model.piece import UNLIMITED, Piece

_WELL_KNOWN = ("king", "queen", "rook", "bishop", "knight", "stay")


def needs_words(piece: Piece, board: AnyBoard) -> bool:
    return piece.name not in _WELL_KNOWN or (bool(piece.rides) and not isinstance(board, Board))


def piece_words(piece: Piece, board: AnyBoard) -> str:
    """Such as `fF goes 1 forward and 1 left or right.`"""
    ways = "; or ".join(_on_a_grid(piece) if isinstance(board, Board) else _by_steps(piece))
    return f"{piece.name} goes {ways}." if ways else f"{piece.name} never moves."


def _on_a_grid(piece: Piece) -> Iterator[str]:
    def family(ride: tuple[Leap, int]) -> tuple[list[int], int]:
        return sorted(map(abs, ride[0]), reverse=True), ride[1]

    for ((long, short), reach), rides in groupby(sorted(piece.rides, key=family), family):
        leaps = {leap for leap, _ in rides}
        if len(leaps) < (4 if short in (0, long) else 8):
            ways = list(_directions(leaps))
        elif short in (0, long):
            ways = [f"{long} {'diagonally' if short else 'along a rank or file'}"]
        else:
            ways = [f"{long} one way and {short} across"]
        yield from (way + _repeats(reach) for way in ways)


def _directions(leaps: set[Leap]) -> Iterator[str]:
    """A leap and its mirror image share a phrase."""
    for right, forward in sorted(leaps, key=lambda leap: (-leap[1], leap[0])):
        mirrored = (-right, forward) in leaps
        if right > 0 and mirrored:
            continue
        across = "left or right" if mirrored else "right" if right > 0 else "left"
        legs = (forward, "forward" if forward > 0 else "back"), (right, across)
        yield " and ".join(f"{abs(length)} {direction}" for length, direction in legs if length)


def _by_steps(piece: Piece) -> Iterator[str]:
    for (steps, _), reach in piece.rides:
        if steps > 0:
            way = "to a neighbour" if steps == 1 else f"to a place exactly {steps} steps away"
            yield way + _repeats(reach)


def _repeats(reach: int) -> str:
    if reach == 1:
        return ""
    return f", {'any number of' if reach == UNLIMITED else f'up to {reach}'} times in a free line"
