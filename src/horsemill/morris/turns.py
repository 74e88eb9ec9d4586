"""Which turns the rules allow, on sets of stones: the moves that there are, and why another is not one."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from horsemill.morris.board import (
    FEWEST_STONES,
    FULL,
    MILLS_THROUGH,
    NEIGHBOURS,
    POINT_NAMES,
    POINTS,
    mask_of,
    names_of,
    points_of,
)
from horsemill.morris.mills import takeable
from horsemill.morris.move import Move
from horsemill.morris.rules import Rules
from horsemill.morris.wording import counted, listed

# Lists of points and steps are looked up half a board at a time, which keeps every cache small.
_LOW = (1 << len(POINTS) // 2) - 1
_HIGH = FULL ^ _LOW


@cache
def _move(origin: int | None, target: int, captures: tuple[int, ...] = ()) -> Move:
    return Move(origin, target, captures)


def _step_lookup(origin: int | None) -> Callable[[int], tuple[Move, ...]]:
    return cache(lambda targets: tuple(_move(origin, target) for target in points_of(targets)))


_placements = _step_lookup(None)
_steps_from = [_step_lookup(origin) for origin in POINTS]


@cache
def _sliders(stones: int) -> tuple[tuple[Callable[[int], tuple[Move, ...]], int], ...]:
    return tuple((_steps_from[origin], NEIGHBOURS[origin]) for origin in points_of(stones))


def steps(own: int, other: int, in_hand: int, rules: Rules) -> list[Move]:
    """Every placement, slide or flight, without its captures."""
    empty = FULL ^ own ^ other
    if in_hand:
        return [*_placements(empty & _LOW), *_placements(empty & _HIGH)]
    found: list[Move] = []
    sliders = _sliders(own & _LOW) + _sliders(own & _HIGH)
    if len(sliders) == FEWEST_STONES and rules.flying:
        for steps_to, _ in sliders:
            found += steps_to(empty & _LOW)
            found += steps_to(empty & _HIGH)
    else:
        for steps_to, neighbours in sliders:
            found += steps_to(empty & neighbours)
    return found


def flies(own: int, in_hand: int, rules: Rules) -> bool:
    return rules.flying and not in_hand and own.bit_count() == FEWEST_STONES


def mills_closed(own: int, move: Move) -> int:
    after = own ^ move._touched
    across, down = MILLS_THROUGH[move._target]
    return (after & across == across) + (after & down == down)


def captures_due(mills: int, other: int, rules: Rules) -> int:
    return min(mills, 2 if rules.double_capture else 1, other.bit_count())


def with_captures(step: Move, mills: int, other: int, rules: Rules) -> list[Move]:
    """The whole turns of a step that closes this many mills."""
    origin, target = step._origin, step._target
    due = captures_due(mills, other, rules)
    if due == 0:
        return [_move(origin, target)]
    firsts = points_of(takeable(other))
    if due == 1:
        return [_move(origin, target, (first,)) for first in firsts]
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
