"""The 24 points in three rings that the boards of nine and twelve share, and their symmetries, for kernels.

Sets of stones are in the tables' own numbering, and are looked up a byte at a time.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from horsemill.morris.jit.arrays import Longs
from horsemill.morris.jit.primitives import at, inline, trailing_zeros
from horsemill.morris.tables.format.index import index_of
from horsemill.morris.tables.format.subspace import RING_BOARDS

_BOARD = RING_BOARDS[0]
_INDEX = index_of(_BOARD)

POINT_COUNT = len(_BOARD.names)
FULL = _BOARD.full
SYMMETRY_COUNT = len(_BOARD.symmetries)


def byte_table(values: Sequence[int], combine: np.ufunc = np.bitwise_or, bits: int = 8) -> Longs:
    """For each run of so many bits of a set, its bits' values combined."""
    chosen = np.arange(1 << bits)[:, None] >> np.arange(bits) & 1
    combined: Longs = combine.reduce(np.array(values, np.int64).reshape(-1, 1, bits) * chosen, axis=2)
    return combined.ravel()


_PERMUTATIONS = [
    [_INDEX.bit_of_point[symmetry[point]] for point in _INDEX.point_of_bit] for symmetry in _BOARD.symmetries
]
INVERSE = np.array([_PERMUTATIONS.index(np.argsort(bits).tolist()) for bits in _PERMUTATIONS], np.uint8)
_IMAGES = np.concatenate([byte_table([1 << bit for bit in bits]) for bits in _PERMUTATIONS]).astype(np.int32)
_TABLE_BITS = byte_table([1 << bit for bit in _INDEX.bit_of_point]).astype(np.int32)


@inline
def by_bytes(table: Any, stones: int, first: int) -> tuple[int, int, int]:
    low, middle = at(table, first + (stones & 255)), at(table, first + 256 + (stones >> 8 & 255))
    return low, middle, at(table, first + 512 + (stones >> 16))


@inline
def to_table_bits(stones: int) -> int:
    low, middle, high = by_bytes(_TABLE_BITS, stones, 0)
    return low | middle | high


@inline
def image(stones: int, symmetry: int) -> int:
    low, middle, high = by_bytes(_IMAGES, stones, symmetry * 768)
    return low | middle | high


@inline
def fixing_symmetries(stones: int) -> int:
    """The set of symmetries, other than the identity, that leave the stones as they are."""
    fixing = 0
    for symmetry in range(1, SYMMETRY_COUNT):
        fixing |= (image(stones, symmetry) == stones) << symmetry
    return fixing


@inline
def is_least_image(stones: int, symmetries: int) -> bool:
    """Whether none of the symmetries makes the set smaller: one position of a class passes this."""
    smallest = True
    while symmetries:
        smallest &= image(stones, trailing_zeros(symmetries)) >= stones
        symmetries &= symmetries - 1
    return smallest
