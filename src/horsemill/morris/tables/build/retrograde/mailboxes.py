"""Sorting the positions of a level by row, in two steps that each stay in the processor's cache.

Each thread posts its positions to boxes, one for each run of rows. A box is a chain of chunks.
Whoever empties a box then sorts it by row, a piece at a time.
"""

from typing import NamedTuple

import numpy as np

from horsemill.morris.jit.arrays import Ints
from horsemill.morris.jit.bits import prefetch
from horsemill.morris.jit.primitives import at, inline, put
from horsemill.morris.tables.format.layout import (
    Layout,
)
from horsemill.morris.tables.format.rings import (
    FULL,
    POINT_COUNT,
)

CHUNK = 256
PIECE = 256 * CHUNK
MOST_BOX_ROWS = 256  # A letter has eight bits for the row, above a set of stones.
_SET_BITS = POINT_COUNT
_BOX_BYTES = 1 << 21  # of the table
_FEWEST_BOXES = 64  # so that threads share even a small table
_LETTERS_A_LINE = 16


class Mailboxes(NamedTuple):
    """Each array has a row for each thread. An end is the index after a chunk's last letter, or 0."""

    letters: Ints
    ends: Ints  # of each box's newest chunk
    earlier: Ints  # for each chunk, the end of the one before it in its box
    row_bits: int  # a box has 2 ** row_bits rows


def new_mailboxes(layouts: list[Layout], threads: int, most_letters: int) -> list[Mailboxes]:
    """For each of some tables, of which only one gets letters at a time: so many from each thread."""
    shapes = []
    for layout in layouts:
        rows = len(layout.others.rows)
        box_rows = max(1, min(_BOX_BYTES // layout.stride, rows // _FEWEST_BOXES, MOST_BOX_ROWS))
        row_bits = box_rows.bit_length() - 1
        shapes.append((((rows - 1) >> row_bits) + 1, row_bits))
    chunks = 2 + most_letters // CHUNK + 2 * max(boxes for boxes, _ in shapes)
    letters, earlier = np.empty((threads, chunks * CHUNK), np.int32), np.empty((threads, chunks), np.int32)
    return [Mailboxes(letters, np.zeros((threads, boxes), np.int32), earlier, bits) for boxes, bits in shapes]


@inline
def of_thread(boxes: Mailboxes, thread: int) -> Mailboxes:
    return Mailboxes(boxes.letters[thread], boxes.ends[thread], boxes.earlier[thread], boxes.row_bits)


@inline
def post(own: Mailboxes, row: int, stones: int, used: int) -> int:
    """`used` is where the next new chunk starts; its new value is returned. The first chunk stays empty."""
    box = row >> own.row_bits
    end = at(own.ends, box)
    if end % CHUNK == 0:
        put(own.earlier, used // CHUNK, end)
        end, used = used, used + CHUNK
    put(own.letters, end, row - (box << own.row_bits) << _SET_BITS | stones)
    put(own.ends, box, end + 1)
    return used


@inline
def _row_in(letter: int) -> int:
    return letter >> _SET_BITS & MOST_BOX_ROWS - 1


@inline
def take_piece(boxes: Mailboxes, box: int, piece: Ints, starts: Ints, sets: Ints) -> int:
    """Take up to `PIECE` letters out of a box, and count them.

    The sets of the box's nth row end up in `sets[starts[n]:starts[n + 1]]`.
    """
    count = 0
    for thread in range(len(boxes.ends)):
        own = of_thread(boxes, thread)
        end = at(own.ends, box)
        while end and count + CHUNK <= PIECE:
            first = (end - 1) // CHUNK * CHUNK
            earlier = at(own.earlier, first // CHUNK)
            for ahead in range(max(0, earlier - CHUNK), earlier, _LETTERS_A_LINE):
                prefetch(own.letters, ahead)
            for number in range(end - first):
                put(piece, count + number, at(own.letters, first + number))
            count, end = count + end - first, earlier
        put(own.ends, box, end)
    if count:
        _sort_by_row(piece, count, 1 << boxes.row_bits, starts, sets)
    return count


@inline
def _sort_by_row(piece: Ints, count: int, rows: int, starts: Ints, sets: Ints) -> None:
    for row in range(rows + 1):
        put(starts, row, 0)
    for number in range(count):
        row = _row_in(at(piece, number))
        put(starts, row, at(starts, row) + 1)
    for row in range(rows):
        put(starts, row + 1, at(starts, row + 1) + at(starts, row))
    for number in range(count):
        letter = at(piece, number)
        place = at(starts, _row_in(letter)) - 1
        put(starts, _row_in(letter), place)
        put(sets, place, letter & FULL)
