"""Steps between the sets of n stones and those of n + 1, done for 64 rows at once.

Among a row's free points, the columns are the same sets in every row. So rows are interleaved, a lane each,
and adding or taking a stone becomes a vector operation between two columns.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from horsemill.morris.jit.arrays import Bytes, Ints
from horsemill.morris.jit.lanes import LANES, SQUARE, load, transpose_square, where_bit
from horsemill.morris.jit.primitives import at, inline, kernel, put
from horsemill.morris.rules.board import Board
from horsemill.morris.tables.format.layout import (
    Classes,
    classes_of,
    rank,
    subsets,
)
from horsemill.morris.tables.format.rings import (
    POINT_COUNT,
)

WORDS_A_LINE = LANES // 4


@kernel
def _fill_removals(sets: Ints, smaller: Classes, out: Ints) -> None:
    count = 0
    for number in range(len(sets)):
        stones = rest = at(sets, number)
        while rest:
            put(out, count, rank(smaller, stones ^ rest & -rest) * LANES)
            rest, count = rest & rest - 1, count + 1


@lru_cache(maxsize=3)
def removals(board: Board, row_stones: int, stones: int) -> Ints:
    """For each column of so many stones and each stone in turn, where the column without it starts."""
    sets = subsets(POINT_COUNT - row_stones, stones)
    out = np.empty(len(sets) * stones, np.int32)
    _fill_removals(sets, classes_of(board, stones - 1), out)
    return out


@inline
def transpose(source: Bytes, first: int, step: int, out: Bytes, index: int) -> None:
    """Transpose 64 lines of 64 bytes, which start `step` bytes apart."""
    for line in range(0, LANES, SQUARE):
        for lane in range(0, LANES, SQUARE):
            transpose_square(source, first + line * step + lane, step, out, index + lane * LANES + line)


@inline
def byte_of_words(tile: Bytes, word: int, byte: int) -> Any:
    """One byte of the nth int32 of each line, once the lines have been transposed."""
    return load(tile, (4 * word + byte) * LANES)


@inline
def where_stone(low_flags: Any, high_flags: Any, stone: int, if_set: Any, if_clear: Any) -> Any:
    """Choose by the flag of a stone. From the ninth stone on, it lies in a second byte."""
    if stone < 8:
        return where_bit(low_flags, stone, if_set, if_clear)
    return where_bit(high_flags, stone - 8, if_set, if_clear)
