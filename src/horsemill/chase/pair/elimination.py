"""A direct solver that keeps its accuracy however long the game lasts.

Gaussian elimination finds each pivot as 1 less the chance of returning, which cancels when a return is
nearly sure. Here, as in the method of Grassmann, Taksar and Heyman, a pivot is the sum of the chances
of leaving, so the factors are built without one subtraction.
"""

from __future__ import annotations

import numpy as np

from horsemill.chase.numerics.arrays import Floats
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.chain import Chain


class Elimination:
    def __init__(self, chain: Chain, work: Work) -> None:
        self._chain, self._unknowns = chain, chain.unknowns(0)
        steps = self._round_matrix()
        self._factors = _Factors(steps[:, :-1], steps[:, -1], work)

    def solve(self, source: Floats) -> Floats:
        """Solve `x = source + chain.round(x)`."""
        chain = self._chain
        values = np.where(chain.live[0], 0.0, source)
        gains = (source + chain.round(values)).take(self._unknowns)
        solved = self._factors.solve(gains)
        values.put(self._unknowns, solved)
        # One more round fills in the entries that are not canonical.
        values = source + chain.round(values)
        values.put(self._unknowns, solved)
        return values

    def _round_matrix(self) -> Floats:
        """The chance of each unknown after a round; a last column holds the chance of leaving them all."""
        chain, count = self._chain, len(self._unknowns)
        number = np.full(chain.live[0].size, count)
        number[self._unknowns] = rows = np.arange(count)
        matrix = np.zeros((count, count + 1))
        middles, real = chain.movers[0].successors(self._unknowns)
        for middle, chance in zip(middles, real / real.sum(axis=0), strict=True):
            ends, real_ends = chain.movers[1].successors(middle)
            columns = np.where(chain.live[1].take(middle), number[ends], count)
            np.add.at(matrix, (rows, columns), chance * real_ends / real_ends.sum(axis=0))
        return matrix


class _Factors:
    """Eliminates the first half of the states, then the second, each in the same way. Overwrites `steps`."""

    def __init__(self, steps: Floats, leaving: Floats, work: Work) -> None:
        self._half = half = len(steps) // 2
        if not half:
            self._pivot = leaving.sum()
            return
        self._exits, self._entries = steps[:half, half:], steps[half:, :half]
        quiet = len(steps) < 256
        early, late = (Work(), Work()) if quiet else (work.part(0.0, 0.15), None)
        self._first = _Factors(steps[:half, :half], leaving[:half] + self._exits.sum(axis=1), early)
        outcomes = self._first.solve(np.column_stack([self._exits, leaving[:half]]))
        self._exits[...] = outcomes[:, :-1]
        steps[half:, half:] += self._entries @ self._exits
        leaving = leaving[half:] + self._entries @ outcomes[:, -1]
        self._second = _Factors(steps[half:, half:], leaving, late or work.part(0.85, 1.0))

    def solve(self, source: Floats) -> Floats:
        if not self._half:
            scaled: Floats = source / self._pivot
            return scaled
        early = self._first.solve(source[: self._half])
        late = self._second.solve(source[self._half :] + self._entries @ early)
        return np.concatenate([early + self._exits @ late, late])
