"""Retrograde analysis of a pair of moving subspaces, level by level.

The rows belong to the waiting side, so all predecessors of a position lie in one row of the opposite table.
Each level therefore collects its positions, sorts them by that row, and then lets one thread notify each row.
No two threads write the same byte, and the result does not depend on their number or order.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from horsemill.errors import SolverError
from horsemill.morris.kernels import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.tables.compiled import lanes
from horsemill.morris.tables.compiled.bits import claim, deposit, extract, prefetch
from horsemill.morris.tables.compiled.geometry import (
    EDGES,
    FULL,
    INVERSE,
    SYMMETRY_COUNT,
    Ints,
    Longs,
    closing_edges,
    closing_lines,
    edges_clear_of,
    image,
    list_flights,
    list_slides,
    mill_edges,
    mill_lines,
    slide_edges,
)
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.layout import (
    SYMMETRIC,
    offset_of,
    place_of,
    rank,
    row_of,
    symmetry_of,
)
from horsemill.morris.tables.compiled.states import MOST_MOVES, UNLOSABLE, Side, soonest_above
from horsemill.morris.tables.workers import Workers

_CLAIM_LINES = 2048  # What a thread takes at a time: small enough to stay in its cache.
_CLAIM_BYTES = 1 << 18
_BATCH_POSITIONS = 1 << 23
_PREFETCH_AHEAD = 12
_SETS_A_ROUND = 64
_USUAL_SLIDES = 12
_EDGE_BITS = len(EDGES)
_FLUSH_AT = 512  # Offsets are prefetched as they are listed, and used once there are this many.


class _Work(NamedTuple):
    """One thread's lists."""

    lines: Ints
    found: Ints
    owners: Ints
    offsets: Ints
    slides: Longs
    target_rows: Ints
    target_sets: Ints


def _new_work(capacity: int) -> _Work:
    moves = _FLUSH_AT + _SETS_A_ROUND * MOST_MOVES
    lines, found, owners, offsets, rows, sets = (
        np.empty(size, np.int32)
        for size in (_CLAIM_LINES, _CLAIM_LINES * LANES, moves, moves, capacity, capacity)
    )
    return _Work(lines, found, owners, offsets, np.empty(moves, np.int64), rows, sets)


@inline
def _find_level(side: Side, first: int, level: int, work: _Work, last_visit: bool) -> int:
    """List the offsets of the states at this level in a claim of lines."""
    due = 0
    for start in range(first, min(first + _CLAIM_LINES, len(side.states) // LANES), LANES):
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
def _stones_at(side: Side, offset: int) -> tuple[int, int]:
    row = np.int64(np.uint32(offset) // np.uint32(side.layout.stride))
    other = at(side.layout.others.rows, row)
    return deposit(at(side.layout.columns, offset - row * side.layout.stride), FULL ^ other), other


@inline
def _count_open(side: Side, opposite: Side, level: int, work: _Work, count: int) -> None:
    """Turn each listed successor that is not yet won into one more open move of its owner."""
    for number in range(count):
        state, owner = at(opposite.states, at(work.offsets, number)), at(work.owners, number)
        still_open = (state == UNLOSABLE) | (state & 1) | (state > level)
        before = at(side.states, owner)
        put(side.states, owner, (255 if before == level else before - 1) if still_open else before)


@kernel
def _confirm(side: Side, opposite: Side, level: int, work: _Work, counter: Longs) -> None:
    """Count the quiet moves of the positions that would be lost at this level by their captures alone."""
    while True:
        first = claim(counter, _CLAIM_LINES)
        if first * LANES >= len(side.states):
            break
        doubtful = 0
        for number in range(_find_level(side, first, level, work, False)):
            offset = at(work.found, number)
            mover, other = _stones_at(side, offset)
            put(work.found, doubtful, offset)
            takes = (
                closing_lines(mover, other) if side.flies else closing_edges(mover) & edges_clear_of(other)
            )
            doubtful += takes != 0
        count = 0
        for number in range(doubtful):
            offset = at(work.found, number)
            mover, other = _stones_at(side, offset)
            if side.flies:
                stop = list_flights(mover, FULL ^ mover ^ other, work.offsets, count)
            else:
                quiet = slide_edges(mover) & edges_clear_of(other) & ~closing_edges(mover)
                stop = list_slides(mover, quiet, work.offsets, count)
            for move in range(count, stop):
                moved = at(work.offsets, move)
                if not (side.flies and mill_lines(moved)):
                    successor = offset_of(opposite.layout, other, moved)
                    prefetch(opposite.states, successor)
                    put(work.offsets, count, successor)
                    put(work.owners, count, offset)
                    count += 1
            if count >= _FLUSH_AT:
                _count_open(side, opposite, level, work, count)
                count = 0
        _count_open(side, opposite, level, work, count)


@inline
def _list_symmetric(side: Side, mover: int, other: int, work: _Work, count: int) -> int:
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
def _list_targets(side: Side, start: int, length: int, work: _Work, count: int) -> int:
    """List where some of the found positions stand once rows and columns change places."""
    layout = side.layout
    for number in range(length):
        mover, other = _stones_at(side, at(work.found, start + number))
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
def _collect(side: Side, level: int, work: _Work, counter: Longs, room: int, ends: Ints, sets: Ints) -> int:
    """Gather positions of this level until there are `room`, sorted by the opposite row that they notify.

    The sets of row r end up in `sets[ends[r]:ends[r + 1]]`.
    """
    count = 0
    while count < room:
        first = claim(counter, _CLAIM_LINES)
        if first * LANES >= len(side.states):
            break
        found = _find_level(side, first, level, work, True)
        for start in range(0, found, _FLUSH_AT):
            count = _list_targets(side, start, min(_FLUSH_AT, found - start), work, count)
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
def _list_unslides(side: Side, row: int, sets: Ints, first: int, stop: int, work: _Work, count: int) -> int:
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
def _list_unflights(side: Side, row: int, sets: Ints, first: int, stop: int, work: _Work, count: int) -> int:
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
def _notify(
    side: Side, changes: Ints, level: int, ends: Ints, sets: Ints, work: _Work, counter: Longs
) -> None:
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
                for first in range(base + at(ends, bound), last, _SETS_A_ROUND):
                    stop = min(first + _SETS_A_ROUND, last)
                    if side.flies:
                        count = _list_unflights(side, row, sets, first, stop, work, count)
                    else:
                        count = _list_unslides(side, row, sets, first, stop, work, count)
                    if count >= _FLUSH_AT:
                        _apply(side, changes, level, work.offsets, count)
                        count = 0
    _apply(side, changes, level, work.offsets, count)


def _changes(level: int, least_count: int) -> Ints:
    """For each state of a predecessor: its new state, and above that a bit if this settles it."""
    states = np.arange(256, dtype=np.int32)
    if level % 2:
        settled = (states == UNLOSABLE) | (states > level + 1)
    else:
        settled = states == 255
        states += states >= least_count
    return np.where(settled, 1 << 8 | level + 1, states).astype(np.int32)


class Retrograde:
    """Settles two sides that lead to each other, or one that leads to itself."""

    def __init__(self, sides: list[Side], workers: Workers) -> None:
        self._sides, self._workers = sides, workers
        # Small enough to bound memory; each further batch of a level passes over the opposite table again.
        self._room = min(_BATCH_POSITIONS, max(len(side.states) for side in sides) // 8) // workers.count + 1
        # The last claim overshoots, by more than its size where rows are symmetric. Unused pages cost nothing.
        capacity = self._room + SYMMETRY_COUNT * _CLAIM_LINES * LANES
        self._work = [_new_work(capacity) for _ in range(workers.count)]
        self._sets = np.empty((workers.count, capacity), np.int32)

    def run(self, report: Callable[[float], None]) -> None:
        """`report` is told the share of the positions that are settled."""
        total, settled = sum(len(side.states) for side in self._sides), 0
        while due := [
            (int(side.soonest.min()), side) for side in self._sides if side.soonest.min() < side.least_count
        ]:
            level = min(level for level, _ in due)
            if level + 2 >= min(side.least_count for side in self._sides):
                raise SolverError(f"a win of more than {level} plies does not fit the tables")
            pairs = [(side, self._opposite(side)) for soonest, side in due if soonest == level]
            if level % 2:
                for side, opposite in pairs:
                    self._confirm(side, opposite, level)
            for side, opposite in pairs:
                settled += self._spread(side, opposite, level)
            report(settled / total)

    def _opposite(self, side: Side) -> Side:
        return self._sides[-1] if side is self._sides[0] else self._sides[0]

    def _on_threads(self, job: Callable[[int], int | None]) -> int:
        return sum(result or 0 for result in self._workers.map(job, range(self._workers.count)))

    def _confirm(self, side: Side, opposite: Side, level: int) -> None:
        counter = np.zeros(1, np.int64)
        self._on_threads(lambda thread: _confirm(side, opposite, level, self._work[thread], counter))

    def _spread(self, side: Side, opposite: Side, level: int) -> int:
        lines_done, rows_done = np.zeros(1, np.int64), np.zeros(1, np.int64)
        ends = np.empty((self._workers.count, len(opposite.layout.others.rows) + 1), np.int32)
        changes = _changes(level, opposite.least_count)

        def collect(thread: int) -> int:
            return _collect(
                side, level, self._work[thread], lines_done, self._room, ends[thread], self._sets[thread]
            )

        def notify(thread: int) -> None:
            _notify(opposite, changes, level, ends, self._sets, self._work[thread], rows_done)

        settled = 0
        while lines_done[0] * LANES < len(side.states):
            settled += self._on_threads(collect)
            rows_done[0] = 0
            self._on_threads(notify)
        return settled
