"""The census of a finished table, with each class under the symmetries counted once."""

import numpy as np

from horsemill.morris.kernels import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.rules import Rules
from horsemill.morris.tables.census import Census, Tally
from horsemill.morris.tables.codes import ABSENT, DRAWN, plies_of
from horsemill.morris.tables.compiled import lanes
from horsemill.morris.tables.compiled.bits import deposit
from horsemill.morris.tables.compiled.geometry import (
    EDGES,
    FULL,
    Bytes,
    Longs,
    closing_edges,
    fixing_symmetries,
    is_least_image,
    mill_edges,
)
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.layout import Layout, layout_of, offset_of
from horsemill.morris.tables.index import stones_at
from horsemill.morris.tables.subspace import Subspace
from horsemill.morris.tables.workers import Workers

# What is noted for each row. The last two are the codes nearest to a draw.
_WINS, _DRAWS, _LOSSES, _SLOWEST_WIN, _SLOWEST_LOSS, _FIELDS = range(6)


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
    layout: Layout, turned: Layout, table: Bytes, first: int, stop: int, notes: Longs
) -> None:
    """Few sets of stones have a double mill, so go by the mover's sets: the rows of the turned layout."""
    for row in range(first, stop):
        mover = at(turned.others.rows, row)
        edges, targets = closing_edges(mover) & mill_edges(mover), 0
        while edges:
            targets |= at(EDGES, trailing_zeros(edges)) & ~mover
            edges &= edges - 1
        fixing = fixing_symmetries(mover)
        for column in range(len(turned.columns) if targets else 0):
            other = deposit(at(turned.columns, column), FULL ^ mover)
            if targets & ~other and is_least_image(other, fixing):
                _add(notes, row, at(table, offset_of(layout, mover, other)), 1)


def _tally(notes: Longs) -> Tally:
    return Tally(*notes[:, [_WINS, _DRAWS, _LOSSES]].sum(axis=0).tolist())


def _double_mill_tally(subspace: Subspace, table: Bytes, workers: Workers) -> Tally:
    layout, turned = layout_of(subspace), layout_of(subspace.after())
    notes = np.zeros((turned.others.mill_rows, _FIELDS), np.int64)
    workers.over_rows(
        lambda first, stop: _count_double_mills(layout, turned, table, first, stop, notes),
        len(notes),
        turned.stride,
    )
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
    double_mills = None if subspace.placing else _double_mill_tally(subspace, table, workers)
    return Census(*subspace, *tally, longest_win, longest_loss, winning_position, double_mills)
