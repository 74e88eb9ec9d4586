"""A chain over pairs, as the system that `numerics` solves and proves."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from horsemill.chase.numerics.arrays import Array, Floats, Mask, largest
from horsemill.chase.numerics.certify import Degrees, Guess, Method, exact_grid, round_to
from horsemill.chase.numerics.equations import ENOUGH, Aids, Equations, Proven
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.chain import Chain
from horsemill.chase.pair.coarse import coarse_correction


class KnownLength(NamedTuple):
    """The expected plies until a chain leaves some live states."""

    live: Mask
    plies: Proven

    def sides_swapped(self) -> KnownLength:
        return KnownLength(self.live[::-1], self.plies._replace(values=self.plies.values[::-1]))


class PairSystem(Chain):
    steps_a_ply = 1

    def equations(
        self,
        work: Work,
        enough: float = ENOUGH,
        direct: Method | None = None,
        known: KnownLength | None = None,
    ) -> Equations:
        plies = known.plies if known is not None and (known.live == self.live).all() else None
        rough = None if direct else coarse_correction(self)
        return Equations(self, self.live, work, enough, Aids(direct, rough), plies)

    @property
    def degrees(self) -> Degrees:
        return [(side, mover.degree) for side, mover in enumerate(self.movers)]

    @property
    def unknown_count(self) -> int:
        return int(np.count_nonzero(self.live[0] & self.pairs.canonical))

    @property
    def patience(self) -> int:
        board = self.pairs.board
        return 60 + 4 * (board.files + board.ranks) + 8 * len(board.holes)

    def first(self, table: Array) -> Array:
        rows: Array = table[0]
        return rows

    def completed(self, first: Floats, source: Floats) -> Floats:
        return np.stack([first, source[1] + self.step(1, first)])

    def subtract(self, guess: Guess, source: Array, scaled: Floats) -> Floats | None:
        tops = [largest(guess.first) + (1.0 if source.dtype == bool else largest(source[1]))]
        tops += [] if guess.second_met is None else [largest(guess.second_met)]
        grid = exact_grid(tops, max(mover.most_moves for mover in self.movers))
        if grid is None:
            return None
        term = np.empty(scaled.shape)
        round_to(grid, guess.first, term[0])
        for side in (1, 0):
            degree = self.movers[side].degree
            change = self.total(side, term[1 - side])
            change *= self.live[side]
            if side == 1:
                np.divide(change, degree, out=term[1])
                term[1] += source[1]
                if guess.second_met is not None:
                    term[1][self.pairs.met] = guess.second_met
                round_to(grid, term[1], term[1])
            change -= degree * term[side]
            scaled[side] += change
        return term

    def eliminator(self, work: Work) -> Callable[[Floats], Floats]:
        from horsemill.chase.pair.elimination import Elimination

        return Elimination(self, work).solve
