"""Blanking the placing positions that no game reaches, which then take almost no room.

While stones are placed, each mill was paid for by a capture and stands until a stone is taken from it.
A blanked position is still answered, by look-ahead, so nothing but speed depends on this test.
"""

from horsemill.morris.jit.primitives import at, kernel, popcount, put
from horsemill.morris.tables.codes import ABSENT
from horsemill.morris.tables.compiled.bits import deposit
from horsemill.morris.tables.compiled.geometry import FULL, Bytes, mill_lines
from horsemill.morris.tables.compiled.layout import Layout, empty_bytes, layout_of
from horsemill.morris.tables.subspace import Subspace


def _possible_mills(taken: int, lost: int) -> int:
    """The set of the numbers of mills that a side can have. One stone makes or breaks at most two."""
    return sum(1 << mills for mills in range(max(0, taken - 2 * lost), 2 * taken + 1))


@kernel
def _copy_reachable(
    layout: Layout, table: Bytes, first: int, stop: int, mover_mills: int, other_mills: int, out: Bytes
) -> None:
    for row in range(first, stop):
        other = at(layout.others.rows, row)
        if other_mills >> popcount(mill_lines(other)) & 1:
            for column in range(len(layout.columns)):
                mills = popcount(mill_lines(deposit(at(layout.columns, column), FULL ^ other)))
                code = at(table, row * layout.stride + column)
                put(out, (row - first) * layout.stride + column, code if mover_mills >> mills & 1 else ABSENT)


def thinned_bytes(subspace: Subspace, table: Bytes, start: int, stop: int) -> Bytes:
    """`table[start:stop]`, with the unreachable positions blanked."""
    stride, (by_mover, by_other) = subspace.stride, subspace.taken
    first, last = start // stride, -(-stop // stride)
    out = empty_bytes((last - first) * stride)
    mills = _possible_mills(by_mover, by_other), _possible_mills(by_other, by_mover)
    _copy_reachable(layout_of(subspace), table, first, last, *mills, out)
    return out[start - first * stride : stop - first * stride]
