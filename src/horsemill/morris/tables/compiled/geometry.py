"""The board for kernels: symmetries, mills and slides by table look-up, a byte of a set at a time.

Sets of lines (16 bits) and of edges (32 bits) are numbered like `NINE.lines` and `NINE.edges`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.jit.primitives import at, inline, popcount, put, trailing_zeros
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.stones import mask_of
from horsemill.morris.tables.compiled.lanes import store_eight_toggled
from horsemill.morris.tables.index import BIT_OF_POINT, POINT_OF_BIT, to_bits

Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]

FULL = NINE.full
SYMMETRY_COUNT = len(NINE.symmetries)
ALL_LINES = (1 << len(NINE.lines)) - 1
ALL_EDGES = (1 << len(NINE.edges)) - 1
MILLS = np.array([to_bits(mill) for mill in NINE.mills], np.int32)
EDGES = np.array([to_bits(mask_of(edge)) for edge in NINE.edges], np.int32)


def _by_byte(values: Sequence[int], combine: np.ufunc = np.bitwise_or) -> Longs:
    """For each byte of a set, its bits' values combined."""
    chosen = np.arange(256)[:, None] >> np.arange(8) & 1
    combined: Longs = combine.reduce(
        np.array(values, np.uint64).view(np.int64).reshape(-1, 1, 8) * chosen, axis=2
    )
    return combined.ravel()


def _meeting(sets: Any, stones: int) -> int:
    return sum(1 << number for number, members in enumerate(sets) if members & stones)


_PERMUTATIONS = [[BIT_OF_POINT[symmetry[point]] for point in POINT_OF_BIT] for symmetry in NINE.symmetries]
INVERSE = np.array([_PERMUTATIONS.index(np.argsort(bits).tolist()) for bits in _PERMUTATIONS], np.uint8)
_IMAGES = np.concatenate([_by_byte([1 << bit for bit in bits]) for bits in _PERMUTATIONS]).astype(np.int32)
_TABLE_BITS = _by_byte([1 << bit for bit in BIT_OF_POINT]).astype(np.int32)

_EDGES_AT = [_meeting(EDGES, 1 << bit) for bit in NINE.points]
_LINES_AT = [_meeting(MILLS, 1 << bit) for bit in NINE.points]
_LINES_MET = _by_byte(_LINES_AT).astype(np.uint16)
_LINES_MET_ODDLY = _by_byte(_LINES_AT, np.bitwise_xor).astype(np.uint16)
_EDGES_MET = _by_byte(_EDGES_AT).astype(np.uint32)
_EDGES_MET_ONCE = _by_byte(_EDGES_AT, np.bitwise_xor).astype(np.uint32)
_LINES_WITHOUT_GAP = ALL_LINES ^ _LINES_MET.reshape(-1, 256)[:, ::-1].ravel().astype(np.int64)
_EDGES_AND_MILLS = _LINES_WITHOUT_GAP << len(EDGES) | _EDGES_MET_ONCE
_POINTS_OF_LINES = _by_byte(MILLS.tolist()).astype(np.int32)
_EDGES_OF_LINES = _by_byte([_meeting(EDGES, mill) for mill in MILLS.tolist()]).astype(np.uint32)

# For each byte of a set of edges: those edges, and then others up to eight.
_SET_BITS_FIRST = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable")
EDGES_LISTED = EDGES.reshape(-1, 8)[:, _SET_BITS_FIRST].ravel()


def _closers() -> tuple[list[int], list[int]]:
    """For each of the 64 slides: the stones with which it closes a mill, and the point where it ends."""
    needed, targets = [], []
    for end in (0, 1):
        for edge in NINE.edges:
            origin, target = 1 << edge[1 - end], 1 << edge[end]
            (across,) = (mill for mill in NINE.mills_through[edge[end]] if not mill & origin)
            needed.append(to_bits(across ^ target | origin))
            targets.append(to_bits(target))
    return needed, targets


CLOSER_STONES, CLOSER_TARGETS = np.array(_closers(), np.int32)
_CLOSERS_NEEDING = _by_byte([_meeting(CLOSER_STONES, 1 << bit) for bit in NINE.points])
_CLOSERS_ENDING = _by_byte([_meeting(CLOSER_TARGETS, 1 << bit) for bit in NINE.points])


@inline
def _union(table: Any, first: int, stones: int) -> int:
    low, middle = at(table, first + (stones & 255)), at(table, first + 256 + (stones >> 8 & 255))
    return int(low | middle | at(table, first + 512 + (stones >> 16)))


@inline
def to_table_bits(stones: int) -> int:
    return _union(_TABLE_BITS, 0, stones)


@inline
def image(stones: int, symmetry: int) -> int:
    return _union(_IMAGES, symmetry * 768, stones)


@inline
def mill_lines(stones: int) -> int:
    return ALL_LINES ^ _union(_LINES_MET, 0, FULL ^ stones)


@inline
def in_mills(stones: int) -> int:
    lines = mill_lines(stones)
    return int(at(_POINTS_OF_LINES, lines & 255) | at(_POINTS_OF_LINES, 256 + (lines >> 8)))


@inline
def mills_through(stones: int, stone: int) -> int:
    """How many mills of the set hold this stone, given as a set of one."""
    return int(popcount(mill_lines(stones) & _union(_LINES_MET, 0, stone)))


@inline
def edges_clear_of(stones: int) -> int:
    return ALL_EDGES ^ _union(_EDGES_MET, 0, stones)


@inline
def slide_edges(stones: int) -> int:
    """The edges with one of the stones at just one end. XOR with such an edge makes the slide."""
    low, middle = at(_EDGES_MET_ONCE, stones & 255), at(_EDGES_MET_ONCE, 256 + (stones >> 8 & 255))
    return int(low ^ middle ^ at(_EDGES_MET_ONCE, 512 + (stones >> 16)))


@inline
def unslide_edges(stones: int) -> int:
    """The edges along which one of the stones may just have come without closing a mill."""
    low, middle = at(_EDGES_AND_MILLS, stones & 255), at(_EDGES_AND_MILLS, 256 + (stones >> 8 & 255))
    high = at(_EDGES_AND_MILLS, 512 + (stones >> 16))
    lines = (low & middle & high) >> len(EDGES)
    at_mills = at(_EDGES_OF_LINES, lines & 255) | at(_EDGES_OF_LINES, 256 + (lines >> 8))
    return int((low ^ middle ^ high) & ~at_mills & ALL_EDGES)


@inline
def closing_edges(stones: int) -> int:
    """The edges along which a slide closes a mill, if the other side is not in the way."""
    slides = ~(_union(_CLOSERS_NEEDING, 0, FULL ^ stones) | _union(_CLOSERS_ENDING, 0, stones))
    return (slides | slides >> len(EDGES)) & ALL_EDGES


@inline
def closing_lines(stones: int, other: int) -> int:
    """The lines that hold two of the stones and none of the other side's, where the stones are three."""
    once = at(_LINES_MET_ODDLY, stones & 255) ^ at(_LINES_MET_ODDLY, 256 + (stones >> 8 & 255))
    once ^= at(_LINES_MET_ODDLY, 512 + (stones >> 16))
    return int(_union(_LINES_MET, 0, stones) & ~once & ~_union(_LINES_MET, 0, other))


@inline
def list_flights(stones: int, empty: int, out: Ints, count: int) -> int:
    """Append every set that one flight turns the stones into."""
    origins = stones
    while origins:
        rest, origins = stones ^ origins & -origins, origins & origins - 1
        targets = empty
        while targets:
            put(out, count, rest | targets & -targets)
            targets, count = targets & targets - 1, count + 1
    return count


@inline
def list_slides(stones: int, edges: int, listed: Ints, out: Ints, count: int) -> int:
    """Append the set after the slide along each of the edges. Up to eight more entries are overwritten.

    `listed` is a copy of `EDGES_LISTED` that starts on a cache line, as Numba's constants do not.
    """
    for byte in range(len(EDGES) // 8):
        chosen = edges >> 8 * byte & 255
        store_eight_toggled(out, count, listed, (byte * 256 + chosen) * 8, stones)
        count += popcount(chosen)
    return count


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
