"""Bases in which every symmetric matrix over the squares falls into small blocks."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

import numpy as np

from horsemill.chase.numerics.arrays import Floats, Indices


class Basis(NamedTuple):
    """Orthonormal vectors with disjoint supports: square s holds `weight[s]` of vector `vector[s]`."""

    vector: Indices
    weight: Floats


class Block(NamedTuple):
    squares: Indices
    """One square of each vector of the first basis, where its weight is positive."""
    bases: tuple[Basis, ...]
    """A second basis, where there is one, gives the very same block."""


def find_blocks(turns: Indices) -> list[Block]:
    """The blocks for a group of at most 8 reflections and rotations, the identity first."""
    identity = turns[0]
    flips = [turn for turn in turns[1:] if np.array_equal(turn[turn], identity)]
    if len(turns) < 8:
        blocks = [_block(identity, flips[:2], signs) for signs in product((1, -1), repeat=len(flips[:2]))]
    else:
        # The last flips are the two diagonal mirrors. Every board keeps its colours under those.
        mirrors, across = flips[-2:], flips[0]
        signs = [(both, both, last) for both in (1, -1) for last in (1, -1)]
        blocks = [_block(identity, [*mirrors, across], choice) for choice in signs]
        squares, (basis,) = _block(identity, mirrors, (1, -1))
        blocks.append(Block(squares, (basis, Basis(basis.vector[across], basis.weight[across]))))
    return [block for block in blocks if len(block.squares)]


def _block(identity: Indices, flips: list[Indices], signs: tuple[int, ...]) -> Block:
    """The vectors that each flip multiplies by its sign."""
    maps, characters = identity[None], np.ones(1)
    for flip, sign in zip(flips, signs, strict=True):
        maps, characters = np.concatenate([maps, flip[maps]]), np.concatenate([characters, sign * characters])
    least = maps.min(axis=0)
    # The signs of the maps to the least square agree, or else they cancel and there is no vector.
    sums = characters @ (maps == least)
    squares = np.flatnonzero((least == identity) & (sums != 0))
    vector = np.where(sums != 0, np.searchsorted(squares, least), 0)
    return Block(squares, (Basis(vector, np.sign(sums) * np.sqrt(np.abs(sums) / len(maps))),))
