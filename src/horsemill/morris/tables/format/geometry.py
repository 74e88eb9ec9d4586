"""The mills and slides of a board of rings, as look-up tables that kernels take as one argument.

Sets of lines and of edges are numbered like `Board.lines` and `Board.edges`.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from horsemill.morris.jit.arrays import Ints, empty_bytes
from horsemill.morris.jit.lanes import store_eight_toggled
from horsemill.morris.jit.primitives import at, inline, popcount, put
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.stones import mask_of
from horsemill.morris.tables.format.index import index_of
from horsemill.morris.tables.format.rings import POINT_COUNT, by_bytes, byte_table

MOST_LINES, MOST_EDGES, MOST_CLOSERS = 20, 40, 120
_ALL_EDGES = (1 << MOST_EDGES) - 1
_HALF_OF_LINES = MOST_LINES // 2

Geometry = Any
"""A record of `_FIELDS`. Its tables lie at fixed offsets, so a kernel spends one register on them all."""

_FIELDS = np.dtype(
    [
        # For each byte of a set of edges: those edges, and then others up to eight. First, to be aligned.
        ("edges_listed", np.int32, MOST_EDGES * 256),
        # For each byte of a set of stones.
        ("edges_clear", np.int64, 768),
        ("edges_and_lines", np.int64, 768),  # the edges met once, and above them `lines_filled`
        ("lines_filled", np.int32, 768),  # those that lack no stone of this byte
        ("lines_met", np.int32, 768),
        ("lines_met_oddly", np.int32, 768),
        # For each half of a set of lines.
        ("edges_of_lines", np.int64, 2 << _HALF_OF_LINES),
        ("points_of_lines", np.int32, 2 << _HALF_OF_LINES),
        ("mills", np.int32, MOST_LINES),
        ("edges", np.int32, MOST_EDGES),
        ("closer_stones", np.int32, MOST_CLOSERS),
        ("closer_targets", np.int32, MOST_CLOSERS),
        ("closer_edges", np.int32, MOST_CLOSERS),
        ("mill_count", np.int64),
        ("edge_count", np.int64),
        ("closer_count", np.int64),
    ],
    align=True,
)


class Closer(NamedTuple):
    """A slide, and the stones with which it closes a mill: its own and two more."""

    stones: int
    target: int
    edge: int


def closers_of(board: Board) -> list[Closer]:
    to_bits = index_of(board).to_bits
    return [
        Closer(to_bits(mill ^ mask_of(edge)), to_bits(1 << target), to_bits(mask_of(edge)))
        for edge in board.edges
        for origin, target in (edge, edge[::-1])
        for mill in board.mills_through[target]
        if not mill >> origin & 1
    ]


def _meeting(sets: Sequence[int], stones: int) -> int:
    return sum(1 << number for number, members in enumerate(sets) if members & stones)


def _padded(values: Sequence[int], length: int) -> list[int]:
    return [*values, *[0] * (length - len(values))]


@cache
def geometry_of(board: Board, with_mills: bool = True) -> Geometry:
    """Without mills for a side that has no stone to take, and whose every slide is therefore quiet."""
    to_bits = index_of(board).to_bits
    mills = [to_bits(mill) for mill in board.mills] if with_mills else []
    edges = [to_bits(mask_of(edge)) for edge in board.edges]
    closers = closers_of(board) if with_mills else []
    edges_at = [_meeting(edges, 1 << bit) for bit in range(POINT_COUNT)]
    lines_at = [_meeting(mills, 1 << bit) for bit in range(POINT_COUNT)]
    lines_filled = (1 << len(mills)) - 1 ^ byte_table(lines_at).reshape(-1, 256)[:, ::-1].ravel()
    set_bits_first = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable")
    all_mills, all_edges = _padded(mills, MOST_LINES), _padded(edges, MOST_EDGES)
    fields = {
        "edges_listed": np.reshape(all_edges, (-1, 8))[:, set_bits_first].ravel(),
        "edges_clear": (1 << len(edges)) - 1 ^ byte_table(edges_at),
        "edges_and_lines": lines_filled << MOST_EDGES | byte_table(edges_at, np.bitwise_xor),
        "lines_filled": lines_filled,
        "lines_met": byte_table(lines_at),
        "lines_met_oddly": byte_table(lines_at, np.bitwise_xor),
        "edges_of_lines": byte_table([_meeting(edges, mill) for mill in all_mills], bits=_HALF_OF_LINES),
        "points_of_lines": byte_table(all_mills, bits=_HALF_OF_LINES),
        "mills": all_mills,
        "edges": all_edges,
        "closer_stones": _padded([closer.stones for closer in closers], MOST_CLOSERS),
        "closer_targets": _padded([closer.target for closer in closers], MOST_CLOSERS),
        "closer_edges": _padded([closer.edge for closer in closers], MOST_CLOSERS),
        "mill_count": len(mills),
        "edge_count": len(edges),
        "closer_count": len(closers),
    }
    geometry = empty_bytes(_FIELDS.itemsize).view(_FIELDS)
    for name, values in fields.items():
        geometry[name] = values
    return geometry[0]


@inline
def _of_lines(table: Any, lines: int) -> int:
    low, high = lines & (1 << _HALF_OF_LINES) - 1, lines >> _HALF_OF_LINES
    return int(at(table, low) | at(table, (1 << _HALF_OF_LINES) + high))


@inline
def _lines_met(geometry: Geometry, stones: int) -> int:
    low, middle, high = by_bytes(geometry.lines_met, stones, 0)
    return low | middle | high


@inline
def mill_lines(geometry: Geometry, stones: int) -> int:
    low, middle, high = by_bytes(geometry.lines_filled, stones, 0)
    return low & middle & high


@inline
def in_mills(geometry: Geometry, stones: int) -> int:
    return _of_lines(geometry.points_of_lines, mill_lines(geometry, stones))


@inline
def mills_through(geometry: Geometry, stones: int, stone: int) -> int:
    """How many mills of the set hold this stone, given as a set of one."""
    return int(popcount(mill_lines(geometry, stones) & _lines_met(geometry, stone)))


@inline
def edges_clear_of(geometry: Geometry, stones: int) -> int:
    low, middle, high = by_bytes(geometry.edges_clear, stones, 0)
    return low & middle & high


@inline
def slide_edges(geometry: Geometry, stones: int) -> int:
    """The edges with one of the stones at just one end. XOR with such an edge makes the slide."""
    low, middle, high = by_bytes(geometry.edges_and_lines, stones, 0)
    return (low ^ middle ^ high) & _ALL_EDGES


@inline
def unslide_edges(geometry: Geometry, stones: int, clear: int) -> int:
    """Of the `clear` edges, those along which one of the stones may just have come without closing a mill."""
    low, middle, high = by_bytes(geometry.edges_and_lines, stones, 0)
    return (
        (low ^ middle ^ high)
        & clear
        & ~_of_lines(geometry.edges_of_lines, (low & middle & high) >> MOST_EDGES)
    )


@inline
def closing_lines(geometry: Geometry, stones: int, other: int) -> int:
    """The lines that hold two of the stones and none of the other side's, where the stones are three."""
    low, middle, high = by_bytes(geometry.lines_met_oddly, stones, 0)
    return _lines_met(geometry, stones) & ~(low ^ middle ^ high) & ~_lines_met(geometry, other)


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
def _list_byte(geometry: Geometry, stones: int, edges: int, byte: int, out: Ints, count: int) -> int:
    chosen = edges >> 8 * byte & 255
    store_eight_toggled(out, count, geometry.edges_listed, (byte * 256 + chosen) * 8, stones)
    return int(count + popcount(chosen))


@inline
def list_slides(geometry: Geometry, stones: int, edges: int, out: Ints, count: int) -> int:
    """Append the set after the slide along each of the edges. Up to eight more entries are overwritten."""
    for byte in range(4):
        count = _list_byte(geometry, stones, edges, byte, out, count)
    return _list_byte(geometry, stones, edges, 4, out, count) if geometry.edge_count > 32 else count
