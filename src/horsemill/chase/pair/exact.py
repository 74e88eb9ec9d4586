"""Exact fractions: the chain's equations over the integers, one strongly connected block at a time."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from graphlib import TopologicalSorter
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from horsemill.chase.numerics.arrays import ROUNDOFF, Floats, Indices, Mask
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.answer import Answer
from horsemill.chase.pair.best_play.improvement import Aim
from horsemill.chase.pair.chain import Chain, Mover, wins
from horsemill.chase.pair.choices import Policy
from horsemill.chase.pair.random_play import Prospects
from horsemill.chase.pair.walk import Walk

_UNIT_OF_EFFORT = 2 * 1300**3
"""A few seconds' work, counting the unknowns times the squared size of each block."""


class TooCostlyError(Exception):
    """Exact arithmetic that nobody asked for would take too long."""


class _Row(NamedTuple):
    """`scale * x[this unknown] = gains + the sum of weight * x[unknown]`, for each source."""

    scale: int
    weights: dict[int, int]
    gains: list[int]


def solve_exactly(
    chain: Chain, sources: Sequence[Mask], work: Work, effort: float = math.inf
) -> dict[int, list[Any]]:
    """For each canonical live entry of the first side, its value under each source, as FLINT fractions."""
    started, unknowns = time.monotonic(), chain.unknowns(0)
    if len(unknowns) ** 2 / effort > _UNIT_OF_EFFORT:
        raise TooCostlyError
    rows = _rows(chain, unknowns, sources)
    blocks = _blocks(rows)
    cost = sum(len(block) ** 2 for block in blocks)
    if cost * len(rows) / effort > _UNIT_OF_EFFORT:
        raise TooCostlyError
    work = work.part(_share_spent(time.monotonic() - started, blocks), 1.0)
    values: dict[int, list[Any]] = {}
    done = 0
    for block in blocks:
        part = work.part(done / cost, (done := done + len(block) ** 2) / cost)
        values.update(zip(block, _solve_block(block, rows, values, part), strict=True))
    return {entry: values[unknown] for unknown, entry in enumerate(unknowns.tolist())}


def settle(
    random: Walk, policy: Policy, aim: Aim, work: Work, effort: float = math.inf
) -> tuple[Policy, Floats]:
    """Policy iteration in fractions. Returns a best policy, and the rank of each of its values."""
    pairs = random.pairs
    source = aim.live if aim.goal is None else aim.goal
    while True:
        solved = solve_exactly(Chain((random, policy), aim.live), [source], work, effort)
        ranks = _ranks({entry: values[0] for entry, values in solved.items()}, source[0] & ~aim.live[0])
        after = aim.sign * pairs.flip(ranks)
        best, destinations = aim.options.best(after)
        gains = (best > policy.total(after)) & aim.live[1] & pairs.canonical
        if not gains.any():
            return policy, ranks
        policy = policy.switched(gains, destinations)


def exact_answer(movers: tuple[Mover, Mover], work: Work) -> Answer:
    """For any two movers, White first, of whom at most one follows a policy."""
    pairs, white = movers[0].pairs, movers[0]
    prospects = Prospects(movers, work.part(0.0, 0.0))
    unbounded, endless = prospects.may_not_end[0], prospects.endless
    sources = [wins(pairs, 0), endless, prospects.live]
    work = work.part(0.0, 1.0, "solving in fractions")
    if isinstance(white, Policy):
        # With the random side's states as the unknowns, a round has no more terms than a ply.
        sources = [source[::-1] for source in sources]
        later = solve_exactly(Chain((movers[1], white), prospects.live[::-1]), sources, work)
        entries = Chain(movers, prospects.live).unknowns(0)
        solved = {}
        for entry, following in zip(entries.tolist(), white.successors(entries)[0][0].tolist(), strict=True):
            win, never, plies = later.get(following) or [int(source[0].take(following)) for source in sources]
            solved[entry] = [win, never, plies + 1]
    else:
        solved = solve_exactly(Chain(movers, prospects.live), sources, work)
    tables = np.zeros((3, endless[0].size))
    tables[1] = endless[0].ravel()
    for entry, values in solved.items():
        tables[:, entry] = [int(value.numerator) / int(value.denominator) for value in values]
    win_table, never_table, plies_table = tables.reshape(3, *pairs.shape)
    plies_table[unbounded] = np.inf
    return Answer(win_table, never_table, plies_table, 4 * ROUNDOFF, 0.0, 2 * ROUNDOFF, solved)


def _share_spent(seconds: float, blocks: list[list[int]]) -> float:
    """Setting up counts as progress, or the time left would be scaled up from a share near 0."""
    from horsemill.chase.numerics.rational import typical_seconds

    return seconds / (seconds + sum(typical_seconds(len(block)) for block in blocks) or 1.0)


def _moves(chain: Chain, side: int, entries: Indices) -> list[list[int]]:
    following, real = chain.movers[side].successors(entries)
    return [row[kept].tolist() for row, kept in zip(following.T, real.T, strict=True)]


def _rows(chain: Chain, unknowns: Indices, sources: Sequence[Mask]) -> list[_Row]:
    number = {entry: unknown for unknown, entry in enumerate(unknowns.tolist())}
    middles = chain.unknowns(1)
    replies = dict(zip(middles.tolist(), _moves(chain, 1, middles), strict=True))
    first, second = ([set(np.flatnonzero(source[side]).tolist()) for source in sources] for side in (0, 1))
    rows = []
    for entry, moves in zip(number, _moves(chain, 0, unknowns), strict=True):
        unit = math.lcm(*(len(replies[middle]) for middle in moves if middle in replies))
        scale = unit * len(moves)
        weights: dict[int, int] = {}
        gains = [
            scale * (entry in now) + unit * sum(middle in then for middle in moves)
            for now, then in zip(first, second, strict=True)
        ]
        for ends in (replies[middle] for middle in moves if middle in replies):
            weight = unit // len(ends)
            for end in ends:
                if end in number:
                    weights[number[end]] = weights.get(number[end], 0) + weight
                else:
                    gains = [gain + weight * (end in now) for gain, now in zip(gains, first, strict=True)]
        rows.append(_Row(scale, weights, gains))
    return rows


def _blocks(rows: list[_Row]) -> list[list[int]]:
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
    block: list[int], rows: list[_Row], known: dict[int, list[Any]], work: Work
) -> list[list[Any]]:
    from horsemill.chase.numerics.rational import solve_rational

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


def _ranks(values: dict[int, Any], ones: Mask) -> Floats:
    """A table of floats in the same order as the fractions; every other entry is 1 or 0."""
    zero, one = -1, -2
    every = {**values, zero: 0, one: 1}
    rank = {
        entry: float(place)
        for place, (_, tied) in enumerate(groupby(sorted(every, key=every.__getitem__), every.__getitem__))
        for entry in tied
    }
    table = np.where(ones, rank[one], rank[zero])
    table.put(np.array(list(values), dtype=np.intp), [rank[entry] for entry in values])
    return table
