"""What either solver finds for its states with White to move, and the odds of starts among them."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from horsemill.chase.model.game import SIDES, Side
from horsemill.chase.numerics.arrays import ROUNDOFF, Floats, Indices, Mask
from horsemill.chase.numerics.certify import SAFETY
from horsemill.chase.numerics.equations import PROMISED, Equations
from horsemill.chase.numerics.work import Work
from horsemill.chase.odds import Odds

Lengths = list[tuple[Floats, Floats]]
"""For each side, two tables: its chance, and the expected plies counting only the games it wins."""

_PLIES_ENOUGH = 1e-8


class Outlook(NamedTuple):
    """What can happen from each entry. The graph decides this, so it is free of rounding."""

    white_can_win: Mask
    black_can_win: Mask
    may_not_end: Mask


class Answer(NamedTuple):
    """Tables with White to move. Black's chance is what the other two leave. An entry is a flat index."""

    white: Floats
    never: Floats | None
    """None if every game ends."""
    plies: Floats
    outlook: Outlook
    error_bound: float
    plies_absolute: float
    plies_relative: float
    fractions: Mapping[int, list[Any]] | None = None
    """White's chance, that of no end, and the plies, for the entries whose floats are not exact."""
    near_ties: bool = False

    @classmethod
    def of_fractions(cls, solved: Mapping[int, list[Any]], outlook: Outlook) -> Answer:
        endless = ~(outlook.white_can_win | outlook.black_can_win)
        tables = np.zeros((3, endless.size))
        tables[1] = endless.ravel()
        for entry, values in solved.items():
            tables[:, entry] = [int(value.numerator) / int(value.denominator) for value in values]
        white, never, plies = tables.reshape(3, *endless.shape)
        plies[outlook.may_not_end] = np.inf
        return cls(white, never, plies, outlook, 4 * ROUNDOFF, 0.0, 2 * ROUNDOFF, solved)

    @property
    def is_sharp(self) -> bool:
        """Whether the bounds are as tight as the docs promise."""
        return self.error_bound <= PROMISED and self.plies_relative <= _PLIES_ENOUGH

    def for_best_play(self, error_bound: float, plies_slack: float, near_ties: bool) -> Answer:
        """A policy's answer, with bounds that allow for how far best play can be from it."""
        growth = (1 + plies_slack) * SAFETY
        return self._replace(
            error_bound=error_bound,
            near_ties=near_ties,
            plies_absolute=self.plies_absolute * growth,
            plies_relative=(self.plies_relative + plies_slack) * growth,
        )

    def values(self, entries: Indices) -> tuple[Floats, Floats, Floats, Floats]:
        white = self.white.take(entries)
        never = np.zeros_like(white) if self.never is None else self.never.take(entries)
        black = np.maximum(1.0 - never - white, 0.0)
        return white, black, never, self.plies.take(entries)

    def odds(self, entries: Indices, weights: Indices, exact: bool) -> Odds:
        """The mean over a matrix of entries, each of which stands for so many starts."""
        if exact:
            return self._exact_odds(entries, weights)
        win, loss, never, plies = (_mean(values, weights) for values in self.values(entries))
        rounding = 0.0 if entries.size == 1 else sum(entries.shape) * 2.0**-52
        plies_error = self.plies_absolute + (self.plies_relative + rounding) * plies
        return Odds(
            win, loss, never, plies, self.error_bound + rounding, plies_error if plies < math.inf else 0.0
        )

    def possible_winners(self, entries: Indices) -> tuple[Side, ...]:
        can_win = self.outlook.white_can_win, self.outlook.black_can_win
        return tuple(side for side, table in zip(SIDES, can_win, strict=True) if table.take(entries).any())

    def lengths_if_decided(self) -> Lengths | None:
        """Where the start decides the winner, as in Horsemeet, its expected plies are the winner's."""
        known = [self.white] if self.never is None else [self.white, self.never]
        if not all(((table == 0) | (table == 1)).all() for table in known):
            return None
        chances = self.white, 1 - np.sum(known, axis=0)
        if any(np.isinf(self.plies[chance > 0]).any() for chance in chances):
            return None
        return [(chance, np.where(chance, self.plies, 0.0)) for chance in chances]

    def _exact_odds(self, entries: Indices, weights: Indices) -> Odds:
        from fractions import Fraction

        from flint import fmpq

        counts = np.bincount(entries.ravel(), weights.ravel()).astype(np.int64)
        starts, unbounded = int(counts.sum()), np.isinf(self.plies.take(np.flatnonzero(counts))).any()
        sums: list[Any] = [fmpq(0)] * 3
        if fractions := self.fractions:
            for entry in fractions.keys() & np.flatnonzero(counts).tolist():
                count, counts[entry] = int(counts[entry]), 0
                sums = [total + count * value for total, value in zip(sums, fractions[entry], strict=True)]
        # The tables hold every other entry as a whole number.
        rest = np.flatnonzero(counts)
        white, _, never, plies = self.values(rest)
        for place, values in enumerate([white, never] if unbounded else [white, never, plies]):
            sums[place] += int(counts[rest] @ values.astype(np.int64))
        win, no_end, length = (Fraction(int(s.numerator), int(s.denominator) * starts) for s in sums)
        return Odds(win, 1 - win - no_end, no_end, math.inf if unbounded else length, 0.0, 0.0)


def prove_answer(
    equations: Equations, white_won: Mask, endless: Mask | None, outlook: Outlook, work: Work
) -> Answer:
    """`white_won` and `endless` are sets of all states; the latter is needed only if chance leads into it."""
    first, unbounded = equations.system.first, outlook.may_not_end
    never: Floats | None = unbounded.astype(float) if unbounded.any() else None
    bound = 4 * ROUNDOFF
    if endless is not None and (open_ended := unbounded & ~first(endless)).any():
        proven = equations.chance(endless, work.part(0.0, 0.4, "solving for the chance of no end"))
        never = np.where(open_ended, first(proven.values).clip(0, 1), unbounded)
        bound += 2 * proven.error
    # Where one side cannot win, White's chance is all that the chance of no end leaves, or 0.
    ending = 1.0 if never is None else 1.0 - never
    white = outlook.white_can_win * ending
    contested = outlook.white_can_win & outlook.black_can_win
    if contested.any():
        chance = equations.chance(white_won, work.part(0.0, 1.0, "solving for the chances"))
        np.copyto(white, first(chance.values).clip(0.0, ending), where=contested)
        bound += chance.error
    plies = equations.plies
    lengths = first(plies.values).clip(1.0, None)
    lengths[unbounded] = np.inf
    return Answer(white, never, lengths, outlook, bound, plies.absolute, plies.relative)


def mean_lengths(
    odds: Odds, lengths: Callable[[], Lengths], entries: Indices, weights: Indices
) -> tuple[float | None, float | None]:
    """The expected plies of White's wins and of Black's; None for a chance that may be 0."""
    possible = [chance > odds.error_bound for chance in (odds.white, odds.black)]
    if not any(possible):
        return None, None
    means = [[_mean(table.take(entries), weights) for table in both] for both in lengths()]
    first, second = (
        plies / chance if known and chance > 0 else None
        for known, (chance, plies) in zip(possible, means, strict=True)
    )
    return first, second


def _mean(values: Floats, weights: Indices) -> float:
    """Sums each row first, so that the rounding error grows with rows plus columns."""
    return float((np.where(weights, values, 0.0) * weights).sum(axis=1).sum() / weights.sum())
