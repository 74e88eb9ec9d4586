"""Blanking the placing positions that no game reaches, which then take almost no room.

While stones are placed, each mill was paid for by a capture and stands until a stone is taken from it.
A blanked position is still answered, by look-ahead, so nothing but speed depends on this test.
"""

from horsemill.morris.jit.arrays import Bytes, empty_bytes
from horsemill.morris.jit.bits import deposit
from horsemill.morris.jit.primitives import at, kernel, popcount, put
from horsemill.morris.rules.board import Board
from horsemill.morris.tables.format.codes import ABSENT
from horsemill.morris.tables.format.geometry import mill_lines
from horsemill.morris.tables.format.layout import Layout, layout_of
from horsemill.morris.tables.format.rings import FULL
from horsemill.morris.tables.format.subspace import Subspace


def _possible_mills(board: Board, taken: int, lost: int) -> int:
    """The set of the numbers of mills that a side can have, given how many one stone makes or breaks."""
    most = max(map(len, board.mills_through))
    return sum(1 << mills for mills in range(max(0, taken - most * lost), most * taken + 1))


@kernel
def _copy_reachable(
    layout: Layout, table: Bytes, first: int, stop: int, mover_mills: int, other_mills: int, out: Bytes
) -> None:
    for row in range(first, stop):
        other = at(layout.others.rows, row)
        if other_mills >> popcount(mill_lines(layout.geometry, other)) & 1:
            for column in range(len(layout.columns)):
                mills = popcount(
                    mill_lines(layout.geometry, deposit(at(layout.columns, column), FULL ^ other))
                )
                code = at(table, row * layout.stride + column)
                put(out, (row - first) * layout.stride + column, code if mover_mills >> mills & 1 else ABSENT)


def reachable_bytes(subspace: Subspace, table: Bytes, start: int, stop: int) -> Bytes:
    """`table[start:stop]`, with the unreachable positions blanked."""
    board, stride = subspace.board, subspace.stride
    by_other, by_mover = (subspace.rules.stones - total for total in subspace.totals)
    first, last = start // stride, -(-stop // stride)
    out = empty_bytes((last - first) * stride)
    mills = _possible_mills(board, by_mover, by_other), _possible_mills(board, by_other, by_mover)
    _copy_reachable(layout_of(subspace), table, first, last, *mills, out)
    return out[start - first * stride : stop - first * stride]
