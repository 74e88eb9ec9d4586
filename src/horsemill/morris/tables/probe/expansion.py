"""Kernels for `probe_many`. A position is one int64: the mover's set, the other's, and the two hands."""

from typing import NamedTuple

from horsemill.morris.jit.arrays import Bytes, Longs
from horsemill.morris.jit.primitives import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.tables.format.codes import (
    one_ply_earlier,
)
from horsemill.morris.tables.format.geometry import (
    Geometry,
    edges_clear_of,
    in_mills,
    mills_through,
    slide_edges,
)
from horsemill.morris.tables.format.layout import (
    Layout,
    offset_of,
)
from horsemill.morris.tables.format.rings import (
    FULL,
    POINT_COUNT,
    to_table_bits,
)

OTHER_SHIFT = POINT_COUNT
HANDS_SHIFT = 2 * POINT_COUNT

_earlier_code = inline(one_ply_earlier)


class Switches(NamedTuple):
    geometry: Geometry
    most_taken: int
    flying: bool
    take_from_mills: bool
    slide_early: bool


@kernel
def renumber(positions: Longs) -> None:
    """Change the sets from the board's numbering to the tables'."""
    for number in range(len(positions)):
        position = at(positions, number)
        mover, other = to_table_bits(position & FULL), to_table_bits(position >> OTHER_SHIFT & FULL)
        put(positions, number, mover | other << OTHER_SHIFT | position >> HANDS_SHIFT << HANDS_SHIFT)


@kernel
def subspace_keys(positions: Longs, keys: Longs) -> None:
    """The four numbers of each position's subspace, as the hexadecimal digits of one, lowest first."""
    for number in range(len(positions)):
        position = at(positions, number)
        stones = popcount(position & FULL) | popcount(position >> OTHER_SHIFT & FULL) << 4
        put(keys, number, stones | position >> HANDS_SHIFT << 8)


@inline
def _takeable(rules: Switches, stones: int) -> int:
    free = stones & ~in_mills(rules.geometry, stones)
    return free if free and not rules.take_from_mills else stones


@inline
def _add(out: Longs, count: int, position: int) -> int:
    if count < len(out):
        put(out, count, position)
    return count + 1


@inline
def _add_turns(
    rules: Switches, moved: int, arrival: int, other: int, hands: int, out: Longs, count: int
) -> int:
    rest = moved << OTHER_SHIFT | hands << HANDS_SHIFT
    taken = min(mills_through(rules.geometry, moved, arrival), rules.most_taken, popcount(other))
    if taken == 0:
        return _add(out, count, other | rest)
    firsts = _takeable(rules, other)
    while firsts:
        left, firsts = other ^ firsts & -firsts, firsts & firsts - 1
        if taken == 1:
            count = _add(out, count, left | rest)
        seconds = _takeable(rules, left) if taken == 2 else 0
        while seconds:
            count = _add(out, count, left ^ seconds & -seconds | rest)
            seconds &= seconds - 1
    return count


@inline
def _add_flights(rules: Switches, mover: int, other: int, hands: int, out: Longs, count: int) -> int:
    origins = mover
    while origins:
        rest, origins, targets = mover ^ origins & -origins, origins & origins - 1, FULL ^ mover ^ other
        while targets:
            target, targets = targets & -targets, targets & targets - 1
            count = _add_turns(rules, rest | target, target, other, hands, out, count)
    return count


@kernel
def list_successors(rules: Switches, positions: Longs, ends: Longs, out: Longs) -> int:
    """Count the successors, and write as many as fit."""
    count = 0
    for number in range(len(positions)):
        position = at(positions, number)
        mover, other = position & FULL, position >> OTHER_SHIFT & FULL
        mover_hand, other_hand = position >> HANDS_SHIFT & 15, position >> HANDS_SHIFT + 4
        empty = FULL ^ mover ^ other
        targets, hands = empty if mover_hand else 0, other_hand | mover_hand - 1 << 4
        while targets:
            target, targets = targets & -targets, targets & targets - 1
            count = _add_turns(rules, mover | target, target, other, hands, out, count)
        if rules.slide_early or not mover_hand:
            flies, hands = (
                rules.flying and popcount(mover) + mover_hand == FEWEST_STONES,
                other_hand | mover_hand << 4,
            )
            if flies:
                count = _add_flights(rules, mover, other, hands, out, count)
            edges = 0 if flies else slide_edges(rules.geometry, mover) & edges_clear_of(rules.geometry, other)
            while edges:
                edge, edges = at(rules.geometry.edges, trailing_zeros(edges)), edges & edges - 1
                count = _add_turns(rules, mover ^ edge, edge & empty, other, hands, out, count)
        put(ends, number, count)
    return count


@kernel
def best_of_successors(ends: Longs, successors: Bytes, out: Bytes) -> None:
    start = 0
    for number in range(len(ends)):
        best = 256  # With no move, this comes out as a loss in no plies.
        for successor in range(start, at(ends, number)):
            best = min(best, at(successors, successor))
        put(out, number, _earlier_code(best))
        start = at(ends, number)


@kernel
def find_offsets(layout: Layout, positions: Longs, offsets: Longs) -> None:
    for number in range(len(positions)):
        position = at(positions, number)
        put(offsets, number, offset_of(layout, position & FULL, position >> OTHER_SHIFT & FULL))


@kernel
def group_by_key(keys: Longs, shift: int, starts: Longs, order: Longs) -> None:
    """A counting sort: group g of `keys >> shift` is `order[starts[g]:starts[g + 1]]`."""
    for number in range(len(keys)):
        put(starts, at(keys, number) >> shift, at(starts, at(keys, number) >> shift) + 1)
    for group in range(1, len(starts)):
        put(starts, group, at(starts, group) + at(starts, group - 1))
    for number in range(len(keys) - 1, -1, -1):
        group = at(keys, number) >> shift
        put(starts, group, at(starts, group) - 1)
        put(order, at(starts, group), number)
