"""The census of a finished table, with each class under the symmetries counted once."""

import numpy as np

from horsemill.morris.jit.primitives import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.tables.census import Census, Tally
from horsemill.morris.tables.codes import ABSENT, DRAWN, plies_of
from horsemill.morris.tables.compiled import lanes
from horsemill.morris.tables.compiled.bits import deposit
from horsemill.morris.tables.compiled.geometry import (
    CLOSER_STONES,
    CLOSER_TARGETS,
    FULL,
    Bytes,
    Longs,
    fixing_symmetries,
    is_least_image,
)
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.layout import Layout, layout_of
from horsemill.morris.tables.compiled.planes import bit_planes, list_planes, plane
from horsemill.morris.tables.index import stones_at
from horsemill.morris.tables.subspace import Subspace
from horsemill.morris.tables.workers import Workers

# What is noted for each row. The last two are the codes nearest to a draw.
_WINS, _DRAWS, _LOSSES, _SLOWEST_WIN, _SLOWEST_LOSS, _FIELDS = range(6)

# A double mill is a slide that closes a mill, and whose way back closes one too.
_DOUBLE_MILL_STONES = (CLOSER_STONES | np.roll(CLOSER_STONES, len(CLOSER_STONES) // 2)) ^ CLOSER_TARGETS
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
    layout: Layout, table: Bytes, planes: Longs, first: int, stop: int, notes: Longs, patterns: Longs
) -> None:
    for row in range(first, stop):
        other, fields = at(layout.others.rows, row), 0
        for slide in range(len(CLOSER_TARGETS)):
            if (at(_DOUBLE_MILL_STONES, slide) | at(CLOSER_TARGETS, slide)) & other == 0:
                fields = list_planes(at(CLOSER_TARGETS, slide), FULL ^ other, patterns, fields)
                fields = list_planes(at(_DOUBLE_MILL_STONES, slide), FULL ^ other, patterns, fields)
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


def _double_mill_tally(layout: Layout, table: Bytes, workers: Workers) -> Tally:
    notes, planes = np.zeros((len(layout.others.rows), _FIELDS), np.int64), bit_planes(layout)

    def count(first: int, stop: int) -> None:
        patterns = np.empty(_PATTERN_FIELDS * len(CLOSER_TARGETS), np.int64)
        _count_double_mills(layout, table, planes, first, stop, notes, patterns)

    workers.over_rows(count, len(notes), layout.stride)
    return _tally(notes)


def take_census(subspace: Subspace, rules: Rules, table: Bytes, workers: Workers) -> Census:
    layout = layout_of(subspace)
    notes = np.zeros((len(layout.others.rows), _FIELDS), np.int64)
    workers.over_rows(
        lambda first, stop: _count_rows(layout, table, first, stop, notes), len(notes), layout.stride
    )
    tally = _tally(notes)
    longest_win = longest_loss = winning_position = None
    if tally.wins:
        row = int(notes[:, _SLOWEST_WIN].argmin())
        code = int(notes[row, _SLOWEST_WIN])
        column = int((table[row * layout.stride : (row + 1) * layout.stride] == code).argmax())
        stones = stones_at(int(layout.others.rows[row]), column, subspace.mover)
        longest_win, winning_position = plies_of(code), subspace.position(*stones, rules)
    if (code := int(notes[:, _SLOWEST_LOSS].max())) > ABSENT:
        longest_loss = plies_of(code)
    double_mills = None if subspace.placing else _double_mill_tally(layout, table, workers)
    return Census(*subspace, *tally, longest_win, longest_loss, winning_position, double_mills)
