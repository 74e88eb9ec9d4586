"""What a player looks for on the board, for either side. `Position` has a method for each."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from horsemill.morris.rules.board import Board
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.stones import mask_of, points_of


@dataclass(frozen=True, slots=True)
class Mill:
    """The three points of a line."""

    points: tuple[int, ...]
    board: Board = field(default=NINE, repr=False, compare=False)

    def __str__(self) -> str:
        return "-".join(sorted(self.board.names[point] for point in self.points))


@dataclass(frozen=True, slots=True)
class OpenMill:
    """A line that lacks one stone, on `gap`. `can_close`: the owner's next step could fill it."""

    mill: Mill
    gap: int
    can_close: bool

    def __str__(self) -> str:
        return f"{self.mill} at {self.mill.board.names[self.gap]}"


@dataclass(frozen=True, slots=True)
class DoubleMill:
    """A slide that opens one mill and closes another, and what the other side's next turn can do about it.

    `can_block`: it can put a stone on the empty point. `can_break`: it can take one of the five stones.
    If the owner can make the slide now, that turn comes after the slide and the owner's safest capture.
    """

    move: Move
    opens: Mill
    closes: Mill
    can_block: bool
    can_break: bool

    def __str__(self) -> str:
        return str(self.move)


Swing = tuple[int, int, tuple[int, ...], tuple[int, ...]]
"""A slide's origin and target, the line that it opens and the line that it closes."""


def mills(board: Board, own: int) -> list[Mill]:
    return [
        Mill(line, board) for line, mill in zip(board.lines, board.mills, strict=True) if own & mill == mill
    ]


def open_mills(board: Board, own: int, other: int, steps: list[Move]) -> list[OpenMill]:
    found = []
    for line, mill in zip(board.lines, board.mills, strict=True):
        missing = mill & ~own
        if missing.bit_count() == 1 and not missing & other:
            (gap,) = points_of(missing)
            can_close = any(step.target == gap and step.origin not in line for step in steps)
            found.append(OpenMill(Mill(line, board), gap, can_close))
    return found


def double_mill_slides(board: Board, own: int, other: int) -> list[Swing]:
    """Each slide that leaves a mill and closes another."""

    def filled(stones: int, point: int) -> list[tuple[int, ...]]:
        return [tuple(points_of(mill)) for mill in board.mills_through[point] if stones & mill == mill]

    return [
        (origin, target, opened, closed)
        for origin in points_of(board.in_mills(own))
        for target in points_of(board.neighbours[origin] & ~(own | other))
        for closed in filled(own ^ (1 << origin | 1 << target), target)
        for opened in filled(own, origin)
    ]


def double_mill(board: Board, swing: Swing, replies: Iterable[list[Move]]) -> DoubleMill:
    """`replies` has the other side's moves after each choice of the owner, who picks the safest."""
    origin, target, opened, closed = swing
    stones = mask_of(opened + closed)
    can_break, can_block = min(
        (any(move.taken & stones for move in moves), any(move.target in (origin, target) for move in moves))
        for moves in replies
    )
    slide = Move(origin, target, (), board)
    return DoubleMill(slide, Mill(opened, board), Mill(closed, board), can_block, can_break)
