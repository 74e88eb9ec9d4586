"""A graph without choices in fractions: its equations over the integers, and its plies one by one."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq

from horsemill.chase.explicit.graph import Graph
from horsemill.chase.explicit.nodes import ENDS, ROLLS
from horsemill.chase.numerics.arrays import Array, Mask
from horsemill.chase.numerics.blocks import Row, solve_rows
from horsemill.chase.numerics.endings import follow_exactly
from horsemill.chase.numerics.work import MAX_UNKNOWNS, Work


class _Values(dict[int, list[Any]]):
    """A node that is not solved for has its sources as values: a few nodes of a large graph cost little."""

    def __init__(self, sources: Sequence[Array]) -> None:
        self._sources = sources

    def __missing__(self, node: int) -> list[Any]:
        return [int(source[node]) for source in self._sources]


def solve_exactly(
    chain: Graph, live: Mask, sources: Sequence[Array], work: Work, effort: float = math.inf
) -> Mapping[int, list[Any]]:
    """For each node, its value under each source of whole numbers, as FLINT fractions."""
    unknowns = (np.flatnonzero(live[chain.starts]) + ENDS).tolist()
    later = (np.flatnonzero(live[chain.starts.stop :]) + chain.starts.stop).tolist()[::-1]
    values = _Values(sources)

    def build() -> list[Row]:
        rows = {node: Row(1, {number: 1}, [0] * len(sources)) for number, node in enumerate(unknowns)}
        for node in later:
            rows[node] = _row(_targets(chain, node), values[node], rows, values)
        return [_row(_targets(chain, node), values[node], rows, values) for node in unknowns]

    for node, solved in zip(
        unknowns, solve_rows(len(unknowns), build, work, effort, MAX_UNKNOWNS), strict=True
    ):
        values[node] = solved
    for node in later:
        targets = _targets(chain, node)
        values[node] = [
            own + fmpq(1, targets.total()) * sum(weight * values[to][at] for to, weight in targets.items())
            for at, own in enumerate(values[node])
        ]
    return values


def exact_endings(chain: Graph, start: Mapping[int, int]) -> Iterator[tuple[Fraction, Fraction]]:
    steps = follow_exactly(start, lambda node: _targets(chain, node), (0, 1))
    while True:
        for layers in chain.plies:
            yield [next(steps) for _ in layers][-1]


def _targets(chain: Graph, node: int) -> Counter[int]:
    nodes = chain.nodes
    targets = nodes.targets[nodes.first[node] :][: nodes.fanout[node]].tolist()
    if nodes.kind[node] < ROLLS:
        return Counter(targets)
    return Counter(dict(zip(targets, map(int, nodes.weights[nodes.kind[node]]), strict=False)))


def _row(targets: Counter[int], own: list[int], rows: dict[int, Row], sources: _Values) -> Row:
    """A node in terms of the unknowns, from its targets in terms of them."""
    parts = [(weight, rows.get(target) or Row(1, {}, sources[target])) for target, weight in targets.items()]
    unit = math.lcm(*(part.scale for _, part in parts))
    scale, weights = unit * targets.total(), dict[int, int]()
    gains = [scale * gain for gain in own]
    for weight, part in parts:
        factor = weight * unit // part.scale
        gains = [gain + factor * more for gain, more in zip(gains, part.gains, strict=True)]
        for unknown, share in part.weights.items():
            weights[unknown] = weights.get(unknown, 0) + factor * share
    return Row(scale, weights, gains)
