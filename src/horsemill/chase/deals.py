"""Every way to deal the open pieces of a start to free squares."""

from collections.abc import Iterator, Sequence

import numpy as np

from horsemill.chase.model.game import Game
from horsemill.chase.model.team import Placing
from horsemill.chase.numerics.arrays import Indices

_BATCH = 1 << 20


def deals(game: Game, placing: Placing, *, ordered: bool = False) -> Iterator[Indices]:
    """Batches of [start, piece], in the order of the squares. The starts are equally likely.

    Open pieces of a side that move alike come in rising order only, unless every order is asked for.
    """
    pieces = [(side, kind) for side in game.sides for kind in game.team(side).likenesses]
    taken = {square for square in placing if square is not None}

    def fill(partial: Indices, waiting: Sequence[int]) -> Iterator[Indices]:
        if not waiting:
            yield partial
            return
        piece = waiting[0]
        closed = taken | game.team(pieces[piece][0]).barred
        free = np.array([square for square in range(game.board.size) if square not in closed], np.int16)
        step = _BATCH // len(free)
        for first in range(0, len(partial), step):
            batch = partial[first : first + step]
            fits = np.ones((len(batch), len(free)), dtype=bool)
            for earlier in (at for at in range(piece) if placing[at] is None):
                rising = not ordered and pieces[earlier] == pieces[piece]
                fits &= (np.greater if rising else np.not_equal)(free, batch[:, earlier, None])
            longer = batch.repeat(fits.sum(axis=1), axis=0)
            longer[:, piece] = np.broadcast_to(free, fits.shape)[fits]
            if len(longer):
                yield from fill(longer, waiting[1:])

    fixed = np.array([[square or 0 for square in placing]], np.int16)
    return fill(fixed, [piece for piece, square in enumerate(placing) if square is None])
