"""The eigenvalues and eigenvectors of one walk, in one block of the board's symmetries."""

from __future__ import annotations

import numpy as np

from horsemill.chase.numerics.arrays import Floats, Mask
from horsemill.chase.pair.spectral.blocks import Block
from horsemill.chase.pair.walk import Walk


class Spectrum:
    """The vectors are right eigenvectors, orthonormal when weighted by each square's number of moves."""

    def __init__(self, values: Floats, vectors: Floats) -> None:
        self.values, self.vectors = values, vectors

    def project(self, table: Floats) -> Floats:
        """The product `vectors.T @ table`."""
        return self.vectors.T @ table

    def combine(self, amplitudes: Floats) -> Floats:
        """The product `vectors @ amplitudes`."""
        return self.vectors @ amplitudes


class _TwoColourSpectrum(Spectrum):
    """A piece that always changes colour has vectors in pairs, alike but for the sign on light squares.

    They are the singular vectors of a quarter of its matrix, and products with them cost half as much.
    """

    def __init__(self, matrix: Floats, dark: Mask, scale: Floats) -> None:
        left, singular, right = np.linalg.svd(matrix[np.ix_(dark, ~dark)])
        self._dark, self._paired = dark, len(singular)
        # The colour with more squares has vectors left over, which one move wipes out. They come last.
        self._parts = [left * scale[dark, None], right.T * scale[~dark, None]]
        paired, vectors = self._paired, np.zeros_like(matrix)
        for part, squares, sign in zip(self._parts, (dark, ~dark), (1, -1), strict=True):
            part[:, :paired] *= 0.5**0.5
            vectors[squares, :paired] = sign * part[:, :paired]
            vectors[squares, paired : paired + len(part)] = part
        super().__init__(np.concatenate([-singular, singular, np.zeros(len(matrix) - 2 * paired)]), vectors)

    def project(self, table: Floats) -> Floats:
        paired, result = self._paired, np.empty_like(table)
        dark, light = self._parts[0].T @ table[self._dark], self._parts[1].T @ table[~self._dark]
        np.subtract(dark[:paired], light[:paired], out=result[:paired])
        np.add(dark[:paired], light[:paired], out=result[paired : 2 * paired])
        result[2 * paired :] = max(dark, light, key=len)[paired:]
        return result

    def combine(self, amplitudes: Floats) -> Floats:
        paired, result = self._paired, np.empty(amplitudes.shape)
        for part, squares, join in zip(
            self._parts, (self._dark, ~self._dark), (np.add, np.subtract), strict=True
        ):
            joined = amplitudes[paired : paired + len(part)].copy(order="K")
            join(joined[:paired], amplitudes[:paired], out=joined[:paired])
            result[squares] = part @ joined
        return result


def find_spectrum(walk: Walk, block: Block) -> Spectrum:
    (vector, weight), size = block.bases[0], len(block.squares)
    targets = walk.targets[:, block.squares]
    scale = 1 / np.sqrt(walk.lone_degree[block.squares])
    entries = walk.real[:, block.squares] * weight[targets] / weight[block.squares]
    entries *= scale * scale[vector[targets]]
    matrix = np.bincount((np.arange(size) * size + vector[targets]).ravel(), entries.ravel(), size * size)
    pairs, square = walk.pairs, matrix.astype(float, copy=False).reshape(size, size)
    dark = (pairs.file + pairs.rank)[block.squares] % 2 == 0
    if 0 < dark.sum() < size and not entries[dark[vector[targets]] == dark].any():
        return _TwoColourSpectrum(square, dark, scale)
    values, vectors = np.linalg.eigh(square)
    vectors *= scale[:, None]
    return Spectrum(values, vectors)
