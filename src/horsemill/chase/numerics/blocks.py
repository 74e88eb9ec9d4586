"""A Markov chain's equations over the integers, solved one strongly connected block at a time."""

import math
import time
from collections.abc import Callable, Sequence
from graphlib import TopologicalSorter
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from horsemill.chase.numerics.rational import solve_rational, typical_seconds
from horsemill.chase.numerics.work import Work

_UNIT_OF_EFFORT = 2 * 1300**3
"""A few seconds' work, counting the unknowns times the squared size of each block."""


class TooCostlyError(Exception):
    """Exact arithmetic would take too long. The argument is the number of unknowns."""


class Row(NamedTuple):
    """`scale * x[this unknown] = gains + the sum of weight * x[unknown]`, for each source."""

    scale: int
    weights: dict[int, int]
    gains: list[int]


def solve_rows(
    count: int, build: Callable[[], list[Row]], work: Work, effort: float = math.inf, most: float = math.inf
) -> list[list[Any]]:
    """For each of `count` unknowns, its value under each source, as FLINT fractions.

    Raises TooCostlyError beyond so many units of `effort`, or for a block of more than `most` unknowns.
    """
    started = time.monotonic()
    if count**2 / effort > _UNIT_OF_EFFORT:
        raise TooCostlyError(count)
    rows = build()
    blocks = _blocks(rows)
    cost, widest = sum(len(block) ** 2 for block in blocks), max(map(len, blocks), default=0)
    if cost * count / effort > _UNIT_OF_EFFORT or widest > most:
        raise TooCostlyError(widest)
    work = work.part(_share_spent(time.monotonic() - started, blocks), 1.0)
    values: dict[int, list[Any]] = {}
    done = 0
    for block in blocks:
        part = work.part(done / cost, (done := done + len(block) ** 2) / cost)
        values.update(zip(block, _solve_block(block, rows, values, part), strict=True))
    return [values[unknown] for unknown in range(count)]


def ranks(values: Sequence[Any]) -> list[float]:
    """Floats in the same order as some fractions, and equal only where those are."""
    found = [0.0] * len(values)
    for rank, (_, tied) in enumerate(
        groupby(sorted(range(len(values)), key=values.__getitem__), values.__getitem__)
    ):
        for place in tied:
            found[place] = float(rank)
    return found


def _share_spent(seconds: float, blocks: list[list[int]]) -> float:
    """Setting up counts as progress, or the time left would be scaled up from a share near 0."""
    return seconds / (seconds + sum(typical_seconds(len(block)) for block in blocks) or 1.0)


def _blocks(rows: list[Row]) -> list[list[int]]:
    """The strongly connected sets of unknowns, each after those that it depends on."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    if not rows:
        return []
    ends = np.array([end for row in rows for end in row.weights], dtype=np.int32)
    starts = np.cumsum([0, *(len(row.weights) for row in rows)], dtype=np.int32)
    graph = csr_array((np.ones(len(ends)), ends, starts), shape=(len(rows), len(rows)))
    labels = connected_components(graph, connection="strong")[1].tolist()
    members: dict[int, list[int]] = {}
    needs: dict[int, set[int]] = {}
    for unknown, (label, row) in enumerate(zip(labels, rows, strict=True)):
        members.setdefault(label, []).append(unknown)
        needs.setdefault(label, set()).update({labels[end] for end in row.weights} - {label})
    return [members[label] for label in TopologicalSorter(needs).static_order()]


def _solve_block(
    block: list[int], rows: list[Row], known: dict[int, list[Any]], work: Work
) -> list[list[Any]]:
    place = {unknown: index for index, unknown in enumerate(block)}
    matrix, right = [], []
    for unknown in block:
        scale, weights, gains = rows[unknown]
        terms = {place[unknown]: scale}
        for end, weight in weights.items():
            if end in place:
                terms[place[end]] = terms.get(place[end], 0) - weight
            else:
                gains = [gain + weight * value for gain, value in zip(gains, known[end], strict=True)]
        matrix.append(terms)
        right.append(gains)
    return solve_rational(matrix, right, work.tick)
