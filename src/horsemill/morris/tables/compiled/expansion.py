"""Kernels for `probe_many`. A position is one int64: the mover's set, the other's, and the two hands."""

from horsemill.morris.jit.primitives import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.rules.boards import NINE
from horsemill.morris.tables.codes import one_ply_earlier
from horsemill.morris.tables.compiled.geometry import (
    EDGES,
    FULL,
    Bytes,
    Longs,
    edges_clear_of,
    in_mills,
    mills_through,
    slide_edges,
    to_table_bits,
)
from horsemill.morris.tables.compiled.layout import Layout, offset_of

POINTS = NINE.points

OTHER_SHIFT = len(POINTS)
HANDS_SHIFT = 2 * len(POINTS)

_earlier_code = inline(one_ply_earlier)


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
def _takeable(stones: int) -> int:
    free = stones & ~in_mills(stones)
    return free if free else stones


@inline
def _add(out: Longs, count: int, position: int) -> int:
    if count < len(out):
        put(out, count, position)
    return count + 1


@inline
def _add_turns(
    moved: int, arrival: int, other: int, hands: int, most_taken: int, out: Longs, count: int
) -> int:
    rest = moved << OTHER_SHIFT | hands << HANDS_SHIFT
    taken = min(mills_through(moved, arrival), most_taken, popcount(other))
    if taken == 0:
        return _add(out, count, other | rest)
    firsts = _takeable(other)
    while firsts:
        left, firsts = other ^ firsts & -firsts, firsts & firsts - 1
        if taken == 1:
            count = _add(out, count, left | rest)
        seconds = _takeable(left) if taken == 2 else 0
        while seconds:
            count = _add(out, count, left ^ seconds & -seconds | rest)
            seconds &= seconds - 1
    return count


@kernel
def list_successors(positions: Longs, most_taken: int, ends: Longs, out: Longs) -> int:
    """Count the successors, and write as many as fit. No side that is to move here flies."""
    count = 0
    for number in range(len(positions)):
        position = at(positions, number)
        mover, other = position & FULL, position >> OTHER_SHIFT & FULL
        mover_hand, other_hand = position >> HANDS_SHIFT & 15, position >> HANDS_SHIFT + 4
        hands = other_hand | max(mover_hand - 1, 0) << 4
        steps = FULL ^ mover ^ other if mover_hand else slide_edges(mover) & edges_clear_of(other)
        while steps:
            change = steps & -steps if mover_hand else at(EDGES, trailing_zeros(steps))
            count = _add_turns(mover ^ change, change & ~mover, other, hands, most_taken, out, count)
            steps &= steps - 1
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
