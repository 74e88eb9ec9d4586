"""Finding the positions of one level, and posting each to the row of the opposite table that it concerns."""

from typing import NamedTuple

import numpy as np

from horsemill.morris.jit import lanes
from horsemill.morris.jit.arrays import Bytes, Ints, Longs, empty_bytes
from horsemill.morris.jit.bits import claim, deposit, prefetch
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.jit.primitives import at, inline, kernel, put, trailing_zeros
from horsemill.morris.tables.build.retrograde.mailboxes import (
    CHUNK,
    MOST_BOX_ROWS,
    PIECE,
    Mailboxes,
    of_thread,
    post,
)
from horsemill.morris.tables.build.retrograde.states import (
    MOST_MOVES,
    Side,
    loss_above,
    soonest_above,
)
from horsemill.morris.tables.format.layout import (
    SYMMETRIC,
    place_of,
    rank,
    row_of,
    symmetry_of,
)
from horsemill.morris.tables.format.rings import (
    FULL,
    INVERSE,
    SYMMETRY_COUNT,
    image,
)

CLAIM_LINES = 2048  # What a thread takes at a time: small enough to stay in its cache.
FLUSH_AT = 1024
SETS_A_ROUND = 64
_LINES_AHEAD = 16
_PLACES_AHEAD = 24


class Work(NamedTuple):
    """One thread's lists."""

    lines: Ints
    found: Ints
    owners: Ints
    offsets: Ints
    moves: Longs
    piece: Ints
    starts: Ints
    sets: Ints
    hits: Bytes  # for each column of a row; zeros between uses


def new_work(stride: int) -> Work:
    moves = FLUSH_AT + (SETS_A_ROUND + 1) * MOST_MOVES
    lines, found, owners, offsets, piece, starts, sets = (
        np.empty(size, np.int32)
        for size in (CLAIM_LINES, CLAIM_LINES * LANES, moves, moves, PIECE, MOST_BOX_ROWS + 1, PIECE)
    )
    return Work(
        lines, found, owners, offsets, np.empty(moves, np.int64), piece, starts, sets, empty_bytes(stride)
    )


@inline
def find_level(side: Side, first: int, level: int, work: Work, waiting: bool) -> int:
    """List the states at this level in a claim of lines, found by `side.waiting` or `side.soonest`."""
    levels = side.waiting if waiting else side.soonest
    due = 0
    for start in range(first, min(first + CLAIM_LINES, len(side.states) // LANES), LANES):
        bits = lanes.equal_bits(lanes.load(levels, start), level)
        while bits:
            put(work.lines, due, start + trailing_zeros(bits))
            bits, due = bits & bits - 1, due + 1
    for number in range(min(due, _LINES_AHEAD)):
        prefetch(side.states, at(work.lines, number) * LANES)
    count = 0
    for number in range(due):
        prefetch(side.states, at(work.lines, min(number + _LINES_AHEAD, due - 1)) * LANES)
        line = at(work.lines, number)
        bits = lanes.equal_bits(lanes.load(side.states, line * LANES), level)
        while bits:
            put(work.found, count, line * LANES + trailing_zeros(bits))
            bits, count = bits & bits - 1, count + 1
        put(
            levels,
            line,
            (loss_above(side.states, line, level) if waiting else soonest_above(side.states, line, level)),
        )
    return count


@inline
def stones_at(side: Side, offset: int) -> tuple[int, int]:
    row = np.int64(np.uint32(offset) // np.uint32(side.layout.stride))
    other = at(side.layout.others.rows, row)
    return deposit(at(side.layout.columns, offset - row * side.layout.stride), FULL ^ other), other


@inline
def _post_symmetric(side: Side, offset: int, own: Mailboxes, used: int) -> int:
    """A symmetric row holds a position more than once. Post each copy in the opposite table exactly once."""
    mover, other = stones_at(side, offset)
    place = place_of(side.layout.movers, mover)
    least, symmetries = image(mover, symmetry_of(place)), 1 << symmetry_of(place)
    if place & SYMMETRIC:
        for symmetry in range(SYMMETRY_COUNT):
            symmetries |= (image(mover, symmetry) == least) << symmetry
    while symmetries:
        symmetry, symmetries = trailing_zeros(symmetries), symmetries & symmetries - 1
        turned = image(other, symmetry)
        if symmetry_of(place_of(side.layout.others, turned)) == at(INVERSE, symmetry):
            used = post(own, row_of(place), turned, used)
    return used


@inline
def _post_found(side: Side, found: int, work: Work, own: Mailboxes, used: int) -> int:
    """Post the found positions as they stand once rows and columns change places.

    One loop prefetches for a later position and posts an earlier one, so that it computes while it waits.
    """
    layout = side.layout
    row_start = row_stop = free = other = 0
    for number in range(found + _PLACES_AHEAD if found else 0):
        if number < found:
            offset = at(work.found, number)
            if offset >= row_stop:
                row = offset // layout.stride
                row_start, row_stop = row * layout.stride, (row + 1) * layout.stride
                other = at(layout.others.rows, row)
                free, other = FULL ^ other, other | place_of(layout.others, other) & SYMMETRIC
            mover_rank = rank(layout.movers, deposit(at(layout.columns, offset - row_start), free))
            prefetch(layout.movers.places, mover_rank)
            put(work.offsets, number % FLUSH_AT, mover_rank)
            put(work.owners, number % FLUSH_AT, other)
        earlier = number - _PLACES_AHEAD
        if earlier >= 0:
            place = at(layout.movers.places, at(work.offsets, earlier % FLUSH_AT))
            owner = at(work.owners, earlier % FLUSH_AT)
            if (place | owner) & SYMMETRIC:
                used = _post_symmetric(side, at(work.found, earlier), own, used)
            else:
                used = post(own, row_of(place), image(owner, symmetry_of(place)), used)
    return used


@kernel
def collect(
    side: Side, level: int, work: Work, counter: Longs, room: int, boxes: Mailboxes, thread: int
) -> int:
    """Post positions of this level to the opposite rows that they notify, until `room` is used up.

    The unfilled chunk that each box may have does not count.
    """
    own, used, count = of_thread(boxes, thread), CHUNK, 0
    while used - CHUNK * len(own.ends) < room:
        first = claim(counter, CLAIM_LINES)
        if first * LANES >= len(side.states):
            break
        found = find_level(side, first, level, work, False)
        used, count = _post_found(side, found, work, own, used), count + found
    return count
