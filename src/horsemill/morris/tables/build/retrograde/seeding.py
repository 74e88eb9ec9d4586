"""The first state of each position: what its exits say, or else the count of its moves."""

from typing import NamedTuple

import numpy as np

from horsemill.morris.jit import lanes
from horsemill.morris.jit.arrays import Bytes, Ints, Longs, empty_bytes
from horsemill.morris.jit.bits import deposit, extract, lesser
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.jit.primitives import at, inline, kernel, put, trailing_zeros
from horsemill.morris.tables.build.column_bits import bit_planes, list_planes, plane
from horsemill.morris.tables.build.one_ply.side_swap import (
    new_swap,
    swap_rows,
    swap_tasks,
)
from horsemill.morris.tables.build.retrograde.states import (
    BLOCKED,
    NEVER,
    UNLOSABLE,
    Side,
    least_count,
    loss_above,
    soonest_above,
)
from horsemill.morris.tables.format.codes import (
    ABSENT,
    DRAWN,
    WON_IN_ONE,
    one_ply_later,
    plies_of,
)
from horsemill.morris.tables.format.geometry import (
    MOST_CLOSERS,
    Geometry,
    closing_lines,
    geometry_of,
)
from horsemill.morris.tables.format.layout import (
    Layout,
    layout_of,
    offset_of,
    rank,
)
from horsemill.morris.tables.format.rings import (
    FULL,
)
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers

_CLOSER_FIELDS = 5  # three planes with a stone, the target's plane, and the edge

_NO_EXIT = BLOCKED  # As a deferred level, it is below any that is waited for.

_later_code = inline(one_ply_later)


class _Exits(NamedTuple):
    after: Layout
    captures: Bytes  # `best_captures` of the slides; empty if none takes a stone
    placements: Bytes  # the code of each position's best placement; empty if the hand is
    states: Bytes  # for each code that an exit leads to


def _exit_states(limited: bool) -> Bytes:
    """Under a limit, an exit starts the count anew, so only the value behind it matters."""
    plies = [code > DRAWN if limited else plies_of(code) for code in range(256)]
    states = np.minimum(np.add(plies, 2), 255).astype(np.uint8)
    states[[ABSENT, DRAWN]] = UNLOSABLE
    return states


class _Work(NamedTuple):
    fields: Longs
    slides: Longs
    best: Bytes  # for each column of a line
    captures: Bytes  # for each column of a row


@inline
def _seed_flights(side: Side, exits: _Exits, row: int, best: Bytes) -> None:
    geometry, other = side.geometry, at(side.layout.others.rows, row)
    for line in range(geometry.mill_count if len(exits.captures) else 0):
        if at(geometry.mills, line) & other == 0:
            put(best, line, at(exits.captures, offset_of(exits.after, other, at(geometry.mills, line))))
    for column in range(len(side.layout.columns)):
        offset, state, code = row * side.layout.stride + column, side.least_count, WON_IN_ONE
        lines = closing_lines(geometry, deposit(at(side.layout.columns, column), FULL ^ other), other)
        # A side that flies has its third stone either in hand or on the board.
        if len(exits.placements):
            state, lines = at(exits.states, _later_code(at(exits.placements, offset))), 0
        while lines:
            code = min(code, at(best, trailing_zeros(lines)))
            state, lines = at(exits.states, code), lines & lines - 1
        put(side.states, offset, state)


@inline
def _count_slides(side: Side, planes: Longs, row: int, work: Longs) -> None:
    """An edge gives a move where just one of its ends holds a stone."""
    free, lines = FULL ^ at(side.layout.others.rows, row), side.layout.stride // LANES
    ends, edges = 0, side.geometry.edges
    for number in range(side.geometry.edge_count):
        if at(edges, number) & ~free == 0:
            ends = list_planes(at(edges, number), free, work, ends)
    for line in range(lines):
        states, can_move = lanes.splat(0), 0
        for end in range(0, ends, 2):
            slides = plane(planes, line, at(work, end)) ^ plane(planes, line, at(work, end + 1))
            states, can_move = lanes.add(states, lanes.spread_bits(slides)), can_move | slides
        blocked = lanes.minimum(lanes.spread_bits(~can_move), lanes.splat(BLOCKED))
        lanes.store(side.states, (row * lines + line) * LANES, lanes.add(states, blocked))


@inline
def _describe_closers(geometry: Geometry, free: int, closers: Longs) -> int:
    """Write the fields of each slide that can close a mill in a row, and count them."""
    fields = 0
    for closer in range(geometry.closer_count):
        stones, target = at(geometry.closer_stones, closer), at(geometry.closer_targets, closer)
        if (stones | target) & ~free == 0:
            fields = list_planes(stones, free, closers, fields)
            fields = list_planes(target, free, closers, fields) + 1
            put(closers, fields - 1, extract(at(geometry.closer_edges, closer), free))
    return fields


@inline
def _list_closers(planes: Longs, line: int, closers: Longs, fields: int, out: Longs) -> int:
    """List the slides that close a mill somewhere in a line: a bit for each such column, and the edge.

    The closers of an edge are neighbours, so a slide that closes two mills is listed once.
    """
    count = listed = last_edge = 0
    for closer in range(0, fields, _CLOSER_FIELDS):
        bits = plane(planes, line, at(closers, closer)) & plane(planes, line, at(closers, closer + 1))
        bits &= plane(planes, line, at(closers, closer + 2)) & ~plane(planes, line, at(closers, closer + 3))
        edge = at(closers, closer + 4)
        same_edge = edge == last_edge
        count += 2 * (not same_edge and listed != 0)
        listed, last_edge = (listed if same_edge else 0) | bits, edge
        put(out, count, listed)
        put(out, count + 1, edge)
    return count + 2 * (listed != 0)


@inline
def _seed_exits(side: Side, exits: _Exits, planes: Longs, row: int, work: _Work) -> None:
    layout, start, defers = side.layout, row * side.layout.stride, len(side.deferred) > 0
    levels = side.deferred if defers else side.states
    fields = _describe_closers(side.geometry, FULL ^ at(layout.others.rows, row), work.fields)
    for first in range(0, layout.stride, LANES):
        lanes.store(work.best, 0, lanes.splat(WON_IN_ONE))
        if defers and not len(exits.placements):
            lanes.store(levels, start + first, lanes.splat(_NO_EXIT))
        for lane in range(LANES if len(exits.placements) else 0):
            code = _later_code(at(exits.placements, start + first + lane)) & 255
            put(work.best, lane, code)
            put(levels, start + first + lane, at(exits.states, code))
        for number in range(0, _list_closers(planes, first // LANES, work.fields, fields, work.slides), 2):
            bits, edge = at(work.slides, number), at(work.slides, number + 1)
            while bits:
                lane, bits = trailing_zeros(bits), bits & bits - 1
                moved = rank(layout.movers, at(layout.columns, first + lane) ^ edge)
                code = lesser(at(work.best, lane), at(work.captures, moved))
                put(work.best, lane, code)
                put(levels, start + first + lane, at(exits.states, code))
                if defers:  # This slide was counted, but is not quiet.
                    put(side.states, start + first + lane, at(side.states, start + first + lane) + 1)


@inline
def _defer_losses(side: Side, row: int) -> None:
    """From counts of slides and the exits' levels. Only a level that loses stays beside its count."""
    start, zero = row * side.layout.stride, lanes.splat(0)
    for padding in range(len(side.layout.columns), side.layout.stride):
        put(side.deferred, start + padding, UNLOSABLE)
    for first in range(start, start + side.layout.stride, LANES):
        counts, levels = lanes.load(side.states, first), lanes.load(side.deferred, first)
        one_more = lanes.subtract(lanes.where_equal(counts, BLOCKED, zero, counts), lanes.splat(1))
        counts = lanes.where_equal(levels, _NO_EXIT, counts, one_more)
        lanes.store(side.states, first, lanes.where_bit(levels, 0, counts, levels))
        lanes.store(side.deferred, first, lanes.where_bit(levels, 0, levels, zero))


@kernel
def _seed(side: Side, exits: _Exits, planes: Longs, rows: Ints, work: _Work) -> None:
    """Unless the side flies, each row holds at first the best capture for each set that has just moved."""
    lines, losses = side.layout.stride // LANES, side.deferred if len(side.deferred) else side.states
    for number in range(len(rows)):
        row = at(rows, number)
        if side.flies:
            _seed_flights(side, exits, row, work.best)
        else:
            for line in range(lines):
                lanes.store(
                    work.captures, line * LANES, lanes.load(side.states, (row * lines + line) * LANES)
                )
            if len(side.deferred) or not len(exits.placements):
                _count_slides(side, planes, row, work.fields)
            _seed_exits(side, exits, planes, row, work)
            if len(side.deferred):
                _defer_losses(side, row)
        for padding in range(len(side.layout.columns), side.layout.stride):
            put(side.states, row * side.layout.stride + padding, UNLOSABLE)
        for line in range(row * lines, (row + 1) * lines):
            put(side.soonest, line, soonest_above(side.states, line, 0))
            put(side.waiting, line, loss_above(losses, line, BLOCKED))


def seed_side(
    subspace: Subspace, captures: Bytes, placements: Bytes, workers: Workers, states: Bytes, deferred: Bytes
) -> Side:
    """`deferred` may be the memory of `placements`."""
    layout, after = layout_of(subspace), layout_of(subspace.opposite)
    # With a spare vector, so that the end can be read as one.
    soonest, waiting = np.full((2, len(states) // LANES + LANES), NEVER, np.uint8)
    geometry = geometry_of(subspace.board, with_mills=subspace.other > 0)
    side = Side(layout, states, soonest, waiting, deferred, geometry, subspace.flies, least_count(subspace))
    exits = _Exits(after, captures, placements, _exit_states(subspace.quiet_plies is not None))
    planes = bit_planes(layout)

    def seed_rows(rows: Ints) -> None:
        if len(captures) and not side.flies:
            swap_rows(layout, after, new_swap(layout.others, rows), captures, states)
        fields, slides = np.empty((2, _CLOSER_FIELDS * MOST_CLOSERS), np.int64)
        _seed(
            side, exits, planes, rows, _Work(fields, slides, empty_bytes(LANES), empty_bytes(layout.stride))
        )

    workers.run(seed_rows, swap_tasks(subspace))
    return side
