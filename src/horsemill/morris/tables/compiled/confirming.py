"""Counting, at last, the quiet moves of the positions that their captures would lose at the next level."""

from horsemill.morris.jit.primitives import at, inline, kernel, put
from horsemill.morris.tables.compiled.bits import claim, prefetch
from horsemill.morris.tables.compiled.frontier import CLAIM_LINES, FLUSH_AT, Work, find_level, stones_at
from horsemill.morris.tables.compiled.geometry import (
    FULL,
    Longs,
    closing_edges,
    edges_clear_of,
    list_flights,
    list_slides,
    mill_lines,
    slide_edges,
)
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.layout import offset_of, rank
from horsemill.morris.tables.compiled.states import UNLOSABLE, Side


@inline
def _list_quiet_moves(side: Side, offset: int, work: Work, count: int) -> int:
    """Append the mover's stones after each quiet move, and beside them the offset above the other's."""
    mover, other = stones_at(side, offset)
    if side.flies:
        stop = list_flights(mover, FULL ^ mover ^ other, work.offsets, count)
    else:
        stop = list_slides(
            mover,
            slide_edges(mover) & edges_clear_of(other) & ~closing_edges(mover),
            work.edges_listed,
            work.offsets,
            count,
        )
    for move in range(count, stop):
        moved = at(work.offsets, move)
        prefetch(side.layout.movers.places, rank(side.layout.movers, moved))
        put(work.offsets, count, moved)
        put(work.moves, count, offset << 32 | other)
        count += not (side.flies and mill_lines(moved) != 0)
    return count


@inline
def _count_open(side: Side, opposite: Side, level: int, work: Work, count: int) -> None:
    """Each listed move that does not lead to a win below this level is one more open move of its position."""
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


@kernel
def confirm(side: Side, opposite: Side, level: int, work: Work, counter: Longs) -> None:
    """Comes before `level` is spread, so that no position has yet run out of moves at `level | 1`."""
    while True:
        first = claim(counter, CLAIM_LINES)
        if first * LANES >= len(side.states):
            break
        count = 0
        for number in range(find_level(side, first, level | 1, work, True)):
            count = _list_quiet_moves(side, at(work.found, number), work, count)
            if count >= FLUSH_AT:
                _count_open(side, opposite, level, work, count)
                count = 0
        _count_open(side, opposite, level, work, count)
