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

from horsemill.chase.numerics.arrays import ROUNDOFF, Array, Floats, largest
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.chain import Chain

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
    chain: Chain, source: Array, method: Method, tolerance: float, work: Work
) -> Iterator[Estimate]:
    """Ever better estimates, until the method stops gaining.

    Each correction has its own finer grid, so together they carry more than double precision.
    """
    degrees = [mover.degree for mover in chain.movers]
    # Residuals are kept multiplied by the number of moves, which needs no division.
    scaled = np.empty(source.shape)
    for side in (0, 1):
        np.multiply(source[side], degrees[side], out=scaled[side])
    slack = 0.0 if source.dtype == bool else ROUNDOFF * largest(source)
    residual, values, corrections, previous = source, None, 0.0, math.inf
    for count in range(_MOST_CORRECTIONS):
        guess = method(residual, tolerance, work if count == 0 else work.part(1.0, 1.0))
        term = _subtract_guess(chain, guess, residual, scaled)
        if term is None:
            return
        corrections += largest(term) if count else 0.0
        values = term if values is None else values + term
        per_ply, once = _largest_residuals(chain, scaled)
        size = max(once, per_ply)
        slack += 4 * ROUNDOFF * size
        rounding = 2 * count * ROUNDOFF
        yield Estimate(values, per_ply + slack, once + slack + 2 * rounding * corrections, rounding)
        if not 0 < size < previous / 2:
            return
        previous, residual = size, np.stack([scaled[side] / degrees[side] for side in (0, 1)])


def _largest_residuals(chain: Chain, scaled: Floats) -> tuple[float, float]:
    """On the live states, and on the others."""
    live, others = [], []
    for side, mover in enumerate(chain.movers):
        residual, elsewhere = scaled[side] / mover.degree, ~chain.live[side]
        others.append(largest(residual[elsewhere]))
        residual[elsewhere] = 0.0
        live.append(largest(residual))
    return max(live), max(others)


def _subtract_guess(chain: Chain, guess: Guess, source: Array, scaled: Floats) -> Floats | None:
    """Round a guess to its grid, take its exact effect off the scaled residuals, and return both tables."""
    tops = [largest(guess.first) + (1.0 if source.dtype == bool else largest(source[1]))]
    tops += [] if guess.second_met is None else [largest(guess.second_met)]
    if not 1e-250 < sum(tops) < 1e250:
        return None
    # A sum over moves, less as many times one value, stays below 2**53 steps of this grid.
    most_moves = max(mover.most_moves for mover in chain.movers)
    grid = 2.0 ** (math.frexp(2.001 * most_moves * max(tops))[1] - 53)

    term = np.empty(scaled.shape)
    _round_to(grid, guess.first, term[0])
    for side in (1, 0):
        degree = chain.movers[side].degree
        change = chain.total(side, term[1 - side])
        change *= chain.live[side]
        if side == 1:
            np.divide(change, degree, out=term[1])
            term[1] += source[1]
            if guess.second_met is not None:
                term[1][chain.pairs.met] = guess.second_met
            _round_to(grid, term[1], term[1])
        change -= degree * term[side]
        scaled[side] += change
    return term


def _round_to(grid: float, values: Floats, out: Floats) -> None:
    np.multiply(values, 1 / grid, out=out)
    np.rint(out, out=out)
    out *= grid
