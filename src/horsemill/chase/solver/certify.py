"""Values with proven error bounds, from methods that need not be trusted.

A method's guess is rounded to a grid so coarse that every sum over moves is exact in floating point, in
any order. So its residual is known exactly, and the error is at most the residual times the expected
length of the game, which is bounded in the same way. See docs/chase-method.md.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from horsemill.chase.solver.arrays import ROUNDOFF, Floats, largest
from horsemill.chase.solver.chain import Chain
from horsemill.chase.solver.work import Work

SAFETY = 1 + 2.0**-40
"""Covers the rounding in the few operations that compute a bound itself."""

_MOST_CORRECTIONS = 12


class Guess(NamedTuple):
    first: Floats
    """The first side's table, from which one ply gives the second side's."""
    second_met: Floats | None = None
    """The second side's values where the pieces have met, if the guess fits others than the source's."""


Method = Callable[[Floats, float, Work], Guess]
"""Takes a source, the residual to aim for, and where to report progress."""


class Estimate(NamedTuple):
    """Values whose error is at most `per_ply * expected length + once + relative * |value|`."""

    values: Floats
    per_ply: float
    once: float
    relative: float


def refinements(
    chain: Chain, source: Floats, method: Method, tolerance: float, work: Work
) -> Iterator[Estimate]:
    """Ever better estimates, until the method stops gaining. The source must be held exactly.

    Each correction has its own finer grid, so together they carry more than double precision.
    """
    weights = [np.where(chain.live[side], chain.movers[side].degree, 1.0) for side in (0, 1)]
    # Residuals are kept multiplied by the number of moves, which needs no division.
    scaled = [source[side] * weights[side] for side in (0, 1)]
    slack = 0.0 if source.dtype == bool else ROUNDOFF * largest(source)
    residual, values, corrections, previous = source, None, 0.0, math.inf
    for count in range(_MOST_CORRECTIONS):
        guess = method(residual, tolerance, work if count == 0 else work.part(1.0, 1.0))
        term = _subtract_guess(chain, guess, residual, scaled, weights)
        if term is None:
            return
        corrections += largest(term) if count else 0.0
        values = term if values is None else values + term
        residual = np.empty_like(term)
        for side in (0, 1):
            np.divide(scaled[side], weights[side], out=residual[side])
        once = largest(residual[~chain.live])
        per_ply = largest(residual * chain.live) if once else largest(residual)
        size = max(once, per_ply)
        slack += 2 * ROUNDOFF * size
        rounding = 2 * count * ROUNDOFF
        yield Estimate(values, per_ply + slack, once + slack + 2 * rounding * corrections, rounding)
        if not 0 < size < previous / 2:
            return
        previous = size


def _subtract_guess(
    chain: Chain, guess: Guess, source: Floats, scaled: list[Floats], weights: list[Floats]
) -> Floats | None:
    """Round a guess to its grid, take its exact effect off the scaled residuals, and return both tables."""
    top = largest(guess.first) + (1.0 if source.dtype == bool else largest(source[1]))
    if guess.second_met is not None:
        top = max(top, largest(guess.second_met))
    if not 1e-250 < top < 1e250:
        return None
    # A sum over moves, less as many times one value, stays below 2**53 steps of this grid.
    most_moves = max(mover.most_moves for mover in chain.movers)
    grid = 2.0 ** (math.frexp(2.001 * most_moves * top)[1] - 53)

    term = np.empty((2, *chain.pairs.shape))
    _round_to(grid, guess.first, term[0])
    for side in (1, 0):
        change = chain.total(side, term[1 - side])
        change *= chain.live[side]
        if side == 1:
            np.divide(change, weights[1], out=term[1])
            term[1] += source[1]
            if guess.second_met is not None:
                term[1][chain.pairs.met] = guess.second_met
            _round_to(grid, term[1], term[1])
        change -= weights[side] * term[side]
        scaled[side] += change
    return term


def _round_to(grid: float, values: Floats, out: Floats) -> None:
    np.multiply(values, 1 / grid, out=out)
    np.rint(out, out=out)
    out *= grid
