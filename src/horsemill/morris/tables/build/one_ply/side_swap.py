"""Finding the positions of some rows in the table with the sides swapped, a block of columns at a time.

Every symmetry keeps the low and the high half of a set apart. A band is the rows that share their high half,
and a block is the columns that do. For each low half of the mover, all of a band's positions in a block then
lie in one short run of bytes in the other table, which is worked out and copied once.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.jit import lanes
from horsemill.morris.jit.arrays import Bytes, Ints, Longs
from horsemill.morris.jit.bits import deposit, extract, lesser, prefetch
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.jit.primitives import at, inline, kernel, popcount, put
from horsemill.morris.rules.board import Board
from horsemill.morris.tables.format.layout import (
    HALF,
    HALF_MASK,
    Classes,
    Layout,
    classes_of,
    low_rank,
    rank,
    row_of,
    symmetry_of,
)
from horsemill.morris.tables.format.rings import (
    FULL,
    SYMMETRY_COUNT,
    image,
)
from horsemill.morris.tables.format.subspace import Subspace

_TASK_ROWS = 1024
_TASK_BYTES = 1 << 24

# The parts of a run: its row's free points in the low half, the symmetry, a bit for each of the mover's
# stones in order that says whether it stands in a mill, and its offset.
RUN_MILLS_SHIFT = 16
_OFFSET_SHIFT = 32

MOST_RUNS = comb(HALF, HALF // 2)
_MOST_CODES = comb(HALF, HALF // 3) * comb(HALF - HALF // 3, HALF // 3)
_RUNS_AHEAD = 20


class Swap(NamedTuple):
    """One task: some rows with equally many stones in their low halves, band after band."""

    rows: Ints
    sets: Ints
    images: Ints  # of each row's low half
    runs: Longs  # of the band and block in hand, by the rank of the mover's low half
    codes: NDArray[np.uint16]  # what those runs hold


def swap_tasks(subspace: Subspace) -> list[Ints]:
    """All rows, in tasks that can afford a copy of their bytes. The long ones come first."""
    most = LANES * min(max(1, _TASK_BYTES // (subspace.stride * LANES)), _TASK_ROWS // LANES)
    tasks = [
        rows[first : first + most]
        for rows in _by_low_stones(subspace.board, subspace.other)
        for first in range(0, len(rows), most)
    ]
    return sorted(tasks, key=len, reverse=True)


@cache
def _by_low_stones(board: Board, stones: int) -> list[Ints]:
    sets = classes_of(board, stones).rows
    order = np.argsort(sets).astype(np.int32)
    low_stones = np.bitwise_count(sets[order] & HALF_MASK)
    return [order[low_stones == count] for count in range(stones + 1)]


def new_swap(classes: Classes, rows: Ints) -> Swap:
    swap = Swap(
        rows,
        classes.rows[rows],
        np.empty(len(rows) * SYMMETRY_COUNT, np.int32),
        np.empty(MOST_RUNS, np.int64),
        np.empty(_MOST_CODES + LANES, np.uint16),
    )
    _fill_images(swap)
    return swap


@kernel
def _fill_images(swap: Swap) -> None:
    for number in range(len(swap.images)):
        low = at(swap.sets, number // SYMMETRY_COUNT) & HALF_MASK
        put(swap.images, number, image(low, number % SYMMETRY_COUNT))


@inline
def _half_count(points: int, stones: int) -> int:
    """How many sets of so many stones there are on the first points of a half."""
    return low_rank((1 << stones) - 1 << points - stones) + 1


@inline
def block_end(swap: Swap, columns: Ints, first: int) -> int:
    low_points = HALF - popcount(at(swap.sets, 0) & HALF_MASK)
    return first + _half_count(low_points, popcount(at(columns, first) & (1 << low_points) - 1))


@inline
def band_end(swap: Swap, first: int) -> int:
    stop = first + 1
    while stop < len(swap.sets) and at(swap.sets, stop) >> HALF == at(swap.sets, first) >> HALF:
        stop += 1
    return stop


@inline
def _find_runs(swap: Swap, after: Layout, other: int, mover: int, count: int) -> None:
    first_rank, lowest = at(after.others.high_ranks, mover >> HALF), (1 << popcount(other & HALF_MASK)) - 1
    for number in range(count):
        place = at(after.others.places, first_rank + number)
        row, symmetry = row_of(place), symmetry_of(place)
        free = FULL ^ at(after.others.rows, row)
        column = rank(after.movers, extract(image(other & ~HALF_MASK, symmetry), free) | lowest)
        mills = at(after.others.mills, first_rank + number)
        run = free & HALF_MASK | symmetry << HALF | mills << RUN_MILLS_SHIFT
        put(swap.runs, number, run | row * after.stride + column << _OFFSET_SHIFT)


@inline
def _prefetch_run(source: Bytes, offset: int, length: int) -> None:
    for line in range(offset & -LANES, min(offset + length, len(source)), LANES):
        prefetch(source, line)


@inline
def fetch_runs(swap: Swap, after: Layout, member: int, column: int, quiet: Bytes, taken: Bytes) -> None:
    """Copy what two arrays hold for the band of a member and the block of a column.

    Either array may stop after any row, and must have a line of readable bytes after its end.
    """
    other = at(swap.sets, member)
    mover = deposit(column, FULL ^ other)
    own_lows = popcount(mover & HALF_MASK)
    count, length = _half_count(HALF, own_lows), _half_count(HALF - own_lows, popcount(other & HALF_MASK))
    _find_runs(swap, after, other, mover, count)
    for number in range(-_RUNS_AHEAD, count):
        if number + _RUNS_AHEAD < count:
            _prefetch_run(quiet, at(swap.runs, number + _RUNS_AHEAD) >> _OFFSET_SHIFT, length)
            _prefetch_run(taken, at(swap.runs, number + _RUNS_AHEAD) >> _OFFSET_SHIFT, length)
        if number >= 0:
            run = at(swap.runs, number)
            offset, start = run >> _OFFSET_SHIFT, number * length
            for step in range(0, length, LANES):
                low = lanes.load(quiet, lesser(offset + step, len(quiet)))
                high = lanes.load(taken, lesser(offset + step, len(taken)))
                lanes.store_pairs(swap.codes, start + step, low, high)
            put(swap.runs, number, run + (start - offset << _OFFSET_SHIFT))


@inline
def run_of(swap: Swap, low_free: int, column: int) -> int:
    return int(at(swap.runs, low_rank(deposit(column, low_free))))


@inline
def codes_in(swap: Swap, member: int, run: int) -> int:
    """The byte from `quiet`, and above it that from `taken`."""
    turned = at(swap.images, member * SYMMETRY_COUNT + (run >> HALF & SYMMETRY_COUNT - 1))
    return int(at(swap.codes, (run >> _OFFSET_SHIFT) + low_rank(extract(turned, run))))


@kernel
def swap_rows(layout: Layout, after: Layout, swap: Swap, source: Bytes, out: Bytes) -> None:
    """Fill the task's rows of `out` with what `source` holds once the mover stands there."""
    first = 0
    while first < len(layout.columns):
        stop, next_band = block_end(swap, layout.columns, first), 0
        for member in range(len(swap.rows)):
            if member == next_band:
                next_band = band_end(swap, member)
                fetch_runs(swap, after, member, at(layout.columns, first), source, source[:0])
            low_free, start = (
                HALF_MASK & ~at(swap.sets, member),
                at(swap.rows, member) * layout.stride,
            )
            _prefetch_run(out, start + stop, stop - first)
            for column in range(first, stop):
                run = run_of(swap, low_free, at(layout.columns, column))
                put(out, start + column, codes_in(swap, member, run))
        first = stop
