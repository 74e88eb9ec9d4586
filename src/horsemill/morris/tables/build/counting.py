"""The census of a finished table, with each class under the symmetries counted once."""

from functools import cache
from itertools import permutations

import numpy as np

from horsemill.morris.jit import lanes
from horsemill.morris.jit.arrays import Bytes, Ints, Longs
from horsemill.morris.jit.bits import deposit
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.jit.primitives import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.rules.board import Board
from horsemill.morris.tables.build.column_bits import bit_planes, list_planes, plane
from horsemill.morris.tables.format.census import Census, Tally, census_of
from horsemill.morris.tables.format.codes import (
    DRAWN,
)
from horsemill.morris.tables.format.geometry import (
    closers_of,
)
from horsemill.morris.tables.format.index import index_of
from horsemill.morris.tables.format.layout import (
    Layout,
    layout_of,
)
from horsemill.morris.tables.format.rings import (
    FULL,
    fixing_symmetries,
    is_least_image,
)
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers

# What is noted for each row. The last two are the codes nearest to a draw.
_WINS, _DRAWS, _LOSSES, _SLOWEST_WIN, _SLOWEST_LOSS, _FIELDS = range(6)

_PATTERN_FIELDS = 6  # the planes of the target and of the five stones


@inline
def _add(notes: Longs, row: int, code: int, amount: int) -> None:
    field = row * _FIELDS + _WINS + (code <= DRAWN) + (code < DRAWN)
    put(notes, field, at(notes, field) + amount)


@kernel
def _count_rows(layout: Layout, table: Bytes, first: int, stop: int, notes: Longs) -> None:
    for row in range(first, stop):
        start, wins, draws = row * layout.stride, 0, 0
        above = below = lanes.splat(255)
        for offset in range(start, start + layout.stride, LANES):
            line = lanes.load(table, offset)
            wins += popcount(lanes.greater_bits(line, DRAWN))
            draws += popcount(lanes.equal_bits(line, DRAWN))
            above = lanes.minimum(above, lanes.subtract(line, lanes.splat(DRAWN + 1)))
            below = lanes.minimum(below, lanes.subtract(lanes.splat(DRAWN - 1), line))
        put(notes, row * _FIELDS + _WINS, wins)
        put(notes, row * _FIELDS + _DRAWS, draws)
        put(notes, row * _FIELDS + _LOSSES, len(layout.columns) - wins - draws)
        put(notes, row * _FIELDS + _SLOWEST_WIN, DRAWN + 1 + lanes.least(above))
        put(notes, row * _FIELDS + _SLOWEST_LOSS, DRAWN - 1 - lanes.least(below))
        other = at(layout.others.rows, row)
        fixing = fixing_symmetries(other)
        if fixing:
            for column in range(len(layout.columns)):
                mover = deposit(at(layout.columns, column), FULL ^ other)
                _add(notes, row, at(table, start + column), is_least_image(mover, fixing) - 1)


@kernel
def _count_double_mills(
    layout: Layout,
    table: Bytes,
    planes: Longs,
    swings: Ints,
    first: int,
    stop: int,
    notes: Longs,
    patterns: Longs,
) -> None:
    for row in range(first, stop):
        other, fields = at(layout.others.rows, row), 0
        for swing in range(len(swings)):
            target, stones = at(swings, 2 * swing), at(swings, 2 * swing + 1)
            if (stones | target) & other == 0:
                fields = list_planes(target, FULL ^ other, patterns, fields)
                fields = list_planes(stones, FULL ^ other, patterns, fields)
        fixing = fixing_symmetries(other)
        for line in range(layout.stride // LANES):
            found = 0
            for pattern in range(0, fields, _PATTERN_FIELDS):
                bits = ~plane(planes, line, at(patterns, pattern))
                for stone in range(1, _PATTERN_FIELDS):
                    bits &= plane(planes, line, at(patterns, pattern + stone))
                found |= bits
            while found:
                column, found = line * LANES + trailing_zeros(found), found & found - 1
                counts = is_least_image(deposit(at(layout.columns, column), FULL ^ other), fixing)
                _add(notes, row, at(table, row * layout.stride + column), counts)


def _tally(notes: Longs) -> Tally:
    return Tally(*notes[:, [_WINS, _DRAWS, _LOSSES]].sum(axis=0).tolist())


@cache
def _swings(board: Board) -> Ints:
    """The target and the stones of each slide that closes a mill, and whose way back closes one too."""
    return np.array(
        [
            (forth.target, (forth.stones | back.stones) ^ forth.target)
            for forth, back in permutations(closers_of(board), 2)
            if forth.edge == back.edge and forth.target != back.target
        ],
        np.int32,
    )


def _double_mill_tally(swings: Ints, layout: Layout, table: Bytes, workers: Workers) -> Tally:
    notes, planes = np.zeros((len(layout.others.rows), _FIELDS), np.int64), bit_planes(layout)

    def count(first: int, stop: int) -> None:
        patterns = np.empty(_PATTERN_FIELDS * len(swings), np.int64)
        _count_double_mills(layout, table, planes, swings, first, stop, notes, patterns)

    workers.over_rows(count, len(notes), layout.stride)
    return _tally(notes)


def take_census(subspace: Subspace, table: Bytes, workers: Workers) -> Census:
    layout = layout_of(subspace)
    notes = np.zeros((len(layout.others.rows), _FIELDS), np.int64)
    workers.over_rows(
        lambda first, stop: _count_rows(layout, table, first, stop, notes), len(notes), layout.stride
    )
    tally, slowest_win = _tally(notes), None
    if tally.wins:
        row = int(notes[:, _SLOWEST_WIN].argmin())
        code = int(notes[row, _SLOWEST_WIN])
        column = int((table[row * layout.stride : (row + 1) * layout.stride] == code).argmax())
        stones = index_of(subspace.board).stones_at(int(layout.others.rows[row]), column, subspace.mover)
        slowest_win = code, *stones
    return census_of(
        subspace,
        tally,
        slowest_win,
        int(notes[:, _SLOWEST_LOSS].max()),
        lambda: _double_mill_tally(_swings(subspace.board), layout, table, workers),
    )
