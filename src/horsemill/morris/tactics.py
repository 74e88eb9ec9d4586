"""What a player looks for on the board, for either side. `Position` has a method for each function."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from horsemill.errors import InputError
from horsemill.morris.board import LINES, MILL_MASKS, NEIGHBOURS, POINT_NAMES, mask_of, points_of
from horsemill.morris.mills import double_mill_slides
from horsemill.morris.move import Move
from horsemill.morris.turns import flies, mills_closed

if TYPE_CHECKING:
    from horsemill.morris.position import Position, Side


@dataclass(frozen=True, slots=True)
class Mill:
    """The three points of a line."""

    points: tuple[int, ...]

    def __str__(self) -> str:
        return "-".join(sorted(POINT_NAMES[point] for point in self.points))


@dataclass(frozen=True, slots=True)
class OpenMill:
    """A line that lacks one stone, on `gap`. `can_close`: the owner's next step could fill it."""

    mill: Mill
    gap: int
    can_close: bool

    def __str__(self) -> str:
        return f"{self.mill} at {POINT_NAMES[self.gap]}"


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


def mills(position: Position, side: Side | None) -> list[Mill]:
    own = _turned_to(position, side).mover
    return [Mill(line) for line, mill in zip(LINES, MILL_MASKS, strict=True) if own & mill == mill]


def open_mills(position: Position, side: Side | None) -> list[OpenMill]:
    view = _turned_to(position, side)
    steps = view.legal_steps()
    found = []
    for line, mill in zip(LINES, MILL_MASKS, strict=True):
        missing = mill & ~view.mover
        if missing.bit_count() == 1 and not missing & view.other:
            (gap,) = points_of(missing)
            can_close = any(step.target == gap and step.origin not in line for step in steps)
            found.append(OpenMill(Mill(line), gap, can_close))
    return found


def double_mills(position: Position, side: Side | None) -> list[DoubleMill]:
    view = _turned_to(position, side)
    found = []
    for origin, target, opened, closed in double_mill_slides(view.mover, view.other):
        slide = Move(origin, target)
        moves = position.completions(slide) if view is position else []
        before_reply = [position.play(move) for move in moves] or [_passed(view)]
        defences = [_defences(each, opened + closed, {origin, target}) for each in before_reply]
        can_block, can_break = min(defences, key=lambda defence: defence[::-1])
        found.append(DoubleMill(slide, Mill(opened), Mill(closed), can_block, can_break))
    return found


def threats(position: Position, side: Side | None) -> list[Move]:
    view = _turned_to(position, side)
    return [step for step in view.legal_steps() if mills_closed(view.mover, step)]


def blocked_stones(position: Position, side: Side | None) -> list[int]:
    view = _turned_to(position, side)
    if flies(view.mover, view.mover_in_hand, view.rules):
        return []
    return [point for point in points_of(view.mover) if not NEIGHBOURS[point] & ~(view.mover | view.other)]


def _defences(position: Position, points: tuple[int, ...], ends: set[int]) -> tuple[bool, bool]:
    """Whether the side to move can block, and whether it can break, the double mill on these points."""
    moves = position.legal_moves()
    return (
        any(move.target in ends for move in moves),
        any(mask_of(move.captures) & mask_of(points) for move in moves),
    )


def _turned_to(position: Position, side: Side | None) -> Position:
    if side not in (None, "white", "black"):
        raise InputError(f"a side is 'white' or 'black', not {side!r}")
    return position if side in (None, position.turn) else _passed(position)


def _passed(position: Position) -> Position:
    return position.replace(white_to_move=not position.white_to_move)
