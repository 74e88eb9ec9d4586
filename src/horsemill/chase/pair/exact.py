"""Exact fractions: the chain's equations over the integers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from horsemill.chase.answer import Answer
from horsemill.chase.numerics.arrays import Indices, Mask
from horsemill.chase.numerics.blocks import Row, solve_rows
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.chain import Chain, Mover, wins
from horsemill.chase.pair.choices import Policy
from horsemill.chase.pair.random_play import Prospects


def solve_exactly(
    chain: Chain, sources: Sequence[Mask], work: Work, effort: float = math.inf
) -> dict[int, list[Any]]:
    """For each canonical live entry of the first side, its value under each source, as FLINT fractions."""
    unknowns = chain.unknowns(0)
    values = solve_rows(len(unknowns), lambda: _rows(chain, unknowns, sources), work, effort)
    return dict(zip(unknowns.tolist(), values, strict=True))


def exact_answer(movers: tuple[Mover, Mover], work: Work) -> Answer:
    """For any two movers, White first, of whom at most one follows a policy."""
    pairs, white = movers[0].pairs, movers[0]
    prospects = Prospects(movers, work.part(0.0, 0.0))
    sources = [wins(pairs, 0), prospects.endless, prospects.live]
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
    return Answer.of_fractions(solved, prospects.outlook)


def _moves(chain: Chain, side: int, entries: Indices) -> list[list[int]]:
    following, real = chain.movers[side].successors(entries)
    return [row[kept].tolist() for row, kept in zip(following.T, real.T, strict=True)]


def _rows(chain: Chain, unknowns: Indices, sources: Sequence[Mask]) -> list[Row]:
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
        rows.append(Row(scale, weights, gains))
    return rows
