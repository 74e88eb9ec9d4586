"""A piece that chooses: the moves still open to it, and a policy that picks one."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from horsemill.chase.numerics.arrays import Array, Floats, Indices, Mask
from horsemill.chase.pair.pairs import Pairs


class Policy:
    """One destination for each entry."""

    degree = np.ones((1, 1))
    most_moves = 1

    def __init__(self, pairs: Pairs, destinations: Indices) -> None:
        self.pairs, self.destinations = pairs, destinations
        self._after = destinations * pairs.width + pairs.columns

    def total(self, after: Array) -> Array:
        return after.take(self._after, mode="wrap")

    def spread(self, mass: Floats) -> Floats:
        moved = np.bincount(self._after.ravel(), mass.ravel(), mass.size)
        return moved.astype(float, copy=False).reshape(mass.shape)

    def successors(self, entries: Indices) -> tuple[Indices, Mask]:
        following = self.pairs.flipped_entries.take(self._after.take(entries))
        return following[None], np.ones((1, len(entries)), dtype=bool)

    def switched(self, where: Mask, destinations: Indices) -> Policy:
        return Policy(self.pairs, np.where(where, destinations, self.destinations))


class Options:
    """A set of moves for each entry: `allowed[slot, square, column]` leads to `targets[slot, square]`."""

    def __init__(self, targets: Indices, allowed: Mask) -> None:
        self._targets, self._allowed = targets, allowed

    def any(self, after: Mask) -> Mask:
        """Whether some move leads into a set."""
        found = np.zeros_like(after)
        for targets, allowed in zip(self._targets, self._allowed, strict=True):
            found |= after.take(targets, axis=0) & allowed
        return found

    def highest(self, after: Floats) -> Floats:
        """The value of the best move."""
        best = np.full_like(after, -np.inf)
        for targets, allowed in zip(self._targets, self._allowed, strict=True):
            np.maximum(best, after.take(targets, axis=0), out=best, where=allowed)
        return best

    def best(self, after: Floats) -> tuple[Floats, Indices]:
        """The value and the destination of the best move; of equal moves, the first."""
        best = np.full_like(after, -np.inf)
        destinations = np.zeros(after.shape, dtype=np.intp)
        for targets, allowed in zip(self._targets, self._allowed, strict=True):
            values = after.take(targets, axis=0)
            better = (values > best) & allowed
            np.copyto(best, values, where=better)
            np.copyto(destinations, targets[:, None], where=better)
        return best, destinations

    def narrowed(self, where: Mask, keeps: Callable[[Indices], Mask]) -> Options:
        """In the entries `where`, keep only the moves that pass a test of each square's destination."""
        if not where.any():
            return self
        allowed, elsewhere = self._allowed.copy(), ~where
        for slot, targets in enumerate(self._targets):
            allowed[slot] &= keeps(targets) | elsewhere
        return Options(self._targets, allowed)

    def into(self, where: Mask, after: Mask) -> Options:
        return self.narrowed(where, lambda targets: after[targets])

    def at_least(self, where: Mask, after: Floats, floor: Floats) -> Options:
        return self.narrowed(where, lambda targets: after[targets] >= floor)

    def pinned(self, where: Mask, policy: Policy) -> Options:
        return self.narrowed(where, lambda targets: targets[:, None] == policy.destinations)
