"""Which turns the rules allow, on sets of stones: the moves that there are, and why another is not one."""

from __future__ import annotations

from functools import cache

from horsemill.morris.board import (
    FEWEST_STONES,
    FULL,
    NEIGHBOURS,
    POINT_NAMES,
    POINTS,
    mask_of,
    names_of,
    points_of,
)
from horsemill.morris.mills import takeable
from horsemill.morris.move import FLIGHT, PLACEMENT, SLIDE, Move
from horsemill.morris.rules import Rules
from horsemill.morris.wording import counted, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    _Item = TypeVar("_Item")


def _by_byte(items: Sequence[_Item]) -> list[list[tuple[_Item, ...]]]:
    """Given an item for each point: for each byte of a set of points, the items that each value selects.

    Three look-ups then replace a loop over the bits, and the tables stay in the processor's cache.
    """
    tables = []
    for first in POINTS[::8]:
        table: list[tuple[_Item, ...]] = [()]
        for item in items[first : first + 8]:
            table += [(*selected, item) for selected in table]
        tables.append(table)
    return tables


def _select(tables: list[list[tuple[_Item, ...]]], points: int) -> tuple[_Item, ...]:
    low, middle, high = tables
    return low[points & 255] + middle[points >> 8 & 255] + high[points >> 16]


@cache
def _move(origin: int | None, target: int, captures: tuple[int, ...] = ()) -> Move:
    return Move(origin, target, captures)


def _slides_from(origin: int) -> dict[int, tuple[Move, ...]]:
    """The slides for each set of empty neighbours."""
    slides: dict[int, tuple[Move, ...]] = {0: ()}
    for target in points_of(NEIGHBOURS[origin]):
        slides |= {empty | 1 << target: (*moves, _move(origin, target)) for empty, moves in slides.items()}
    return slides


@cache
def _flights_from(origin: int) -> list[list[tuple[Move, ...]]]:
    # The origin is never empty, so what stands in its place is never selected.
    return _by_byte([_move(None if target == origin else origin, target) for target in POINTS])


@cache
def _single_captures(origin: int | None, target: int) -> tuple[Move, ...]:
    return tuple(_move(origin, target, (point,)) for point in POINTS)


_POINTS = _by_byte(POINTS)
_PLACEMENTS = _by_byte([_move(None, target) for target in POINTS])
_SLIDERS = _by_byte([(_slides_from(origin), NEIGHBOURS[origin]) for origin in POINTS])


def kinds_of_step(own: int, in_hand: int, rules: Rules) -> int:
    """The kinds of step that a side may make: none if it has lost too many stones."""
    stones = own.bit_count() + in_hand
    if stones < FEWEST_STONES:
        return 0
    if in_hand:
        return PLACEMENT
    return SLIDE | FLIGHT if stones == FEWEST_STONES and rules.flying else SLIDE


def steps(own: int, other: int, kinds: int) -> list[Move]:
    """Every step of these kinds, without its captures."""
    empty = FULL ^ own ^ other
    found: list[Move] = []
    if kinds == SLIDE:
        low, middle, high = _SLIDERS  # `_select`, spelt out for the most common case.
        for slides, neighbours in low[own & 255] + middle[own >> 8 & 255] + high[own >> 16]:
            found += slides[empty & neighbours]
    elif kinds == PLACEMENT:
        found += _select(_PLACEMENTS, empty)
    elif kinds:
        first, second, third = empty.to_bytes(3, "little")
        for origin in _select(_POINTS, own):
            top, centre, bottom = _flights_from(origin)
            found += top[first]
            found += centre[second]
            found += bottom[third]
    return found


def flies(own: int, in_hand: int, rules: Rules) -> bool:
    return bool(kinds_of_step(own, in_hand, rules) & FLIGHT)


def mills_closed(own: int, move: Move) -> int:
    """How many mills a legal step closes."""
    return (own & move._across == move._across) + (own & move._down == move._down)


def captures_due(mills: int, other: int, rules: Rules) -> int:
    if mills == 2 and rules.double_capture:
        return min(mills, other.bit_count())
    return 1 if mills and other else 0


def with_captures(step: Move, mills: int, other: int, rules: Rules) -> list[Move]:
    """The whole turns of a step that closes this many mills."""
    origin, target = step._origin, step._target
    due = captures_due(mills, other, rules)
    if due == 0:
        return [_move(origin, target)]
    firsts = _select(_POINTS, takeable(other))
    if due == 1:
        taking = _single_captures(origin, target)
        return [taking[first] for first in firsts]
    pairs: dict[int, tuple[int, int]] = {}
    for first in firsts:
        for second in points_of(takeable(other ^ 1 << first)):
            pairs.setdefault(mask_of((first, second)), (first, second))
    return [_move(origin, target, pair) for pair in pairs.values()]


def step_fault(own: int, other: int, in_hand: int, rules: Rules, move: Move) -> str | None:
    """The rule that the placement, slide or flight breaks, if any."""
    origin, target = move._origin, move._target
    if origin is None:
        if not in_hand:
            return "no stone is left in hand, so one on the board must move"
    elif in_hand:
        return f"no stone moves until all are placed ({in_hand} still in hand)"
    elif not own >> origin & 1:
        return f"{POINT_NAMES[origin]} " + (
            "holds the other side's stone" if other >> origin & 1 else "is empty"
        )
    elif not NEIGHBOURS[origin] >> target & 1 and not flies(own, in_hand, rules):
        why = "only a side with three stones flies" if rules.flying else f"no stone flies under {rules} rules"
        return f"{POINT_NAMES[target]} is not next to {POINT_NAMES[origin]}, and {why}"
    if (own | other) >> target & 1:
        return f"{POINT_NAMES[target]} is occupied"
    return None


def capture_fault(own: int, other: int, rules: Rules, move: Move) -> str | None:
    """The rule that the captures of a legal step break, in the order given, if any."""
    mills = mills_closed(own, move)
    due = captures_due(mills, other, rules)
    if len(move._captures) != due:
        return _miscount(mills, due, other, rules, move)
    for point in move._captures:
        if not other >> point & 1:
            mine = (own ^ move._touched) >> point & 1
            return f"{POINT_NAMES[point]} " + (
                "holds the mover's own stone" if mine else "has no stone to take"
            )
        if not takeable(other) >> point & 1:
            free = listed(names_of(takeable(other)))
            return f"{POINT_NAMES[point]} is in a mill, and a stone outside the mills must go first ({free})"
        other ^= 1 << point
    return None


def _miscount(mills: int, due: int, other: int, rules: Rules, move: Move) -> str:
    if not mills:
        return "it closes no mill, so it takes no stone"
    if not other:
        return "the other side has no stone on the board to take"
    closes = "it closes a mill" if mills == 1 else "it closes two mills"
    under = f" under {rules} rules" if mills > 1 and other.bit_count() > 1 else ""
    if len(move._captures) > due:
        return f"{closes} and takes only one stone{under}"
    choices = takeable(other & ~move._taken)
    then = "next " if move._captures else "first " if due > 1 else ""
    return f"{closes} and must take {counted(due, 'stone')}{under} ({then}{listed(names_of(choices))})"


def in_legal_order(own: int, other: int, rules: Rules, move: Move) -> Move:
    """The move with its two captures swapped, if only that order is allowed."""
    if len(move._captures) == 2 and capture_fault(own, other, rules, move):
        swapped = Move(move._origin, move._target, move._captures[::-1])
        if not capture_fault(own, other, rules, swapped):
            return swapped
    return move
