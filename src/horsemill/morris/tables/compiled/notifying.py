"""Passing the news of settled positions to their predecessors."""

import numpy as np

from horsemill.morris.kernels import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.tables.compiled.bits import claim, extract, prefetch
from horsemill.morris.tables.compiled.frontier import (
    FLUSH_AT,
    SETS_A_ROUND,
    Work,
)
from horsemill.morris.tables.compiled.geometry import (
    EDGES,
    FULL,
    Ints,
    Longs,
    edges_clear_of,
    list_flights,
    mill_edges,
    mill_lines,
    slide_edges,
)
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.layout import (
    rank,
)
from horsemill.morris.tables.compiled.states import UNLOSABLE, Side

_CLAIM_BYTES = 1 << 18
_USUAL_SLIDES = 12
_EDGE_BITS = len(EDGES)


@inline
def _apply(side: Side, changes: Ints, level: int, offsets: Ints, count: int) -> None:
    settled = 0
    for number in range(count):
        offset = at(offsets, number)
        change = at(changes, at(side.states, offset))
        put(side.states, offset, change)
        put(offsets, settled, offset)
        settled += change >> 8
    for number in range(settled):
        line = at(offsets, number) // LANES
        put(side.soonest, line, min(at(side.soonest, line), level + 1))


@inline
def _list_unslides(side: Side, row: int, sets: Ints, first: int, stop: int, work: Work, count: int) -> int:
    """Append the offsets of the predecessors, in a row, of some positions whose last move was a slide."""
    other, start = at(side.layout.others.rows, row), row * side.layout.stride
    clear, listed = edges_clear_of(other), 0
    for number in range(first, stop):
        moved = at(sets, number)
        edges = slide_edges(moved) & clear & ~mill_edges(moved)
        # A slide is the stones above their edges, of which the lowest counts. Writing more slides than
        # there are costs less than the mispredicted end of a loop.
        slide = moved << _EDGE_BITS | edges
        for slot in range(_USUAL_SLIDES):
            put(work.slides, listed + slot, slide)
            slide &= slide - 1
        for slot in range(_USUAL_SLIDES, popcount(edges)):
            put(work.slides, listed + slot, slide)
            slide &= slide - 1
        listed += popcount(edges)
    for number in range(listed):
        slide = at(work.slides, number)
        before = slide >> _EDGE_BITS ^ at(EDGES, trailing_zeros(slide))
        offset = start + rank(side.layout.movers, extract(before, FULL ^ other))
        prefetch(side.states, offset)
        put(work.offsets, count + number, offset)
    return count + listed


@inline
def _list_unflights(side: Side, row: int, sets: Ints, first: int, stop: int, work: Work, count: int) -> int:
    free, start = FULL ^ at(side.layout.others.rows, row), count
    for number in range(first, stop):
        if not mill_lines(at(sets, number)):
            moved = extract(at(sets, number), free)
            count = list_flights(moved, extract(free, free) ^ moved, work.offsets, count)
    for number in range(start, count):
        put(
            work.offsets,
            number,
            row * side.layout.stride + rank(side.layout.movers, at(work.offsets, number)),
        )
    return count


@kernel
def notify(side: Side, changes: Ints, level: int, ends: Ints, sets: Ints, work: Work, counter: Longs) -> None:
    """Apply `changes` to every predecessor, by a quiet move, of the positions that the threads collected."""
    count, rows = 0, len(side.layout.others.rows)
    rows_a_claim = _CLAIM_BYTES // side.layout.stride + 1
    while True:
        first_row = claim(counter, rows_a_claim)
        if first_row >= rows:
            break
        for row in range(first_row, min(first_row + rows_a_claim, rows)):
            for thread in range(ends.shape[0]):
                bound, base = thread * ends.shape[1] + row, thread * sets.shape[1]
                last = base + at(ends, bound + 1)
                for first in range(base + at(ends, bound), last, SETS_A_ROUND):
                    stop = min(first + SETS_A_ROUND, last)
                    if side.flies:
                        count = _list_unflights(side, row, sets, first, stop, work, count)
                    else:
                        count = _list_unslides(side, row, sets, first, stop, work, count)
                    if count >= FLUSH_AT:
                        _apply(side, changes, level, work.offsets, count)
                        count = 0
    _apply(side, changes, level, work.offsets, count)


def state_changes(level: int, least_count: int) -> Ints:
    """For each state of a predecessor: its new state, and above that a bit if this settles it."""
    states = np.arange(256, dtype=np.int32)
    if level % 2:
        settled = (states == UNLOSABLE) | (states > level + 1)
    else:
        settled = states == 255
        states += states >= least_count
    return np.where(settled, 1 << 8 | level + 1, states).astype(np.int32)
