"""Retrograde analysis of a pair of moving subspaces, level by level.

The rows belong to the waiting side, so all predecessors of a position lie in one row of the opposite table.
Each level therefore collects its positions, sorts them by that row, and then lets one thread notify each row.
No two threads write the same byte, and the result does not depend on their number or order.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from horsemill.errors import SolverError
from horsemill.morris.kernels import at, inline, kernel, put, trailing_zeros
from horsemill.morris.tables.compiled import lanes
from horsemill.morris.tables.compiled.bits import claim, deposit, extract, prefetch
from horsemill.morris.tables.compiled.geometry import (
    EDGES,
    FULL,
    INVERSE,
    SYMMETRY_COUNT,
    Ints,
    Longs,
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
from horsemill.morris.tables.compiled.states import MOST_MOVES, NEVER, UNLOSABLE, Side, soonest_above
from horsemill.morris.tables.workers import Workers

_CLAIM_LINES = 2048  # What a thread takes at a time: small enough to stay in its cache.
_CLAIM_BYTES = 1 << 18
_BATCH_POSITIONS = 1 << 23
_PREFETCH_AHEAD = 12
_FLUSH_AT = 512  # Offsets are prefetched as they are listed, and used once there are this many.


class _Work(NamedTuple):
    """One thread's lists."""

    lines: Ints
    found: Ints
    owners: Ints
    offsets: Ints
    target_rows: Ints
    target_sets: Ints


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
            takes = at(side.closing, rank(side.layout.movers, mover)) & edges_clear_of(other)
            doubtful += side.flies | (takes != 0)
        count = 0
        for number in range(doubtful):
            offset = at(work.found, number)
            mover, other = _stones_at(side, offset)
            if side.flies:
                stop = list_flights(mover, FULL ^ mover ^ other, work.offsets, count)
            else:
                quiet = (
                    slide_edges(mover)
                    & edges_clear_of(other)
                    & ~at(side.closing, rank(side.layout.movers, mover))
                )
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
        for number in range(_find_level(side, first, level, work, True)):
            mover, other = _stones_at(side, at(work.found, number))
            place = place_of(side.layout.movers, mover)
            if (place | place_of(side.layout.others, other)) & SYMMETRIC:
                count = _list_symmetric(side, mover, other, work, count)
            else:
                put(work.target_rows, count, row_of(place))
                put(work.target_sets, count, image(other, symmetry_of(place)))
                count += 1
    for row in range(len(ends)):
        put(ends, row, 0)
    for number in range(count):
        row = at(work.target_rows, number)
        put(ends, row, at(ends, row) + 1)
    for row in range(1, len(ends)):
        put(ends, row, at(ends, row) + at(ends, row - 1))
    for number in range(count):
        row = at(work.target_rows, number)
        put(ends, row, at(ends, row) - 1)
        put(sets, at(ends, row), at(work.target_sets, number))
    return count


@inline
def _apply(side: Side, changes: Ints, offsets: Ints, count: int) -> None:
    for number in range(count):
        offset = at(offsets, number)
        change = at(changes, at(side.states, offset))
        put(side.states, offset, change)
        put(side.soonest, offset >> 6, min(at(side.soonest, offset >> 6), change >> 8))


@kernel
def _notify(side: Side, changes: Ints, ends: Ints, sets: Ints, offsets: Ints, counter: Longs) -> None:
    """Apply `changes` to every predecessor, by a quiet move, of the positions that the threads collected."""
    layout, count = side.layout, 0
    rows, rows_a_claim = len(layout.others.rows), _CLAIM_BYTES // layout.stride + 1
    while True:
        first = claim(counter, rows_a_claim)
        if first >= rows:
            break
        for row in range(first, min(first + rows_a_claim, rows)):
            other = at(layout.others.rows, row)
            free, clear, start = FULL ^ other, edges_clear_of(other), row * layout.stride
            for thread in range(ends.shape[0]):
                bound, base = thread * ends.shape[1] + row, thread * sets.shape[1]
                for number in range(base + at(ends, bound), base + at(ends, bound + 1)):
                    moved = at(sets, number)
                    if not side.flies:
                        edges = slide_edges(moved) & clear & ~mill_edges(moved)
                        while edges:
                            before = moved ^ at(EDGES, trailing_zeros(edges))
                            offset = start + rank(layout.movers, extract(before, free))
                            prefetch(side.states, offset)
                            put(offsets, count, offset)
                            edges, count = edges & edges - 1, count + 1
                    elif not mill_lines(moved):
                        stop = list_flights(moved, free ^ moved, offsets, count)
                        for move in range(count, stop):
                            put(offsets, move, start + rank(layout.movers, extract(at(offsets, move), free)))
                        count = stop
                    if count >= _FLUSH_AT:
                        _apply(side, changes, offsets, count)
                        count = 0
    _apply(side, changes, offsets, count)


def _changes(level: int, least_count: int) -> Ints:
    """For each state of a predecessor: its new state, and above that the level at which this makes it due."""
    states = np.arange(256, dtype=np.int32)
    if level % 2:
        settled = (states == UNLOSABLE) | (states > level + 1)
    else:
        settled = states == 255
        states += states >= least_count
    return np.where(settled, (level + 1) << 8 | level + 1, NEVER << 8 | states).astype(np.int32)


class Retrograde:
    """Settles two sides that lead to each other, or one that leads to itself."""

    def __init__(self, sides: list[Side], workers: Workers) -> None:
        self._sides, self._workers = sides, workers
        claimed = _CLAIM_LINES * LANES
        # Small enough to bound memory; each further batch of a level passes over the opposite table again.
        self._room = min(_BATCH_POSITIONS, max(len(side.states) for side in sides) // 8) // workers.count + 1
        # The last claim may overshoot, by more than its size where rows are symmetric. Untouched pages are free.
        capacity = self._room + SYMMETRY_COUNT * claimed
        listed = _FLUSH_AT + MOST_MOVES
        sizes = (_CLAIM_LINES, claimed, listed, listed, capacity, capacity)
        self._work = [_Work(*(np.empty(size, np.int32) for size in sizes)) for _ in range(workers.count)]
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
            _notify(opposite, changes, ends, self._sets, self._work[thread].offsets, rows_done)

        settled = 0
        while lines_done[0] * LANES < len(side.states):
            settled += self._on_threads(collect)
            rows_done[0] = 0
            self._on_threads(notify)
        return settled
