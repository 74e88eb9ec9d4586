"""The closed classes of two reversible leapers, were they never to take each other.

A lone leaper stays in one part of the board, and may alternate between two colours of it. Its *zone*
is its part and colour. A pair keeps to the two pairs of zones that a round swaps, so the classes of
pairs, and which of them hold a meeting, follow without a search over pairs.
"""

from __future__ import annotations

import numpy as np

from horsemill.chase.numerics.arrays import Array, Indices, Mask
from horsemill.chase.pair.walk import Walk


def find_zones(walk: Walk) -> tuple[Indices, Indices]:
    """The zone of each square, and for each zone the one that a move leads to."""
    neighbours = np.where(walk.real, walk.targets, walk.targets[0]).T.tolist()
    zones = [-1] * len(neighbours)
    following: list[int] = []
    for start in range(len(zones)):
        if zones[start] >= 0:
            continue
        zone = zones[start] = len(following)
        part, two_colours = [start], True
        for square in part:
            opposite = 2 * zone + 1 - zones[square]
            for neighbour in neighbours[square]:
                if zones[neighbour] < 0:
                    zones[neighbour] = opposite
                    part.append(neighbour)
                elif zones[neighbour] != opposite:
                    two_colours = False
        following += [zone + 1, zone] if two_colours else [zone]
        for square in [] if two_colours else part:
            zones[square] = zone
    return np.array(zones), np.array(following)


class Classes:
    """Numbers the classes that hold a meeting from 0; all the others have the number `count`."""

    def __init__(self, white: Walk, black: Walk) -> None:
        self._anchors, self._can_move = white.pairs.anchors, (white.can_move, black.can_move)
        self._white, white_next = find_zones(white)
        self._black, self._black_next = find_zones(black)
        codes = np.arange(len(white_next) * len(self._black_next), dtype=np.int32).reshape(
            len(white_next), -1
        )
        codes = np.minimum(codes, codes[np.ix_(white_next, self._black_next)])
        meetings = np.stack(
            [codes[self._white, self._black], codes[self._white, self._black_next[self._black]]]
        )
        # Symmetric classes share a number: they have the same first meeting, up to symmetry.
        width = white.pairs.width
        first = np.full(codes.size, 2 * width, dtype=np.int32)
        np.minimum.at(first, meetings, white.pairs.column_of + np.array([[0], [width]]))
        distinct = np.flatnonzero(np.bincount(first[meetings].ravel()))
        self.count = len(distinct)
        numbers = np.searchsorted(distinct, np.arange(2 * width + 1)).astype(np.int32)[first]
        self._numbers = numbers[codes]
        self.of_meeting = numbers[meetings]
        """[side to move, square]: the class of the state with both pieces on that square."""

        white_zones, black_zones = np.nonzero(self._numbers < self.count)
        volumes = (
            np.bincount(self._white, white.lone_degree)[white_zones]
            * np.bincount(self._black, black.lone_degree)[black_zones]
        )
        self.volume = np.bincount(self._numbers[white_zones, black_zones], volumes, self.count)
        """Each class's sum over pairs of the product of the two numbers of moves: its stationary weight."""

    def table(self, values: Array, side: int = 0) -> Array:
        """One side's table from a value for each class, and a last one for the classes without a meeting."""
        if side == 0:
            by_zone = self._numbers[:, self._black[self._anchors]]
            return np.take(values[by_zone], self._white, axis=0)
        by_zone = self._numbers[self._white[self._anchors]].T[self._black_next]
        return np.take(values[by_zone], self._black, axis=0)

    def can_win(self, side: int) -> Mask:
        """For each class, whether it holds a capture by one side, though the other's may come first."""
        return np.bincount(self.of_meeting[1 - side][self._can_move[side]], minlength=self.count + 1) > 0
