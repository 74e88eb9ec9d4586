"""Counting, at last, the quiet moves of the positions that their exits would lose at the next level."""

from horsemill.morris.jit.arrays import Longs
from horsemill.morris.jit.bits import claim, prefetch
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.jit.primitives import at, inline, kernel, put
from horsemill.morris.tables.build.retrograde.frontier import (
    CLAIM_LINES,
    FLUSH_AT,
    Work,
    find_level,
    stones_at,
)
from horsemill.morris.tables.build.retrograde.states import BLOCKED, UNLOSABLE, Side
from horsemill.morris.tables.format.geometry import (
    edges_clear_of,
    list_flights,
    list_slides,
    mill_lines,
    slide_edges,
)
from horsemill.morris.tables.format.layout import (
    offset_of,
    rank,
)
from horsemill.morris.tables.format.rings import FULL


@inline
def _list_quiet_moves(side: Side, offset: int, work: Work, count: int) -> int:
    """Append the mover's stones after each quiet move, and beside them the offset above the other's."""
    geometry, (mover, other) = side.geometry, stones_at(side, offset)
    if side.flies:
        stop = list_flights(mover, FULL ^ mover ^ other, work.offsets, count)
    else:
        edges = slide_edges(geometry, mover) & edges_clear_of(geometry, other)
        stop = list_slides(geometry, mover, edges, work.offsets, count)
    standing = mill_lines(geometry, mover)
    for move in range(count, stop):
        moved = at(work.offsets, move)
        put(work.offsets, count, moved)
        put(work.moves, count, offset << 32 | other)
        count += mill_lines(geometry, moved) & ~standing == 0
    return count


@inline
def _count_open(side: Side, opposite: Side, level: int, work: Work, count: int) -> None:
    """Each listed move that does not lead to a win below this level is one more open move of its position."""
    for number in range(count):
        prefetch(side.layout.movers.places, rank(side.layout.movers, at(work.offsets, number)))
    for number in range(count):
        successor = offset_of(opposite.layout, at(work.moves, number) & FULL, at(work.offsets, number))
        prefetch(opposite.states, successor)
        put(work.offsets, number, successor)
    for number in range(count):
        state = at(opposite.states, at(work.offsets, number))
        if state == UNLOSABLE or state & 1 or state >= level:
            offset = at(work.moves, number) >> 32
            before = at(side.states, offset)
            put(side.states, offset, 255 if before == level | 1 else before - 1)


@inline
def _count_all(side: Side, offset: int, work: Work) -> None:
    """No win lies below the lowest, so there is nothing to look up."""
    count = _list_quiet_moves(side, offset, work, 0)
    if count:
        put(side.states, offset, 256 - count)


@kernel
def confirm(side: Side, opposite: Side, level: int, work: Work, counter: Longs) -> None:
    """Comes before `level` is spread, so that no position has yet run out of moves at `level | 1`."""
    while True:
        first = claim(counter, CLAIM_LINES)
        if first * LANES >= len(side.states):
            break
        count = 0
        for number in range(find_level(side, first, level | 1, work, True)):
            if level == BLOCKED + 1:
                _count_all(side, at(work.found, number), work)
                continue
            count = _list_quiet_moves(side, at(work.found, number), work, count)
            if count >= FLUSH_AT:
                _count_open(side, opposite, level, work, count)
                count = 0
        _count_open(side, opposite, level, work, count)
