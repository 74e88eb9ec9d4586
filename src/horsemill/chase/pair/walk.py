"""A piece that moves at random: its moves on an empty board, less those that the other piece blocks."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from horsemill.chase.model.game import Game, Side
from horsemill.chase.numerics.arrays import Floats, Indices, Mask
from horsemill.chase.numerics.work import Threads
from horsemill.chase.pair.pairs import Pairs
from horsemill.chase.pair.tiles import TiledMatrix


class Walk:
    """The array twin of `Game.moves`. A pass is a move to the piece's own square."""

    def __init__(self, game: Game, side: Side, pairs: Pairs, threads: Threads) -> None:
        self.pairs, self.threads = pairs, threads
        size = pairs.size
        turn = 1 if side == "white" else -1
        routes = [_route(pairs, turn * x, turn * y, reach) for (x, y), reach in game.piece(side).rides]
        stops = np.sort(np.concatenate([*routes, np.full((1, size), size)]), axis=0)
        repeated = (stops[1:] == stops[:-1]) & (stops[1:] < size)
        targets = stops.copy()
        targets[1:][repeated] = size
        targets.sort(axis=0)
        targets[0] = np.where(targets[0] == size, pairs.squares, targets[0])
        self.lone_degree = (targets < size).sum(axis=0)
        self.most_moves = int(self.lone_degree.max())
        self.real = targets[: self.most_moves] < size
        """[slot, square]: whether the slot holds a move."""
        self.targets = np.where(self.real, targets[: self.most_moves], 0)
        self.origins, slots = np.nonzero(self.real.T)
        self.ends = self.targets[slots, self.origins]
        self.can_move: Mask = self.targets[0] != pairs.squares

        self._blocked, self._blocked_end = _blocked_moves(pairs, routes, stops if repeated.any() else None)
        self._blocked_after = self._blocked_end * pairs.width + self._blocked % pairs.width
        self.degree: Floats = self.lone_degree[:, None].astype(float)
        if len(self._blocked):
            self.degree = self.degree - self._scatter(self._blocked, None)

    @cached_property
    def matrix(self) -> TiledMatrix:
        return TiledMatrix(self.pairs, self.origins, self.ends, self.threads)

    @cached_property
    def _transpose(self) -> TiledMatrix:
        return TiledMatrix(self.pairs, self.ends, self.origins, self.threads)

    def total(self, after: Floats) -> Floats:
        """For each entry, the sum of `after` over its moves. Only additions, so exact on a coarse grid."""
        sums = self.matrix.times(after)
        if len(self._blocked):
            sums -= self._scatter(self._blocked, after.take(self._blocked_after))
        return sums

    def spread(self, mass: Floats) -> Floats:
        """Where one random move takes a distribution: the transpose of `total / degree`."""
        shares = np.divide(mass, self.degree, order="C")
        moved = self._transpose.times(shares)
        if len(self._blocked):
            moved -= self._scatter(self._blocked_after, shares.take(self._blocked))
        return moved

    @cached_property
    def legal(self) -> Mask:
        """[slot, square, column]: whether the slot holds a move that is not blocked."""
        pairs = self.pairs
        legal = np.repeat(self.real[:, :, None], pairs.width, axis=2)
        squares, columns = np.divmod(self._blocked, pairs.width)
        moves = self.origins * pairs.size + self.ends
        first = np.cumsum(self.lone_degree) - self.lone_degree
        slots = np.searchsorted(moves, squares * pairs.size + self._blocked_end) - first[squares]
        legal[slots, squares, columns] = False
        return legal

    def successors(self, entries: Indices) -> tuple[Indices, Mask]:
        """[slot, entry]: the other side's entry after each move, and whether the slot holds a move."""
        squares, columns = np.divmod(entries, self.pairs.width)
        return self.pairs.flipped_entries[self.targets[:, squares], columns], self.legal[:, squares, columns]

    def _scatter(self, entries: Indices, weights: Floats | None) -> Floats:
        sums = np.bincount(entries, weights, self.pairs.size * self.pairs.width)
        return sums.astype(float, copy=False).reshape(self.pairs.shape)


def _route(pairs: Pairs, right: int, up: int, reach: int) -> Indices:
    """[step, square]: where one leap, repeated, touches down; `size` once it has stopped."""
    following = np.append(pairs.at(pairs.file + right, pairs.rank + up), pairs.size)
    stops, current = [], pairs.squares
    for _ in range(reach):
        current = following[current]
        current[current == pairs.squares] = pairs.size
        stops.append(current)
        if current.min() == pairs.size:
            break
    return np.array(stops)


def _blocked_moves(pairs: Pairs, routes: list[Indices], stops: Indices | None) -> tuple[Indices, Indices]:
    """The entry and the destination of each move that the other piece blocks.

    `stops` lists every route's squares, sorted, if some square has two routes and so is harder to block.
    """
    size = pairs.size
    column = np.full(size + 1, -1)
    column[pairs.anchors] = pairs.columns
    found = [np.zeros(0, dtype=np.intp)]
    for route in routes:
        for step in range(len(route) - 1):
            squares = np.flatnonzero(column[route[step]] >= 0)
            beyond = route[step + 1 :, squares].T
            entries = squares * pairs.width + column[route[step, squares]]
            found.append((entries[:, None] * size + beyond)[beyond < size])
    blocked = np.concatenate(found)
    if stops is not None and len(blocked):
        blocked, routes_blocked = np.unique(blocked, return_counts=True)
        every = (pairs.squares * (size + 1) + stops).T.ravel()
        moves = blocked // size // pairs.width * (size + 1) + blocked % size
        routes_in_all = np.searchsorted(every, moves, "right") - np.searchsorted(every, moves, "left")
        blocked = blocked[routes_blocked == routes_in_all]
    return blocked // size, blocked % size
