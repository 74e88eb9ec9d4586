"""Finding the positions of some rows in the table with the sides swapped, a block of columns at a time.

Every symmetry keeps the low and the high half of a set apart. A band is the rows that share their high half,
and a block is the columns that do. For each low half of the mover, all of a band's positions in a block then
lie in one short run of bytes in the other table, which is worked out and fetched once.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from horsemill.morris.kernels import at, inline, kernel, popcount, put
from horsemill.morris.tables.compiled.bits import deposit, extract, prefetch
from horsemill.morris.tables.compiled.geometry import FULL, SYMMETRY_COUNT, Bytes, Ints, Longs, image
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.layout import (
    HALF,
    HALF_MASK,
    MILLS_SHIFT,
    SYMMETRIC,
    Classes,
    Layout,
    classes_of,
    low_rank,
    rank,
    row_of,
    symmetry_of,
)

_TASK_ROWS = 512
_TASK_BYTES = 1 << 24

# The parts of a run: its row's free points in the low half, the symmetry, a bit for each of the mover's
# stones in order that says whether it stands in a mill, and its offset.
RUN_MILLS_SHIFT = 16
_OFFSET_SHIFT = 32

MOST_RUNS = comb(HALF, HALF // 2)


class Crossing(NamedTuple):
    """One task: some rows with equally many stones in their low halves, band after band."""

    rows: Ints
    sets: Ints
    images: Ints  # of each row's low half
    runs: Longs  # of the band and block in hand, by the rank of the mover's low half


def crossing_tasks(classes: Classes, row_bytes: int) -> list[Ints]:
    """All rows, in tasks that can afford so many bytes for each. The long ones come first."""
    most = LANES * min(max(1, _TASK_BYTES // (row_bytes * LANES)), _TASK_ROWS // LANES)
    tasks = [
        rows[first : first + most]
        for rows in _by_low_stones(classes.stones)
        for first in range(0, len(rows), most)
    ]
    return sorted(tasks, key=len, reverse=True)


@cache
def _by_low_stones(stones: int) -> list[Ints]:
    sets = classes_of(stones).rows
    order = np.argsort(sets).astype(np.int32)
    low_stones = np.bitwise_count(sets[order] & HALF_MASK)
    return [order[low_stones == count] for count in range(stones + 1)]


def new_crossing(classes: Classes, rows: Ints) -> Crossing:
    crossing = Crossing(
        rows,
        classes.rows[rows],
        np.empty(len(rows) * SYMMETRY_COUNT, np.int32),
        np.empty(MOST_RUNS, np.int64),
    )
    _fill_images(crossing)
    return crossing


@kernel
def _fill_images(crossing: Crossing) -> None:
    for number in range(len(crossing.images)):
        low = at(crossing.sets, number // SYMMETRY_COUNT) & HALF_MASK
        put(crossing.images, number, image(low, number % SYMMETRY_COUNT))


@inline
def _half_count(points: int, stones: int) -> int:
    """How many sets of so many stones there are on the first points of a half."""
    return low_rank((1 << stones) - 1 << points - stones) + 1


@inline
def block_end(crossing: Crossing, columns: Ints, first: int) -> int:
    low_points = HALF - popcount(at(crossing.sets, 0) & HALF_MASK)
    return first + _half_count(low_points, popcount(at(columns, first) & (1 << low_points) - 1))


@inline
def band_end(crossing: Crossing, first: int) -> int:
    stop = first + 1
    while stop < len(crossing.sets) and at(crossing.sets, stop) >> HALF == at(crossing.sets, first) >> HALF:
        stop += 1
    return stop


@inline
def find_runs(
    crossing: Crossing, after: Layout, member: int, column: int, one: Bytes, another: Bytes
) -> None:
    """Fill in the runs for the band of a member and the block of a column. Fetch them from two arrays."""
    other = at(crossing.sets, member)
    mover = deposit(column, FULL ^ other)
    own_lows, other_lows = popcount(mover & HALF_MASK), popcount(other & HALF_MASK)
    first_rank = at(after.others.high_ranks, mover >> HALF)
    length = _half_count(HALF - own_lows, other_lows)
    for number in range(_half_count(HALF, own_lows)):
        place = at(after.others.places, first_rank + number)
        row, symmetry = row_of(place), symmetry_of(place)
        free = FULL ^ at(after.others.rows, row)
        first_of_run = extract(image(other & ~HALF_MASK, symmetry), free) | (1 << other_lows) - 1
        offset = row * after.stride + rank(after.movers, first_of_run)
        for line in range(offset & -LANES, offset + length, LANES):
            prefetch(one, min(line, len(one)))
            prefetch(another, min(line, len(another)))
        mills = (place & SYMMETRIC - 1) >> MILLS_SHIFT
        put(
            crossing.runs,
            number,
            free & HALF_MASK | symmetry << HALF | mills << RUN_MILLS_SHIFT | offset << _OFFSET_SHIFT,
        )


@inline
def run_of(crossing: Crossing, low_free: int, column: int) -> int:
    return int(at(crossing.runs, low_rank(deposit(column, low_free))))


@inline
def offset_in_run(crossing: Crossing, member: int, run: int) -> int:
    turned = at(crossing.images, member * SYMMETRY_COUNT + (run >> HALF & SYMMETRY_COUNT - 1))
    return (run >> _OFFSET_SHIFT) + low_rank(extract(turned, run))


@kernel
def cross_rows(
    layout: Layout, after: Layout, crossing: Crossing, source: Bytes, out: Bytes, rows: Ints
) -> None:
    """Fill some rows of `out` with what `source` says once the mover stands there and the other side moves.

    `source` may stop after the rows with a mill. What a set without one gets is then undefined.
    """
    first, last = 0, len(source) - 1
    while first < len(layout.columns):
        end, stop = block_end(crossing, layout.columns, first), 0
        for member in range(len(rows)):
            if member == stop:
                stop = band_end(crossing, member)
                find_runs(crossing, after, member, at(layout.columns, first), source, source[:0])
            low_free, start = HALF_MASK & ~at(crossing.sets, member), at(rows, member) * layout.stride
            for ahead in range(start + first, start + end, LANES):
                prefetch(out, ahead + end - first + LANES)
            for column in range(first, end):
                offset = offset_in_run(
                    crossing, member, run_of(crossing, low_free, at(layout.columns, column))
                )
                put(out, start + column, at(source, min(offset, last)))
        first = end
