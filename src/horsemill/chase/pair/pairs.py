"""Pairs of squares, stored once for each symmetry class.

A *table* has a row for each square of the piece to move, and a column for each *anchor*: one square
of the other piece from each class of squares. Every pair is the image of an entry. Where a symmetry
fixes an anchor, its column repeats some pairs; only the first entry of each, the *canonical* one,
is ever read, so a table describes exactly the game's quotient by its symmetries.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from horsemill.chase.model.game import Game
from horsemill.chase.numerics.arrays import Array, Indices, Mask, transposed


class Pairs:
    def __init__(self, game: Game, symmetric: bool = True) -> None:
        self.board = board = game.grid
        self.size = board.size
        self.squares = np.arange(self.size)
        self._grid = np.zeros((board.ranks, board.files), dtype=np.intp)
        for file, rank in board.hole_coordinates:
            self._grid[rank, file] = self.size
        self.rank, self.file = np.nonzero(self._grid == 0)
        self._grid[self.rank, self.file] = self.squares

        turns = game.symmetries.motions[: None if symmetric else 1]
        images = [self.at(*turn.apply(self.file, self.rank)) for turn in turns]
        self.turns = np.array(list({image.tobytes(): image for image in images}.values()))
        shifts = game.symmetries.shifts[: None if symmetric else 1]
        self.has_shifts = len(shifts) > 1
        self.symmetry_count = len(self.turns) * len(shifts)
        self._base = self._least_shifted(shifts)

        self._anchor_of = self._base[self.turns].min(axis=0)
        self.anchors = np.flatnonzero(self._anchor_of == self.squares)
        self.width = len(self.anchors)
        self.shape = (self.size, self.width)
        self.columns = np.arange(self.width)
        self.column_of = np.searchsorted(self.anchors, self._anchor_of)
        self.class_sizes = np.bincount(self.column_of)
        self.met = (self.anchors, self.columns)
        """The entries with both pieces on one square: the side to move has been taken."""

    def at(self, file: Indices, rank: Indices) -> Indices:
        """The squares at some places, with `size` for a hole or a place off the board."""
        ranks, files = self._grid.shape
        found = self._grid[rank % ranks, file % files]
        if self.board.torus:
            return found
        return np.where((file >= 0) & (file < files) & (rank >= 0) & (rank < ranks), found, self.size)

    def locate(self, movers: Indices, others: Indices) -> Indices:
        """The canonical entry, in a flattened table, of each pair; indexed [other, mover]."""
        rows = np.full((len(others), len(movers)), self.size)
        for turn, chosen in self._turns_to_anchor(others):
            image = self._shift(turn[movers], turn[others[chosen]], 1)
            rows[chosen] = np.minimum(rows[chosen], image)
        rows *= self.width
        rows += self.column_of[others, None]
        return rows

    def destinations(self, table: Indices, movers: Indices, others: Indices) -> Indices:
        """Read a table of squares, mapping each back to its pair's own frame; indexed [other, mover]."""
        entries = self.locate(movers, others)
        found = np.empty_like(entries)
        for turn, chosen in self._turns_to_anchor(others):
            turned = turn[others[chosen]]
            fits = self._shift(turn[movers], turned, 1) == entries[chosen] // self.width
            back = np.argsort(turn)[self._shift(table.take(entries[chosen]), turned, -1)]
            found[chosen] = np.where(fits, back, found[chosen])
        return found

    @cached_property
    def flipped_entries(self) -> Indices:
        """For each entry, the canonical entry of the same two squares with the other piece to move."""
        return self.locate(self.anchors, self.squares)

    def flip(self, table: Array) -> Array:
        """One side's table laid out for the other: what that side gets by moving to each square."""
        if self.width == self.size:
            return transposed(table)
        return table.take(self.flipped_entries, mode="wrap")

    @cached_property
    def canonical(self) -> Mask:
        mask = np.zeros(self.size * self.width, dtype=bool)
        mask[self.flipped_entries] = True
        return mask.reshape(self.shape)

    def _least_shifted(self, shifts: tuple[tuple[int, int], ...]) -> Indices:
        if len(shifts) == self.size:
            return np.zeros_like(self.squares)
        least = self.squares
        for right, up in shifts[1:]:
            least = np.minimum(least, self.at(self.file + right, self.rank + up))
        return least

    def _turns_to_anchor(self, others: Indices) -> Iterator[tuple[Indices, Indices]]:
        """Each turn, and which of the squares it takes to their anchor, or to a shift of it."""
        for turn in self.turns:
            yield turn, np.flatnonzero(self._base[turn[others]] == self._anchor_of[others])

    def _shift(self, squares: Indices, guides: Indices, sign: int) -> Indices:
        """Move row i of `squares` by the shift that takes `guides[i]` to its base, or by its inverse."""
        if not self.has_shifts:
            return squares
        right = (self.file[self._base[guides]] - self.file[guides])[:, None]
        up = (self.rank[self._base[guides]] - self.rank[guides])[:, None]
        return self.at(self.file[squares] + sign * right, self.rank[squares] + sign * up)
