"""A solved game."""

from typing import Any

import numpy as np

from horsemill.chase.board import Square
from horsemill.chase.game import Game, Side
from horsemill.chase.odds import Odds


class Solution:
    def __init__(self, game: Game, arrays: Any, steps: Any) -> None:
        self.game, self._steps = game, steps
        self.white, self.black, self.never, self.expected_plies = arrays
        self.error_bound, self.exact = 1e-9, False

    def odds(self, white: Square | None = None, black: Square | None = None) -> Odds:
        at = tuple(slice(None) if s is None else s for s in self.game.starts(white, black))
        arrays = (self.white, self.black, self.never, self.expected_plies)
        a, b, c, d = (float(np.nanmean(array[at])) for array in arrays)
        return Odds(a, b, c, d, self.error_bound, 1e-7)

    def slice(self, white: Square | None = None, black: Square | None = None) -> Any:
        at = tuple(slice(None) if s is None else s for s in self.game.starts(white, black))
        return tuple(a[at] for a in (self.white, self.black, self.never, self.expected_plies))

    def advance(self, mass: Any, side: Side) -> Any:
        moved = np.einsum("osd,so->do", self._steps[side], mass if side == "white" else mass.T)
        taken = float(np.trace(moved))
        np.fill_diagonal(moved, 0)
        return (moved if side == "white" else moved.T), taken
