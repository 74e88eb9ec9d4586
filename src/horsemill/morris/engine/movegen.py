"""The rules of a turn, on keys."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.engine.keys import (
    DOUBLE_CAPTURE,
    FLYING,
    HAND_MASK,
    MOVER_HAND_SHIFT,
    OTHER_HAND_SHIFT,
    OTHER_SHIFT,
    RULE_BITS,
)
from horsemill.morris.jit.primitives import inline, popcount, trailing_zeros
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.stones import FEWEST_STONES, image_of, mask_of, points_of

FULL = NINE.full
LINES = NINE.lines
MILLS_THROUGH = NINE.mills_through
NEIGHBOURS = NINE.neighbours
POINTS = NINE.points
SYMMETRIES = NINE.symmetries

# A listed move is its changes, then its target and its origin, then a number to sort by.
TARGET_SHIFT = len(POINTS)
ORIGIN_SHIFT = TARGET_SHIFT + 5
ORDER_SHIFT = ORIGIN_SHIFT + 5
HAND = len(POINTS)  # The origin of a placement.


def _by_byte(function: Callable[[int], int]) -> NDArray[np.int32]:
    """A function that distributes over unions, tabulated for each byte of a set of stones."""
    return np.array([[function(byte << shift) for byte in range(256)] for shift in (0, 8, 16)], np.int32)


def _next_to(stones: int) -> int:
    return mask_of([near for point in points_of(stones) for near in points_of(NEIGHBOURS[point])])


# A line across the board is three bits in a row. A mirror that turns the other lines into those lets the
# same shifts serve for all.
_ACROSS = [line for line in LINES if line[2] - line[0] == 2]
_ACROSS_STARTS = mask_of([line[0] for line in _ACROSS])
_MIRROR = next(
    symmetry
    for symmetry in SYMMETRIES
    if all(symmetry[symmetry[point]] == point for point in POINTS)
    and tuple(sorted(symmetry[point] for point in _ACROSS[0])) not in _ACROSS
)
_MIRRORED = _by_byte(lambda stones: image_of(stones, _MIRROR))
_NEXT_TO = _by_byte(_next_to)
_NEIGHBOURS = np.array(NEIGHBOURS, np.int32)
_MILLS_THROUGH = np.array(MILLS_THROUGH, np.int32)


@inline
def unpack(key: int) -> tuple[int, int, int, int]:
    """The stones of the mover and of the other side, and then their hands."""
    return (
        key & FULL,
        key >> OTHER_SHIFT & FULL,
        key >> MOVER_HAND_SHIFT & HAND_MASK,
        key >> OTHER_HAND_SHIFT & HAND_MASK,
    )


@inline
def mirrored(stones: int) -> int:
    return int(
        _MIRRORED[0, stones & 255] | _MIRRORED[1, stones >> 8 & 255] | _MIRRORED[2, stones >> 16 & 255]
    )


@inline
def takeable(stones: int) -> int:
    turned = mirrored(stones)
    across = (stones & stones >> 1 & stones >> 2 & _ACROSS_STARTS) * 7
    down = (turned & turned >> 1 & turned >> 2 & _ACROSS_STARTS) * 7
    return (stones & ~(across | mirrored(down))) or stones


@inline
def is_lost(key: int) -> bool:
    mover, other, in_hand, _ = unpack(key)
    stones = popcount(mover) + in_hand
    if stones < FEWEST_STONES:
        return True
    if in_hand > 0 or (stones == FEWEST_STONES and key & FLYING != 0):
        return False
    reach = _NEXT_TO[0, mover & 255] | _NEXT_TO[1, mover >> 8 & 255] | _NEXT_TO[2, mover >> 16 & 255]
    return bool(reach & ~(mover | other) == 0)


@inline
def played(key: int, move: int) -> int:
    mover, other, in_hand, other_in_hand = unpack(key)
    return (
        other & ~move
        | (mover ^ move & FULL & ~other) << OTHER_SHIFT
        | other_in_hand << MOVER_HAND_SHIFT
        | max(in_hand - 1, 0) << OTHER_HAND_SHIFT
        | key & RULE_BITS
    )


@inline
def list_captures(state: Any, ply: int, count: int, step: int, other: int, twice: bool) -> int:
    firsts = left = takeable(other)
    while left:
        first = left & -left
        left ^= first
        if not twice or other == first:
            state.moves[ply, count] = step | first
            count += 1
            continue
        seconds = takeable(other ^ first)
        while seconds:
            second = seconds & -seconds
            seconds ^= second
            # A pair that can be taken in either order is listed once.
            if second > first or not (second & firsts and first & takeable(other ^ second)):
                state.moves[ply, count] = step | first | second
                count += 1
    return count


@inline
def list_moves(state: Any, ply: int, key: int) -> int:
    """Fill this ply's list with every legal move, and return how many there are."""
    mover, other, in_hand, _ = unpack(key)
    empty = FULL & ~(mover | other)
    anywhere = in_hand > 0 or (key & FLYING != 0 and popcount(mover) == FEWEST_STONES)
    origins = 1 << HAND if in_hand else mover
    count = 0
    while origins:
        origin = trailing_zeros(origins) & 31
        origins &= origins - 1
        lifted = 1 << origin & FULL
        targets = empty if anywhere else empty & _NEIGHBOURS[origin]
        while targets:
            target = trailing_zeros(targets) & 31
            targets &= targets - 1
            missing = ~(mover ^ lifted | 1 << target)
            one, another = _MILLS_THROUGH[target, 0] & missing == 0, _MILLS_THROUGH[target, 1] & missing == 0
            step = lifted | 1 << target | target << TARGET_SHIFT | origin << ORIGIN_SHIFT
            if (one or another) and other:
                twice = one and another and key & DOUBLE_CAPTURE != 0
                count = list_captures(state, ply, count, step, other, twice)
            else:
                state.moves[ply, count] = step
                count += 1
    return count


@inline
def pick_move(state: Any, ply: int, start: int, count: int) -> int:
    """Bring the move that sorts highest to `start`. Most nodes end after one, so a whole sort is a waste."""
    best = state.moves[ply, start]
    for index in range(start + 1, count):
        move = state.moves[ply, index]
        state.moves[ply, index] = min(move, best)
        best = max(move, best)
    state.moves[ply, start] = best
    return int(best)
