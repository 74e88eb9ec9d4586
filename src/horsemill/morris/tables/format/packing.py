"""Blocks as they are compressed: a bit for each position that is no draw, and then the codes of those.

Runs of draws would otherwise become many short matches, which are the slow part of Zstandard.
`TableFile.code_in` reads a block in plain Python.
"""

from horsemill.morris.jit import lanes
from horsemill.morris.jit.arrays import Bytes, Longs
from horsemill.morris.jit.bits import put_word, word_at
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.jit.primitives import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.tables.format.codes import DRAWN

_ALL = -1


@kernel
def split_blocks(table: Bytes, block_length: int, out: Bytes, bounds: Longs) -> None:
    """Block n goes to `out[bounds[n]:bounds[n + 1]]`. A short last block is filled up with draws."""
    end = 0
    for block in range(len(bounds) - 1):
        put(bounds, block, end)
        marks, end = end, end + block_length // 8
        for line in range(block * block_length, (block + 1) * block_length, LANES):
            decided = ~lanes.equal_bits(lanes.load(table, line), DRAWN) if line < len(table) else 0
            put_word(out, marks, decided)
            marks += LANES // 8
            if decided == _ALL:
                lanes.store(out, end, lanes.load(table, line))
                decided, end = 0, end + LANES
            while decided:
                put(out, end, at(table, line + trailing_zeros(decided)))
                decided, end = decided & decided - 1, end + 1
    put(bounds, len(bounds) - 1, end)


@kernel
def join_blocks(blocks: Bytes, block_length: int, skip: int, out: Bytes) -> None:
    """Fill `out` with the table that some blocks in a row hold, from the line at `skip` on."""
    marks = source = 0
    for line in range(-skip, len(out), LANES):
        if (line + skip) & block_length - 1 == 0:
            marks, source = source, source + block_length // 8
        decided, marks = word_at(blocks, marks), marks + LANES // 8
        if line < 0:
            source += popcount(decided)
        elif decided == _ALL:
            lanes.store(out, line, lanes.load(blocks, source))
            source += LANES
        else:
            lanes.store(out, line, lanes.splat(DRAWN))
            while decided:
                put(out, line + trailing_zeros(decided), at(blocks, source))
                decided, source = decided & decided - 1, source + 1


@inline
def _index_lines(blocks: Bytes, start: int, line_starts: Longs) -> int:
    """Note where the codes of each line of a block start, and return where the block ends."""
    source = start + len(line_starts) * LANES // 8
    for line in range(len(line_starts)):
        put(line_starts, line, source)
        source += popcount(word_at(blocks, start + line * LANES // 8))
    return source


@kernel
def pick_codes(blocks: Bytes, offsets: Longs, members: Longs, line_starts: Longs, found: Bytes) -> None:
    """Look up some of the offsets. They come block by block, and `blocks` holds just their blocks."""
    within = len(line_starts) * LANES - 1
    current, start, end = -1, 0, 0
    for number in range(len(members)):
        member = at(members, number)
        offset = at(offsets, member)
        if offset & ~within != current:
            current, start = offset & ~within, end
            end = _index_lines(blocks, start, line_starts)
        line, lane = (offset & within) // LANES, offset % LANES
        decided = word_at(blocks, start + line * LANES // 8)
        before = popcount(decided & ~(_ALL << lane))
        put(found, member, at(blocks, at(line_starts, line) + before) if decided >> lane & 1 else DRAWN)
