"""A solved game: the odds from every start, and the moves of a best player."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from horsemill.chase.answer import Answer, mean_lengths
from horsemill.chase.model.arguments import check_progress, expect
from horsemill.chase.model.game import SIDES, Game, Side, Start
from horsemill.chase.model.rules import Move
from horsemill.chase.odds import Odds
from horsemill.chase.pair.limits import check_memory, suits_spectral
from horsemill.chase.solution import Solution, Starts
from horsemill.errors import InvalidGameError

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from fractions import Fraction

    from horsemill.chase.chain import Chain
    from horsemill.chase.model.team import Position
    from horsemill.chase.numerics.arrays import Array, Floats, Indices
    from horsemill.chase.pair.chain import Mover
    from horsemill.chase.pair.choices import Policy
    from horsemill.chase.pair.pairs import Pairs
    from horsemill.machine import Progress

_STRIP = 256


class PairSolution(Solution):
    """The solution of one plain piece a side, for every pair of starts."""

    def __init__(
        self, game: Game, pairs: Pairs, answer: Answer, policies: dict[Side, Policy], exact: bool
    ) -> None:
        super().__init__(game, exact)
        self._pairs, self._answer, self._policies = pairs, answer, policies
        self._movers: dict[Side, Mover] = {}
        self._weighted_lengths: list[tuple[Floats, Floats]] | None = None

    @property
    def error_bound(self) -> float:
        return self._answer.error_bound

    @property
    def near_ties(self) -> bool:
        return self._answer.near_ties

    @cached_property
    def white(self) -> Floats:
        return self._whole(self._answer.white.take, np.nan)

    @cached_property
    def black(self) -> Floats:
        return self._whole(lambda entries: self._answer.values(entries)[1], np.nan)

    @cached_property
    def never(self) -> Floats:
        return self._whole(lambda entries: self._answer.values(entries)[2], np.nan)

    @cached_property
    def expected_plies(self) -> Floats:
        return self._whole(self._answer.plies.take, np.nan)

    def odds(self, white: Start = None, black: Start = None) -> Odds:
        return self._answer.odds(*self._starts(white, black), self._exact)

    def possible_winners(self, white: Start = None, black: Start = None) -> tuple[Side, ...]:
        entries, weights = self._starts(white, black)
        winners = self._answer.possible_winners(entries[weights > 0])
        if len(winners) == 2 and suits_spectral(self._game, self._pairs):
            # That method knows only the captures of a whole class, and a forced one may come first.
            odds = self.odds(white, black)
            if min(odds.white, odds.black) <= odds.error_bound:
                from horsemill.chase.pair.flow import first_takers

                return first_takers(self._folded_movers(), entries[weights > 0])
        return winners

    def slice(self, white: Start = None, black: Start = None) -> tuple[Floats, Floats, Floats, Floats]:
        first, second = self._game.starts(white, black)
        if (first is None) == (second is None):
            raise InvalidGameError("a slice needs the start of exactly one piece")
        arrays = self._answer.values(self._pairs.locate(self._squares(first), self._squares(second)).ravel())
        for array in arrays:
            array[second if first is None else first] = np.nan
        return arrays

    def starts(self, white: Start = None, black: Start = None) -> Iterator[Starts]:
        pairs = self._pairs
        first, second = self._game.starts(white, black)
        batches = [(first, 1)]
        if first is None and second is None:
            batches = list(zip(pairs.anchors.tolist(), pairs.class_sizes.tolist(), strict=True))
        for held, orbit in batches:
            whites, blacks = self._squares(held), self._squares(second)
            positions = np.column_stack(np.broadcast_arrays(whites, blacks))
            apart = positions[:, 0] != positions[:, 1]
            entries = pairs.locate(whites, blacks).ravel()[apart]
            _, firsts, counts = np.unique(entries, return_index=True, return_counts=True)
            order = np.argsort(firsts)
            shown = entries[firsts[order]]
            yield Starts(
                positions[apart][firsts[order]], orbit * counts[order], shown, *self._answer.values(shown)
            )

    def chain(self, white: Start = None, black: Start = None) -> Chain:
        from horsemill.chase.pair.unrolled import unroll

        return unroll(self._game, self._pairs, self._policies, *self._starts(white, black))

    def plies_by_winner(
        self, white: Start = None, black: Start = None, progress: Progress | None = None
    ) -> tuple[float | None, float | None]:
        check_progress(progress)
        starts = self._starts(white, black)
        return mean_lengths(self.odds(white, black), lambda: self._lengths(progress), *starts)

    def exact_endings(self, white: Start = None, black: Start = None) -> Iterator[tuple[Fraction, Fraction]]:
        from horsemill.chase.pair.flow import exact_endings

        return exact_endings(self._folded_movers(), self._counts(white, black))

    def choice(self, position: Position, side: Side = "white", face: int = 0) -> Move | None:
        self._check_chooser(side, face)
        piece, squares = SIDES.index(side), self._game.position(position)
        mover, other = self._squares(squares[piece]), self._squares(squares[1 - piece])
        destination = self._pairs.destinations(self._policies[side].destinations, mover, other).item()
        return None if destination == squares[piece] else Move(piece, destination)

    def policy(self, side: Side = "white") -> Indices:
        pairs, table = self._pairs, self._policy(side).destinations
        by_other = self._by_strips(lambda others: pairs.destinations(table, pairs.squares, others), -1)
        return by_other.T if side == "white" else by_other

    def advance(self, mass: Floats, side: Side) -> tuple[Floats, float]:
        size = self._pairs.size
        if np.shape(mass) != (size, size):
            raise InvalidGameError(
                f"a distribution over pairs has the shape {(size, size)}, not {np.shape(mass)}"
            )
        expect(np.asarray(mass).dtype.type(), (np.number, np.bool_), "mass", "an array of numbers")
        mass = np.asarray(mass, dtype=float)
        moved = self._mover(side).spread(mass if side == "white" else mass.T)
        # Blocked moves are added and taken off again, which can leave a little less than nothing.
        np.maximum(moved, 0.0, out=moved)
        taken = float(np.trace(moved))
        np.fill_diagonal(moved, 0.0)
        return (moved if side == "white" else moved.T), taken

    def _squares(self, square: int | None) -> Indices:
        return self._pairs.squares if square is None else np.array([square])

    def _starts(self, white: Start, black: Start) -> tuple[Indices, Indices]:
        """The entries of the starts, and how many start pairs each stands for."""
        pairs = self._pairs
        first, second = self._game.starts(white, black)
        both_open = first is None and second is None
        movers, others = self._squares(first), pairs.anchors if both_open else self._squares(second)
        weights = (movers != others[:, None]) * (pairs.class_sizes[:, None] if both_open else 1)
        return pairs.locate(movers, others), weights

    def _whole(self, read: Callable[[Indices], Floats], diagonal: float) -> Floats:
        pairs = self._pairs
        return self._by_strips(lambda others: read(pairs.locate(pairs.squares, others)), diagonal).T

    def _by_strips(self, rows: Callable[[Indices], Array], diagonal: float) -> Array:
        size = self._pairs.size
        check_memory(self._game.grid, 8 * size**2, "an array over all pairs")
        whole = np.empty((size, size), dtype=type(diagonal))
        for first in range(0, size, _STRIP):
            whole[first : first + _STRIP] = rows(self._pairs.squares[first : first + _STRIP])
        np.fill_diagonal(whole, diagonal)
        whole.flags.writeable = False
        return whole

    def _policy(self, side: Side) -> Policy:
        self._check_chooser(side)
        return self._policies[side]

    def _counts(self, white: Start, black: Start) -> Floats:
        """A table of the number of starts that each entry stands for."""
        entries, weights = self._starts(white, black)
        counts = np.bincount(entries.ravel(), weights.ravel(), self._answer.white.size)
        return counts.astype(float).reshape(self._pairs.shape)

    def _folded_movers(self) -> tuple[Mover, Mover]:
        from horsemill.chase.pair.flow import folded_movers

        return folded_movers(self._game, self._pairs, self._policies)

    def _mover(self, side: Side) -> Mover:
        from horsemill.chase.pair.flow import unfolded_mover

        best = self._game.policy(side) == "best"
        if side not in self._movers:
            destinations = None
            if best:
                policy = self.policy(side).clip(0, None)
                destinations = policy if side == "white" else policy.T
            self._movers[side] = unfolded_mover(self._game, side, destinations)
        return self._movers[side]

    def _lengths(self, progress: Progress | None) -> list[tuple[Floats, Floats]]:
        from horsemill.chase.numerics.work import Work, never_backwards
        from horsemill.chase.pair.flow import weighted_lengths

        if self._weighted_lengths is None:
            work = Work(progress and never_backwards(progress), "solving for the length by winner")
            with np.errstate(all="ignore"):
                self._weighted_lengths = weighted_lengths(
                    self._game, self._pairs, self._answer, self._policies, work
                )
        return self._weighted_lengths
