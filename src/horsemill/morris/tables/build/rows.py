"""The rows of a table, on any board."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.rules.board import Board
from horsemill.morris.tables.format import layout
from horsemill.morris.tables.format.array_index import array_index_of
from horsemill.morris.tables.format.index import NO_MILL, ONE_MILL
from horsemill.morris.tables.format.subspace import RING_BOARDS, Subspace


@cache
def row_keys(board: Board, stones: int) -> NDArray[np.integer]:
    if board in RING_BOARDS:
        return layout.row_keys(layout.classes_of(board, stones))
    return array_index_of(board).row_keys(stones)


@cache
def _row_counts(board: Board, stones: int) -> tuple[int, ...]:
    keys = row_keys(board, stones)
    return len(keys), *keys.searchsorted([NO_MILL, ONE_MILL]).tolist()


def row_count(subspace: Subspace, mills: int = 0) -> int:
    """How many rows have at least so many mills, up to two. Those are the first."""
    return _row_counts(subspace.board, subspace.other)[mills]


def table_bytes(subspace: Subspace) -> int:
    return row_count(subspace) * subspace.stride
