"""Listing and playing moves, on keys. `rules` is always a record from `rulebook_of`."""

from math import comb
from typing import Any

from horsemill.morris.engine.moves.keys import (
    HAND_MASK,
    MOVER_HAND_SHIFT,
    OTHER_HAND_SHIFT,
    OTHER_SHIFT,
    POINT_BITS,
    POINT_MASK,
    STEP_BITS,
    STEP_MASK,
    STONES,
)
from horsemill.morris.engine.moves.rulebook import SECOND_PARTNER_SHIFT
from horsemill.morris.jit.primitives import inline, popcount, trailing_zeros
from horsemill.morris.rules.board import MOST_MILLS_THROUGH
from horsemill.morris.rules.rule_set import MOST_STONES
from horsemill.morris.rules.stones import FEWEST_STONES, MOST_POINTS

# A listed move is its changes, then its step, then a number to sort by.
TARGET_SHIFT = MOST_POINTS
ORIGIN_SHIFT = TARGET_SHIFT + POINT_BITS
ORDER_SHIFT = TARGET_SHIFT + STEP_BITS
HAND = MOST_POINTS  # The origin of a placement.
#: On any board: every origin to every empty point, with every pair of captures.
MAX_MOVES = max(
    (own + 1) * (MOST_POINTS - own - MOST_STONES) * comb(MOST_STONES, 2) for own in range(MOST_STONES)
)


@inline
def unpack(key: int) -> tuple[int, int, int, int]:
    """The stones of the mover and of the other side, and then their hands."""
    return (
        key & STONES,
        key >> OTHER_SHIFT & STONES,
        key >> MOVER_HAND_SHIFT & HAND_MASK,
        key >> OTHER_HAND_SHIFT & HAND_MASK,
    )


@inline
def fewest_stones(key: int) -> int:
    mover, other, in_hand, other_in_hand = unpack(key)
    return int(min(popcount(mover) + in_hand, popcount(other) + other_in_hand))


@inline
def looked_up(table: Any, stones: int) -> int:
    return int(table[0, stones & 255] | table[1, stones >> 8 & 255] | table[2, stones >> 16 & 255])


@inline
def _completing(rules: Any, stones: int) -> int:
    """The points, empty or not, that have two of the stones beside them in one line."""
    found = 0
    for nth in range(MOST_MILLS_THROUGH):
        if nth < 2 or nth < rules.most_mills_through:
            partners = looked_up(rules.partners[nth], stones)
            found |= partners & partners >> SECOND_PARTNER_SHIFT
    return found


@inline
def _mills_through(rules: Any, stones: int, point: int) -> int:
    count = 0
    for nth in range(MOST_MILLS_THROUGH):
        count += rules.mills_through[point, nth] & ~stones == 0
    return count


@inline
def takeable(rules: Any, stones: int) -> int:
    return stones if rules.take_from_mills else (stones & ~_completing(rules, stones)) or stones


@inline
def is_over(rules: Any, key: int) -> bool:
    """Whether the side to move has no move. It has then lost, unless `is_drawn_full`.

    A bar never blocks a side: a stone of the mill that the barred step would close can slide there too.
    """
    mover, other, in_hand, _ = unpack(key)
    stones = popcount(mover) + in_hand
    if stones < FEWEST_STONES:
        return True
    if in_hand:
        return False
    empty = rules.full & ~(mover | other)
    if stones == FEWEST_STONES and rules.flying:
        return bool(empty == 0)
    return bool(looked_up(rules.next_to, mover) & empty == 0)


@inline
def is_drawn_full(rules: Any, key: int) -> bool:
    return bool(rules.full_board_draws != 0 and (key | key >> OTHER_SHIFT) & STONES == rules.full)


@inline
def takes(key: int, move: int) -> bool:
    return move & key >> OTHER_SHIFT & STONES != 0


@inline
def places(key: int, move: int) -> bool:
    return move & key & STONES == 0


@inline
def played(key: int, move: int) -> int:
    mover, other, in_hand, other_in_hand = unpack(key)
    return (
        other & ~move
        | (mover ^ move & STONES & ~other) << OTHER_SHIFT
        | other_in_hand << MOVER_HAND_SHIFT
        | in_hand - places(key, move) << OTHER_HAND_SHIFT
    )


@inline
def _if_swing(rules: Any, own: int, other: int, step: int) -> int:
    """The step, if it would take one of these stones from a standing mill and close another. Else 0."""
    origin, target = step >> POINT_BITS & POINT_MASK, step & POINT_MASK
    if (own | other) >> target & 1 or not _mills_through(rules, own, origin):
        return 0
    return step if _mills_through(rules, own ^ 1 << origin | 1 << target, target) else 0


@inline
def bars_after(rules: Any, key: int, bars: int, move: int) -> int:
    """The bar that the other side already had, if it still bars a swing, and the way back of this move."""
    if rules.swing_back:
        return 0
    mover, other, _, _ = unpack(played(key, move))
    kept = _if_swing(rules, mover, other, bars >> STEP_BITS) if bars >> STEP_BITS else 0
    if places(key, move):
        return kept
    back = trailing_zeros(move & other) << POINT_BITS | trailing_zeros(move & key & STONES)
    return kept | _if_swing(rules, other, mover, back) << STEP_BITS


@inline
def _list_captures(rules: Any, moves: Any, count: int, step: int, other: int, twice: bool) -> int:
    firsts = left = takeable(rules, other)
    while left:
        first = left & -left
        left ^= first
        if not twice or other == first:
            moves[count] = step | first
            count += 1
            continue
        seconds = takeable(rules, other ^ first)
        while seconds:
            second = seconds & -seconds
            seconds ^= second
            # A pair that can be taken in either order is listed once.
            if second > first or not (second & firsts and first & takeable(rules, other ^ second)):
                moves[count] = step | first | second
                count += 1
    return count


@inline
def origins_of(rules: Any, key: int) -> int:
    """The stones that may move, and the bit `HAND` if one may be placed."""
    mover, _, in_hand, _ = unpack(key)
    return (1 << HAND if in_hand else 0) | (mover if rules.slide_early or not in_hand else 0)


@inline
def targets_of(rules: Any, key: int, bars: int, origin: int) -> int:
    """Where a stone from one of `origins_of` may go."""
    mover, other, in_hand, _ = unpack(key)
    empty = rules.full & ~(mover | other)
    flies = rules.flying != 0 and popcount(mover) + in_hand == FEWEST_STONES
    targets = empty if flies or origin == HAND else empty & rules.neighbours[origin]
    if bars & STEP_MASK and bars >> POINT_BITS & POINT_MASK == origin:
        targets &= ~(1 << (bars & POINT_MASK))
    return int(targets)


@inline
def captures_due(rules: Any, stones: int, target: int) -> int:
    """How many stones a side takes, if there are so many, that has just made its `stones` by a step."""
    return int(min(_mills_through(rules, stones, target), 1 + rules.double_capture))


@inline
def list_moves(rules: Any, key: int, bars: int, moves: Any) -> int:
    """Fill `moves`, which has room for `MAX_MOVES`, for a position that is not over. Return their number."""
    mover, other, _, _ = unpack(key)
    gaps = _completing(rules, mover) if other else 0
    origins = origins_of(rules, key)
    count = 0
    while origins:
        origin = trailing_zeros(origins) & POINT_MASK
        origins &= origins - 1
        lifted = 1 << origin & STONES
        targets = targets_of(rules, key, bars, origin)
        while targets:
            target = trailing_zeros(targets) & POINT_MASK
            targets &= targets - 1
            step = lifted | 1 << target | target << TARGET_SHIFT | origin << ORIGIN_SHIFT
            due = captures_due(rules, mover ^ lifted | 1 << target, target) if gaps >> target & 1 else 0
            if due:
                count = _list_captures(rules, moves, count, step, other, due > 1)
            else:
                moves[count] = step
                count += 1
    return count


@inline
def pick_move(moves: Any, start: int, count: int) -> int:
    """Bring the move that sorts highest to `start`. Most nodes end after one, so a whole sort is a waste."""
    best = moves[start]
    for index in range(start + 1, count):
        move = moves[index]
        moves[index] = min(move, best)
        best = max(move, best)
    moves[start] = best
    return int(best)
