"""Passing the news of settled positions to their predecessors.

`level` is the one that a predecessor gets if the news settles it: even after a loss, odd after a win.
"""

import numpy as np

from horsemill.morris.jit import lanes
from horsemill.morris.jit.arrays import Bytes, Ints, Longs
from horsemill.morris.jit.bits import claim, prefetch
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.jit.primitives import at, inline, kernel, put
from horsemill.morris.tables.build.retrograde.frontier import (
    FLUSH_AT,
    SETS_A_ROUND,
    Work,
)
from horsemill.morris.tables.build.retrograde.mailboxes import (
    Mailboxes,
    take_piece,
)
from horsemill.morris.tables.build.retrograde.states import (
    NEVER,
    UNLOSABLE,
    Side,
)
from horsemill.morris.tables.format.geometry import (
    edges_clear_of,
    list_flights,
    list_slides,
    mill_lines,
    unslide_edges,
)
from horsemill.morris.tables.format.layout import (
    halves_of,
    rank_among,
)
from horsemill.morris.tables.format.rings import (
    FULL,
)

# From one settled position for so many bytes of a row, a pass over the whole row is the quicker way.
_DENSE_SLIDING, _DENSE_FLYING = 128, 1024
_AHEAD = 128  # A state is prefetched so many predecessors before it is changed.


@inline
def _list_predecessors(
    side: Side, other: int, first: int, stop: int, work: Work, count: int, ahead: int, step: int
) -> int:
    """Append the mover's stones before each quiet move that leads to some of the sets.

    On the way, prefetch the states from `ahead` on, `step` bytes for each set.
    """
    if side.flies:
        for number in range(first, stop):
            moved = at(work.sets, number)
            if not mill_lines(side.geometry, moved):
                count = list_flights(moved, FULL ^ other ^ moved, work.offsets, count)
    else:
        clear = edges_clear_of(side.geometry, other)
        for number in range(first, stop):
            prefetch(side.states, ahead + number * step)
            moved = at(work.sets, number)
            count = list_slides(
                side.geometry, moved, unslide_edges(side.geometry, moved, clear), work.offsets, count
            )
    return count


@inline
def _apply_hits(side: Side, level: int, start: int, hits: Bytes) -> None:
    """What `state_changes` says, done as often as each state of a row was hit."""
    zero, settled = lanes.splat(0), lanes.splat(level)
    for column in range(0, side.layout.stride, LANES):
        states, hit = lanes.load(side.states, start + column), lanes.load(hits, column)
        if level % 2 == 0:
            won = lanes.where_greater(
                lanes.subtract(states, lanes.splat(1)), lanes.splat(level - 1), settled, states
            )
            states = lanes.where_greater(hit, zero, won, states)
        else:
            left = lanes.add(states, hit)
            counted = lanes.where_greater(left, zero, left, settled)
            states = lanes.where_greater(states, lanes.splat(side.least_count - 1), counted, states)
        lanes.store(side.states, start + column, states)
        lanes.store(hits, column, zero)
        line, due = (start + column) >> 6, lanes.equal_bits(states, level)
        put(side.soonest, line, min(at(side.soonest, line), level if due else NEVER))


@inline
def _notify_densely(side: Side, level: int, row: int, sets: tuple[int, int], work: Work, spare: int) -> None:
    """Tally the predecessors, then pass over the whole row. `work.offsets` is free from `spare` on."""
    other, start = at(side.layout.others.rows, row), row * side.layout.stride
    low, high = halves_of(FULL ^ other)
    step = side.layout.stride // (sets[1] - sets[0]) + 1
    for first in range(sets[0], sets[1], SETS_A_ROUND):
        stop = min(first + SETS_A_ROUND, sets[1])
        for number in range(
            spare, _list_predecessors(side, other, first, stop, work, spare, start - sets[0] * step, step)
        ):
            column = rank_among(side.layout.movers, at(work.offsets, number), low, high)
            put(work.hits, column, at(work.hits, column) + 1)
    _apply_hits(side, level, start, work.hits)


@inline
def _locate(side: Side, start: int, low: int, high: int, work: Work, number: int) -> None:
    offset = start + rank_among(side.layout.movers, at(work.offsets, number), low, high)
    prefetch(side.states, offset)
    put(work.offsets, number, offset)


@inline
def _change(side: Side, changes: Ints, work: Work, number: int, settled: int) -> int:
    offset = at(work.offsets, number)
    change = at(changes, at(side.states, offset))
    put(side.states, offset, change)
    put(work.owners, settled, offset)
    return int(settled + (change >> 8))


@inline
def _mark_lines(side: Side, level: int, work: Work, settled: int) -> None:
    for number in range(settled):
        line = at(work.owners, number) // LANES
        put(side.soonest, line, min(at(side.soonest, line), level))


@inline
def _notify_sparsely(
    side: Side,
    changes: Ints,
    level: int,
    row: int,
    sets: tuple[int, int],
    work: Work,
    count: int,
    settled: int,
) -> tuple[int, int]:
    """Of the `count` listed offsets, the last `_AHEAD` are still to be changed."""
    other, start = at(side.layout.others.rows, row), row * side.layout.stride
    low, high = halves_of(FULL ^ other)
    for first in range(sets[0], sets[1], SETS_A_ROUND):
        listed = _list_predecessors(
            side, other, first, min(first + SETS_A_ROUND, sets[1]), work, count, start, 0
        )
        for number in range(count, min(listed, _AHEAD)):
            _locate(side, start, low, high, work, number)
        for number in range(max(count, _AHEAD), listed):
            _locate(side, start, low, high, work, number)
            settled = _change(side, changes, work, number - _AHEAD, settled)
        count = listed
        if count >= FLUSH_AT:
            _mark_lines(side, level, work, settled)
            for number in range(_AHEAD):
                put(work.offsets, number, at(work.offsets, count - _AHEAD + number))
            count, settled = _AHEAD, 0
    return count, settled


@kernel
def notify(side: Side, changes: Ints, level: int, boxes: Mailboxes, work: Work, counter: Longs) -> None:
    """Apply `changes` to every predecessor, by a quiet move, of the positions in the boxes."""
    count = settled = 0
    dense = side.layout.stride // (_DENSE_FLYING if side.flies else _DENSE_SLIDING)
    while True:
        box = claim(counter, 1)
        if box >= boxes.ends.shape[1]:
            break
        while take_piece(boxes, box, work.piece, work.starts, work.sets):
            for number in range(1 << boxes.row_bits):
                row, sets = (
                    (box << boxes.row_bits) + number,
                    (at(work.starts, number), at(work.starts, number + 1)),
                )
                if sets[1] - sets[0] > dense:
                    _notify_densely(side, level, row, sets, work, count)
                elif sets[1] > sets[0]:
                    count, settled = _notify_sparsely(side, changes, level, row, sets, work, count, settled)
    for number in range(max(0, count - _AHEAD), count):
        settled = _change(side, changes, work, number, settled)
    _mark_lines(side, level, work, settled)


def state_changes(level: int, least_count: int) -> Ints:
    """For each state of a predecessor: its new state, and above that a bit if this settles it."""
    states = np.arange(256, dtype=np.int32)
    if level % 2 == 0:
        settled = (states == UNLOSABLE) | (states > level)
    else:
        settled = states == 255
        states += states >= least_count
    return np.where(settled, 1 << 8 | level, states).astype(np.int32)
