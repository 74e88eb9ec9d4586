"""The response of two free walks to sources where they meet, through each walk's eigenvectors.

With White to move the values are X = W X B' + diag(u) + W diag(v), for the two walks W and B and
sources u and v. In the eigenvectors of both walks that equation is one division for each entry.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from horsemill.chase.solver.arrays import Floats, Indices, Mask
from horsemill.chase.solver.blocks import Block
from horsemill.chase.solver.pairs import Pairs
from horsemill.chase.solver.walk import Walk

_STATIONARY = 1e-12
"""A product of eigenvalues this near to 1 is 1: no walk within the size limit mixes so slowly."""


class Spectrum(NamedTuple):
    values: Floats
    vectors: Floats
    """Right eigenvectors, orthonormal when weighted by each square's number of moves."""


def find_spectrum(walk: Walk, block: Block) -> Spectrum:
    (vector, weight), size = block.bases[0], len(block.squares)
    targets = walk.targets[:, block.squares]
    scale = 1 / np.sqrt(walk.lone_degree[block.squares])
    entries = walk.real[:, block.squares] * weight[targets] / weight[block.squares]
    entries *= scale * scale[vector[targets]]
    matrix = np.bincount((np.arange(size) * size + vector[targets]).ravel(), entries.ravel(), size * size)
    pairs, square = walk.pairs, matrix.astype(float, copy=False).reshape(size, size)
    dark = (pairs.file + pairs.rank)[block.squares] % 2 == 0
    changes_colour = not entries[dark[vector[targets]] == dark].any() and 0 < dark.sum() < size
    values, vectors = _two_colour_eigh(square, dark) if changes_colour else np.linalg.eigh(square)
    vectors *= scale[:, None]
    return Spectrum(values, vectors)


def _two_colour_eigh(matrix: Floats, dark: Mask) -> tuple[Floats, Floats]:
    """A piece that always changes colour needs only the singular vectors of a quarter of its matrix."""
    left, singular, right = np.linalg.svd(matrix[np.ix_(dark, ~dark)])
    count, darks = len(singular), len(left)
    vectors = np.zeros_like(matrix)
    vectors[dark, :count] = vectors[dark, count : 2 * count] = left[:, :count] * 0.5**0.5
    vectors[~dark, :count] = right[:count].T * 0.5**0.5
    vectors[~dark, count : 2 * count] = -vectors[~dark, :count]
    # The colour with more squares has vectors left over, which one move wipes out.
    more, spare = (dark, left[:, count:]) if darks > count else (~dark, right[count:].T)
    vectors[more, 2 * count :] = spare
    return np.concatenate([singular, -singular, np.zeros(len(matrix) - 2 * count)]), vectors


def response(white: Spectrum, black: Spectrum) -> Floats:
    """1 / (1 - product) for each pair of eigenvalues, but 0 for the stationary pairs."""
    gaps = np.multiply.outer(-white.values, black.values)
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
        amplitudes = weighted.T @ self.black.vectors
        amplitudes *= self._gains
        half_way: Floats = self.white.vectors @ amplitudes
        return half_way

    def at_meetings(self, half_way: Floats) -> Floats:
        """[side to move, anchor]: this block's share of the values with both pieces on one square."""
        values = self._after @ (half_way * self.black.vectors).T
        sums = np.array([np.bincount(self._columns, row, self._pairs.width) for row in values])
        shares: Floats = sums * self._shares
        return shares

    def add_to(self, table: Floats, half_way: Floats) -> None:
        values, anchors = half_way @ self.black.vectors.T, self._pairs.anchors
        if values.shape == table.shape:
            table += values
            return
        for vector, weight in self.block.bases:
            columns = values.take(vector[anchors], axis=1)
            columns *= weight[anchors]
            strip = max(1, 2**15 // len(anchors))
            for first in range(0, len(table), strip):
                rows = slice(first, first + strip)
                part = columns.take(vector[rows], axis=0)
                part *= weight[rows, None]
                table[rows] += part
