"""The response of two free walks to sources where they meet, through each walk's eigenvectors.

With White to move the values are X = W X B' + diag(u) + W diag(v), for the two walks W and B and
sources u and v. In the eigenvectors of both walks that equation is one division for each entry.
"""

from __future__ import annotations

import numpy as np

from horsemill.chase.numerics.arrays import Floats, Indices, transposed
from horsemill.chase.pair.pairs import Pairs
from horsemill.chase.pair.spectral.blocks import Block
from horsemill.chase.pair.spectral.spectrum import Spectrum

_STATIONARY = 1e-12
"""A product of eigenvalues this near to 1 is 1: no walk within the size limit mixes so slowly."""


def response(white: Spectrum, black: Spectrum) -> Floats:
    """1 / (1 - product) for each pair of eigenvalues, but 0 for stationary pairs; [Black's, White's]."""
    gaps = np.multiply.outer(-black.values, white.values)
    gaps += 1.0
    gaps[gaps < _STATIONARY] = np.inf
    inverse: Floats = np.reciprocal(gaps, out=gaps)
    return inverse


class Modes:
    """One block's share of the response, with a given gain for each pair of eigenvectors."""

    def __init__(self, pairs: Pairs, block: Block, white: Spectrum, black: Spectrum, gains: Floats) -> None:
        self.block, self.white, self.black, self._gains, self._pairs = block, white, black, gains, pairs
        self._columns: Indices = pairs.column_of[block.squares]
        self._shares = len(block.bases) / pairs.class_sizes
        self._before = np.stack([np.ones_like(white.values), white.values])
        self._after = np.stack([np.ones_like(black.values), black.values])

    def excite(self, sources: Floats) -> Floats:
        """X in this block, with Black's index still over eigenvectors. `sources` is [side, anchor]."""
        weighted = sources.T[self._columns].astype(self._gains.dtype, copy=False) @ self._before
        weighted *= self.white.vectors
        amplitudes = self.black.project(weighted)
        amplitudes *= self._gains
        return self.white.combine(amplitudes.T)

    def at_meetings(self, half_way: Floats) -> Floats:
        """[side to move, anchor]: this block's share of the values with both pieces on one square."""
        values = self._after @ (half_way * self.black.vectors).T
        sums = np.array([np.bincount(self._columns, row, self._pairs.width) for row in values])
        shares: Floats = sums * self._shares
        return shares

    def add_to(self, table: Floats, half_way: Floats) -> None:
        values, anchors = self.black.combine(half_way.T), self._pairs.anchors
        if values.shape == table.shape:
            table += transposed(values)
            return
        for vector, weight in self.block.bases:
            columns = transposed(values.take(vector[anchors], axis=0))
            columns *= weight[anchors]
            strip = max(1, 2**15 // len(anchors))
            for first in range(0, len(table), strip):
                rows = slice(first, first + strip)
                part = columns.take(vector[rows], axis=0)
                part *= weight[rows, None]
                table[rows] += part
