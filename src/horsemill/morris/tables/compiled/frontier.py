"""Finding the positions of one level, and sorting them by the row of the opposite table that they concern."""

from typing import NamedTuple

import numpy as np

from horsemill.morris.kernels import at, inline, kernel, put, trailing_zeros
from horsemill.morris.tables.compiled import lanes
from horsemill.morris.tables.compiled.bits import claim, deposit, prefetch
from horsemill.morris.tables.compiled.geometry import (
    FULL,
    INVERSE,
    SYMMETRY_COUNT,
    Ints,
    Longs,
    image,
)
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.layout import (
    SYMMETRIC,
    place_of,
    rank,
    row_of,
    symmetry_of,
)
from horsemill.morris.tables.compiled.states import MOST_MOVES, Side, soonest_above

CLAIM_LINES = 2048  # What a thread takes at a time: small enough to stay in its cache.
FLUSH_AT = 512  # Offsets are prefetched as they are listed, and used once there are this many.
SETS_A_ROUND = 64
_PREFETCH_AHEAD = 12


class Work(NamedTuple):
    """One thread's lists."""

    lines: Ints
    found: Ints
    owners: Ints
    offsets: Ints
    slides: Longs
    target_rows: Ints
    target_sets: Ints


def new_work(capacity: int) -> Work:
    moves = FLUSH_AT + SETS_A_ROUND * MOST_MOVES
    lines, found, owners, offsets, rows, sets = (
        np.empty(size, np.int32)
        for size in (CLAIM_LINES, CLAIM_LINES * LANES, moves, moves, capacity, capacity)
    )
    return Work(lines, found, owners, offsets, np.empty(moves, np.int64), rows, sets)


@inline
def find_level(side: Side, first: int, level: int, work: Work, last_visit: bool) -> int:
    """List the offsets of the states at this level in a claim of lines."""
    due = 0
    for start in range(first, min(first + CLAIM_LINES, len(side.states) // LANES), LANES):
        bits = lanes.equal_bits(lanes.load(side.soonest, start), level)
        while bits:
            put(work.lines, due, start + trailing_zeros(bits))
            bits, due = bits & bits - 1, due + 1
    for number in range(min(due, _PREFETCH_AHEAD)):
        prefetch(side.states, at(work.lines, number) * LANES)
    count = 0
    for number in range(due):
        prefetch(side.states, at(work.lines, min(number + _PREFETCH_AHEAD, due - 1)) * LANES)
        line = at(work.lines, number)
        bits = lanes.equal_bits(lanes.load(side.states, line * LANES), level)
        while bits:
            put(work.found, count, line * LANES + trailing_zeros(bits))
            bits, count = bits & bits - 1, count + 1
        if last_visit:
            put(side.soonest, line, soonest_above(side.states, line, level))
    return count


@inline
def stones_at(side: Side, offset: int) -> tuple[int, int]:
    row = np.int64(np.uint32(offset) // np.uint32(side.layout.stride))
    other = at(side.layout.others.rows, row)
    return deposit(at(side.layout.columns, offset - row * side.layout.stride), FULL ^ other), other


@inline
def _list_symmetric(side: Side, mover: int, other: int, work: Work, count: int) -> int:
    """A symmetric row holds a position more than once. List each copy in the opposite table exactly once."""
    row = row_of(place_of(side.layout.movers, mover))
    for symmetry in range(SYMMETRY_COUNT):
        if image(mover, symmetry) == at(side.layout.movers.rows, row):
            turned = image(other, symmetry)
            if symmetry_of(place_of(side.layout.others, turned)) == at(INVERSE, symmetry):
                put(work.target_rows, count, row)
                put(work.target_sets, count, turned)
                count += 1
    return count


@inline
def _list_targets(side: Side, start: int, length: int, work: Work, count: int) -> int:
    """List where some of the found positions stand once rows and columns change places."""
    layout = side.layout
    for number in range(length):
        mover, other = stones_at(side, at(work.found, start + number))
        prefetch(layout.movers.places, rank(layout.movers, mover))
        put(work.offsets, number, mover)
        put(work.owners, number, other)
    for number in range(length):
        mover, other = at(work.offsets, number), at(work.owners, number)
        place = place_of(layout.movers, mover)
        if (place | place_of(layout.others, other)) & SYMMETRIC:
            count = _list_symmetric(side, mover, other, work, count)
        else:
            put(work.target_rows, count, row_of(place))
            put(work.target_sets, count, image(other, symmetry_of(place)))
            count += 1
    return count


@kernel
def collect(side: Side, level: int, work: Work, counter: Longs, room: int, ends: Ints, sets: Ints) -> int:
    """Gather positions of this level until there are `room`, sorted by the opposite row that they notify.

    The sets of row r end up in `sets[ends[r]:ends[r + 1]]`.
    """
    count = 0
    while count < room:
        first = claim(counter, CLAIM_LINES)
        if first * LANES >= len(side.states):
            break
        found = find_level(side, first, level, work, True)
        for start in range(0, found, FLUSH_AT):
            count = _list_targets(side, start, min(FLUSH_AT, found - start), work, count)
    for row in range(len(ends)):
        put(ends, row, 0)
    for number in range(count):
        row = at(work.target_rows, number)
        put(ends, row, at(ends, row) + 1)
    for row in range(1, len(ends)):
        put(ends, row, at(ends, row) + at(ends, row - 1))
    for number in range(count):
        prefetch(sets, at(ends, at(work.target_rows, min(number + 2 * _PREFETCH_AHEAD, count - 1))) - 1)
        row = at(work.target_rows, number)
        put(ends, row, at(ends, row) - 1)
        put(sets, at(ends, row), at(work.target_sets, number))
    return count
