"""Values with proven error bounds, from methods that need not be trusted.

A method's guess is rounded to a grid so coarse that every sum over moves is exact in floating point, in
any order. So its residual is known exactly, and the error is at most the residual times the expected
length of the game, which is bounded in the same way. See docs/chase-method.md.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from horsemill.chase.numerics.arrays import ROUNDOFF, Array, Floats, Mask, largest
from horsemill.chase.numerics.work import Work

SAFETY = 1 + 2.0**-40
"""Covers the rounding in the few operations that compute a bound itself."""

_MOST_CORRECTIONS = 12

Degrees = Sequence[tuple[int | slice, Floats]]


class Guess(NamedTuple):
    first: Floats
    """The values of the first states, from which those of the others follow."""
    second_met: Floats | None = None
    """Values for the end states that follow the first ply, if the guess fits others than the source's."""


Method = Callable[[Floats, float, Work], Guess]
"""Takes a source, the residual to aim for, and where to report progress."""


class Estimate(NamedTuple):
    """Values whose error is at most `per_ply * expected length + once + relative * |value|`."""

    values: Floats
    per_ply: float
    once: float
    relative: float


class System(Protocol):
    """A Markov chain's equations `value = source + the mean value after a step` on its `live` states.

    Every other state has just its source as its value. Every cycle passes through the *first* states, so a
    whole round is one step of the linear solvers, whose unknowns are only those.
    """

    live: Mask
    steps_a_ply: int

    @property
    def degrees(self) -> Degrees:
        """Each part of a table of all states, and the whole numbers that its means are divided by."""

    @property
    def unknown_count(self) -> int:
        """The live first states."""

    @property
    def patience(self) -> int:
        """How many rounds it may take for a change in one state to be felt in all."""

    def first(self, table: Array) -> Array:
        """The part of a table of all states that holds the first ones."""

    def round(self, values: Floats) -> Floats:
        """From values of the first states to their means one round earlier."""

    def round_source(self, source: Floats) -> Floats:
        """What each first state gathers of the source in one round."""

    def completed(self, first: Floats, source: Floats) -> Floats:
        """The table of all states that goes with values of the first ones."""

    def subtract(self, guess: Guess, source: Array, scaled: Floats) -> Floats | None:
        """Round a guess to its grid, take its exact effect off the scaled residuals, and return its table."""

    def eliminator(self, work: Work) -> Callable[[Floats], Floats]:
        """A direct solver of `x = source + round(x)`."""


def refinements(
    system: System, source: Array, method: Method, tolerance: float, work: Work
) -> Iterator[Estimate]:
    """Ever better estimates, until the method stops gaining.

    Each correction has its own finer grid, so together they carry more than double precision.
    """
    degrees, steps = system.degrees, system.steps_a_ply
    # Residuals are kept multiplied by the number of moves, which needs no division.
    scaled = np.empty(source.shape)
    for row, degree in degrees:
        np.multiply(source[row], degree, out=scaled[row])
    slack = ROUNDOFF * largest(source) if source.dtype.kind == "f" else 0.0
    residual, values, corrections, previous = source, None, 0.0, math.inf
    for count in range(_MOST_CORRECTIONS):
        guess = method(residual, tolerance, work if count == 0 else work.part(1.0, 1.0))
        term = system.subtract(guess, residual, scaled)
        if term is None:
            return
        corrections += largest(term) if count else 0.0
        values = term if values is None else values + term
        on_live, elsewhere = _largest_residuals(system.live, degrees, scaled)
        size = max(on_live, elsewhere)
        slack += 4 * ROUNDOFF * size
        rounding, a_step = 2 * count * ROUNDOFF, on_live + slack
        once = elsewhere + slack + (steps - 1) * a_step + 2 * rounding * corrections
        yield Estimate(values, steps * a_step, once, rounding)
        if not 0 < size < previous / 2:
            return
        previous, residual = size, np.empty(scaled.shape)
        for row, degree in degrees:
            np.divide(scaled[row], degree, out=residual[row])


def exact_grid(tops: Sequence[float], most_moves: float) -> float | None:
    """A sum over moves of values up to the `tops`, less as many times one, stays below 2**53 such steps."""
    if not 1e-250 < sum(tops) < 1e250:
        return None
    return 2.0 ** (math.frexp(2.001 * most_moves * max(tops))[1] - 53)


def round_to(grid: float, values: Floats, out: Floats) -> None:
    np.multiply(values, 1 / grid, out=out)
    np.rint(out, out=out)
    out *= grid


def _largest_residuals(live: Mask, degrees: Degrees, scaled: Floats) -> tuple[float, float]:
    """On the live states, and on the others."""
    on_live, others = [], []
    for row, degree in degrees:
        residual, elsewhere = scaled[row] / degree, ~live[row]
        others.append(largest(residual[elsewhere]))
        residual[elsewhere] = 0.0
        on_live.append(largest(residual))
    return max(on_live), max(others)
