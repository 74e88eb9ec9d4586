"""The matrix of a whole round, for the direct solver."""

from __future__ import annotations

import numpy as np

from horsemill.chase.numerics.arrays import Floats
from horsemill.chase.numerics.elimination import Factors
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.chain import Chain


class Elimination:
    def __init__(self, chain: Chain, work: Work) -> None:
        self._chain, self._unknowns = chain, chain.unknowns(0)
        steps = self._round_matrix()
        self._factors = Factors(steps[:, :-1], steps[:, -1], work)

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
