"""How long a game lasts, found by carrying the chances forward one ply at a time."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from horsemill.chase.model.game import SIDES, Game
from horsemill.chase.odds import Odds
from horsemill.chase.reports.fields import Report
from horsemill.errors import LimitError
from horsemill.machine import Progress

if TYPE_CHECKING:
    from horsemill.chase.numerics.arrays import Floats
    from horsemill.chase.solution import Solution

MAX_PLIES = 1_000_000
_PERCENTILES = {"median": 0.5, "percentile_90": 0.9, "percentile_99": 0.99}
_MOST_BINS = 60
# By default a game is followed for so many updates of a pair, within these numbers of plies.
_PAIR_UPDATES, _FEWEST_PLIES, _MOST_PLIES = 1_000_000_000, 100, 20_000
_SPENT = 1e-16  # With less than this chance left in play, further plies change no double.

Means = tuple[float | None, float | None]
"""The mean length of White's wins and of Black's."""


@dataclass(frozen=True)
class LengthBin(Report):
    """The chance that each side wins on a ply from `first` to `last`."""

    first: int
    last: int
    white: float
    black: float
    estimated: bool


@dataclass(frozen=True)
class Length(Report):
    """The length in plies of the games that end."""

    mean: float
    median: int
    percentile_90: int
    percentile_99: int
    mean_if_white_wins: float | None
    mean_if_black_wins: float | None
    estimated: tuple[str, ...]
    """The percentiles, by name, that lie past the plies followed and come from a geometric tail."""
    bins: tuple[LengthBin, ...]


def check_plies(plies: int | None, name: str) -> None:
    if plies is not None and not 1 <= plies <= MAX_PLIES:
        raise LimitError(f"{name} {plies}: it must be from 1 to {MAX_PLIES:,} plies")


def plies_to_follow(squares: int) -> int:
    return min(max(_PAIR_UPDATES // squares**2, _FEWEST_PLIES), _MOST_PLIES)


def check_memory(game: Game, *, by_winner: bool) -> None:
    """Refuse, before any solve, a game too large to follow, or to find the length by winner of."""
    from horsemill.chase.pair.limits import check_following, check_lengths_by_winner
    from horsemill.chase.pair.pairs import Pairs

    check_following(game)
    if by_winner:
        check_lengths_by_winner(Pairs(game))


class Endings:
    """The chance of a capture on each ply from one start, computed as far as it is asked for."""

    def __init__(
        self, solution: "Solution", white: str | None, black: str | None, progress: Progress | None = None
    ) -> None:
        import numpy as np

        size = solution.game.board.size
        check_memory(solution.game, by_winner=False)
        self._solution, self._progress = solution, progress
        self._mass: Floats = np.zeros((size, size))
        rows, columns = (slice(None) if at is None else at for at in solution.game.starts(white, black))
        self._mass[rows, columns] = 1
        np.fill_diagonal(self._mass, 0)
        self._mass /= self._mass.sum()
        self._taken = [0.0]
        self._ended = [0.0]
        self._spent = False

    @property
    def followed(self) -> int:
        return len(self._taken) - 1

    def covers(self, ply: int) -> bool:
        return ply <= self.followed or self._spent

    def follow(self, plies: int, until: float = math.inf) -> None:
        """Go on to ply `plies`, or until the game has ended with the chance `until`."""
        while self.followed < plies and self._ended[-1] < until and not self._spent:
            self._mass, taken = self._solution.advance(self._mass, SIDES[self.followed % 2])
            self._spent = self.followed % 64 == 63 and self._mass.sum() < _SPENT
            # Rounding can leave an impossible capture a chance just below zero.
            self._taken.append(max(taken, 0.0))
            self._ended.append(self._ended[-1] + self._taken[-1])
            if self._progress:
                self._progress(
                    "Following the game", min(1, max(self.followed / plies, self._ended[-1] / until))
                )

    def wins(self, plies: int) -> tuple[float, float]:
        """The chances that White and that Black have won within so many plies."""
        self.follow(plies)
        return math.fsum(self._taken[1 : plies + 1 : 2]), math.fsum(self._taken[2 : plies + 1 : 2])

    def ply_sums(self, plies: int) -> tuple[float, float]:
        """For White and for Black, the sum of ply times chance over the wins within so many plies."""
        self.follow(plies)
        white, black = (
            math.fsum(ply * self._taken[ply] for ply in range(first, plies + 1, 2)) for first in (1, 2)
        )
        return white, black

    def first_ply_with(self, chance: float) -> int | None:
        """The first ply followed by which the game has ended with this chance."""
        ply = bisect_left(self._ended, chance, lo=1)
        return ply if ply <= self.followed else None


class _Tail:
    """The wins past the plies followed: for each side geometric, with the right total and mean."""

    def __init__(self, endings: Endings, odds: Odds, means: Means) -> None:
        self._endings, self._start = endings, endings.followed
        self._won = endings.wins(self._start)
        self._sides = []
        totals = float(odds.white), float(odds.black)
        for total, mean, won, spent in zip(
            totals, means, self._won, endings.ply_sums(self._start), strict=True
        ):
            left = max(total - won, 0.0)
            wait = (total * mean - spent) / left - self._start if mean and left else 0.0
            self._sides.append((left, math.log1p(-1 / max(wait, 2.0))))

    def wins(self, plies: int) -> tuple[float, float]:
        if plies <= self._start:
            return self._endings.wins(plies)
        white, black = (
            won - left * math.expm1(decay * (plies - self._start))
            for won, (left, decay) in zip(self._won, self._sides, strict=True)
        )
        return white, black

    def first_ply_with(self, chance: float) -> int:
        early, late = self._start, 2 * self._start
        while sum(self.wins(late)) < chance:
            early, late = late, 2 * late
        while late - early > 1:
            middle = (early + late) // 2
            early, late = (middle, late) if sum(self.wins(middle)) < chance else (early, middle)
        return late


def mean_if_ended(odds: Odds, means: Means) -> float | None:
    if odds.expected_plies != math.inf:
        return float(odds.expected_plies)
    chances = float(odds.white), float(odds.black)
    parts = [(chance, mean) for chance, mean in zip(chances, means, strict=True) if mean]
    total = sum(chance for chance, _ in parts)
    return sum(chance * mean for chance, mean in parts) / total if total > 0 else None


def measure_length(endings: Endings, odds: Odds, means: Means, follow: int) -> Length | None:
    """The distribution of the length, exact for `follow` plies. None if the game cannot end."""
    mean = mean_if_ended(odds, means)
    if mean is None:
        return None
    # A share that is met exactly, as a half often is on a small board, must not be missed by rounding.
    goals = {
        name: share * float(odds.white + odds.black) * (1 - 1e-11) for name, share in _PERCENTILES.items()
    }
    endings.follow(follow, until=max(goals.values()))
    found = {name: endings.first_ply_with(goal) for name, goal in goals.items()}
    if last := found["percentile_99"]:
        endings.follow(_bin_edges(last)[-1])
    tail = _Tail(endings, odds, means)
    median, late, last = (found[name] or tail.first_ply_with(goal) for name, goal in goals.items())
    edges = _bin_edges(last)
    bins = []
    for before, end in pairwise(edges):
        white, black = (max(0.0, b - a) for a, b in zip(tail.wins(before), tail.wins(end), strict=True))
        bins.append(LengthBin(before + 1, end, white, black, estimated=not endings.covers(end)))
    if_white, if_black = means
    estimated = tuple(name for name, ply in found.items() if ply is None)
    return Length(mean, median, late, last, if_white, if_black, estimated, tuple(bins))


def _bin_edges(last: int) -> range:
    """Round bins that reach the ply `last`. All but the narrowest hold as many plies of White as of Black."""
    widths = (step * 10**power for power in range(400) for step in (1, 2, 4))
    width = next(width for width in widths if last <= width * _MOST_BINS)
    return range(0, last + width, width)
