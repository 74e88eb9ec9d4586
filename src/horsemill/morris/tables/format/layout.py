"""Where a position stands in its table, for kernels. `index` describes the layout."""

from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.jit.arrays import Bytes, Ints
from horsemill.morris.jit.bits import deposit, extract
from horsemill.morris.jit.primitives import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.rules.board import Board
from horsemill.morris.tables.format.geometry import (
    Geometry,
    geometry_of,
    in_mills,
    mill_lines,
)
from horsemill.morris.tables.format.index import GROUP_SHIFT
from horsemill.morris.tables.format.rings import (
    FULL,
    INVERSE,
    POINT_COUNT,
    SYMMETRY_COUNT,
    image,
)
from horsemill.morris.tables.format.subspace import Subspace

HALF = POINT_COUNT // 2
HALF_MASK = (1 << HALF) - 1

# The parts of a place: the symmetry that takes a set to its row, the row, and whether some symmetry leaves
# the set as it is.
ROW_SHIFT = 4
SYMMETRIC = 1 << 30


class Classes(NamedTuple):
    """The sets of so many stones, sorted into rows."""

    stones: int
    places: Ints  # by rank
    mills: NDArray[np.uint16]  # by rank: a bit for each stone in order, set if it stands in a mill
    rows: Ints  # the set of each row
    mill_rows: int  # the first rows, which have a mill
    double_rows: int  # the very first, which have two or more
    high_ranks: Ints


class Layout(NamedTuple):
    """The shape of one table."""

    others: Classes
    movers: Classes
    columns: Ints  # the mover's stones in each column, among the free points
    stride: int
    geometry: Geometry


def _colex_ranks(shift: int, below: Ints) -> Ints:
    """What half a set adds to the rank, for each value of the half, with `below` stones in lower bits."""
    binomials = np.array(
        [[comb(bit, count) for count in range(POINT_COUNT + 1)] for bit in range(POINT_COUNT)], np.int32
    )
    halves, ranks, count = np.arange(1 << HALF), np.zeros(1 << HALF, np.int32), np.maximum(below, 0)
    for bit in range(HALF):
        chosen = halves >> bit & 1
        count = count + chosen
        ranks += chosen * binomials[bit + shift, count]
    return ranks


_LOW_RANKS = _colex_ranks(0, np.zeros(1 << HALF, np.int32)).astype(np.uint16)


@inline
def low_rank(half: int) -> int:
    return int(at(_LOW_RANKS, half))


@inline
def rank(classes: Classes, stones: int) -> int:
    return int(low_rank(stones & HALF_MASK) + at(classes.high_ranks, stones >> HALF))


@inline
def halves_of(free: int) -> tuple[int, int]:
    """A row's free points, split for `rank_among`."""
    low = deposit(HALF_MASK, free)
    return low, free ^ low


@inline
def rank_among(classes: Classes, stones: int, low: int, high: int) -> int:
    """`rank(classes, extract(stones, free))`, in fewer instructions."""
    return int(low_rank(extract(stones, low)) + at(classes.high_ranks, extract(stones, high)))


@inline
def place_of(classes: Classes, stones: int) -> int:
    return int(at(classes.places, rank(classes, stones)))


@inline
def row_of(place: int) -> int:
    return (place & SYMMETRIC - 1) >> ROW_SHIFT


@inline
def symmetry_of(place: int) -> int:
    return place & SYMMETRY_COUNT - 1


@inline
def offset_in_row(layout: Layout, row: int, mover: int) -> int:
    """The offset of the mover's stones, already turned to suit the row."""
    return row * layout.stride + rank(layout.movers, extract(mover, FULL ^ at(layout.others.rows, row)))


@inline
def offset_of(layout: Layout, mover: int, other: int) -> int:
    place = place_of(layout.others, other)
    return offset_in_row(layout, row_of(place), image(mover, symmetry_of(place)))


@kernel
def _fill_subsets(stones: int, out: Ints) -> None:
    members = (1 << stones) - 1
    for number in range(len(out)):
        put(out, number, members)
        if members:
            ripple = members + (members & -members)
            members = ripple | (members ^ ripple) >> (2 + trailing_zeros(members))


def subsets(points: int, stones: int) -> Ints:
    """Every set of so many stones on the first points, by rank."""
    sets = np.empty(comb(points, stones), np.int32)
    _fill_subsets(stones, sets)
    return sets


@kernel
def _find_rows(geometry: Geometry, sets: Ints, mills: Ints) -> None:
    """Count the mills of each set that is the least of its images, and mark the others with -1."""
    for number in range(len(sets)):
        stones, symmetry = at(sets, number), 1
        while symmetry < SYMMETRY_COUNT and image(stones, symmetry) >= stones:
            symmetry += 1
        put(mills, number, popcount(mill_lines(geometry, stones)) if symmetry == SYMMETRY_COUNT else -1)


@kernel
def _fill_places(geometry: Geometry, classes: Classes, inverse: Bytes) -> None:
    for row in range(len(classes.rows)):
        least = at(classes.rows, row)
        symmetric = 0
        for symmetry in range(1, SYMMETRY_COUNT):
            symmetric |= SYMMETRIC * (image(least, symmetry) == least)
        # Backwards, so that a set with several ways to its row keeps the first.
        for symmetry in range(SYMMETRY_COUNT - 1, -1, -1):
            stones = image(least, at(inverse, symmetry))
            put(classes.places, rank(classes, stones), symmetry | row << ROW_SHIFT | symmetric)
            put(classes.mills, rank(classes, stones), extract(in_mills(geometry, stones), stones))


@cache
def classes_of(board: Board, stones: int) -> Classes:
    sets = subsets(POINT_COUNT, stones)
    mills = np.empty_like(sets)
    _find_rows(geometry_of(board), sets, mills)
    doubles, singles, rest = sets[mills >= 2], sets[mills == 1], sets[mills == 0]
    classes = Classes(
        stones,
        np.empty_like(sets),
        np.empty(len(sets), np.uint16),
        np.concatenate([doubles, singles, rest]),
        len(doubles) + len(singles),
        len(doubles),
        _colex_ranks(HALF, stones - np.bitwise_count(np.arange(1 << HALF)).astype(np.int32)),
    )
    _fill_places(geometry_of(board), classes, INVERSE)
    return classes


@lru_cache(maxsize=8)
def layout_of(subspace: Subspace) -> Layout:
    board, columns = subspace.board, subsets(POINT_COUNT - subspace.other, subspace.mover)
    others, movers = classes_of(board, subspace.other), classes_of(board, subspace.mover)
    return Layout(others, movers, columns, subspace.stride, geometry_of(board))


def row_keys(classes: Classes) -> Ints:
    """The key of each row, as `Index.locate` gives it."""
    numbers = np.arange(len(classes.rows))
    groups = (numbers >= classes.double_rows).astype(np.int32) + (numbers >= classes.mill_rows)
    return groups << GROUP_SHIFT | classes.rows
