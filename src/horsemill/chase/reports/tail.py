"""Proven bounds on the plies past those followed.

If from every state the games that are still on after t plies leave play within the next w at a rate between
`slowest` and `fastest`, then so do those from any mixture of states. The chances at any later ply are such a
mixture, so the bounds hold for every later window of w plies. The rates come from stepping backwards, and
close in as the game forgets its start.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from horsemill.chase.numerics.arrays import Floats
from horsemill.chase.reports.endings import Endings, LiveChain

_WINDOW_UNIT = 12  # rounds: a game that can end only every 2nd, 3rd, 4th or 6th round fits it evenly
_ROUNDING = 1e-6  # Far more than a million plies of sums without a subtraction can lose.
_NEGLIGIBLE = 1e-280
_LONGEST = 10**300


@dataclass(frozen=True)
class Rates:
    """What holds for every window of `window` plies that ends at ply `valid_from` or later."""

    valid_from: int
    window: int
    leaving: tuple[float, float]
    """The least and the most of the games in play that leave it."""
    won: tuple[float, float]
    """The least and the most of those that leave which somebody has won; the others became endless."""


def narrowing_rates(chain: LiveChain) -> Iterator[Rates]:
    period = len(chain.moves)
    leaving = [_within_a_round(chain, ways) for ways in ((3,) if chain.surely_ends else (3, 2))]
    # For each state: the chance to be in play at the round reached, to leave in it, and to be won in it.
    columns = np.column_stack([np.ones(len(chain.live)), *leaving])
    rounds = 0
    while True:
        width = _WINDOW_UNIT * (1 + rounds // (8 * _WINDOW_UNIT))
        before, sums = columns[:, 0], np.zeros_like(columns)
        for _ in range(width):
            sums += columns
            for matrix in reversed(chain.moves):
                columns = matrix @ columns
        rounds += width
        counted = chain.live & (before > _NEGLIGIBLE)
        left, won = sums[counted, 1], sums[counted, -1]
        shares = (1.0, 1.0) if chain.surely_ends else _extremes(won[left > 0] / left[left > 0])
        yield Rates(rounds * period, width * period, _extremes(left / before[counted]), shares)


def _within_a_round(chain: LiveChain, ways: int) -> Floats:
    chance: Floats = np.zeros(len(chain.live))
    for matrix, exits in zip(chain.moves[::-1], chain.exits[::-1], strict=True):
        chance = exits[:ways].sum(axis=0) + matrix @ chance
    return chance


def _extremes(shares: Floats) -> tuple[float, float]:
    if not shares.size:
        return 0.0, 1.0
    return float(shares.min()) * (1 - _ROUNDING), min(1.0, float(shares.max()) * (1 + _ROUNDING))


class Tail:
    """The chance that the game ends later than a ply, for the plies from the last whole round followed."""

    def __init__(self, endings: Endings, rates: Rates) -> None:
        self._left, self._rates, self._period = endings.left, rates, len(endings.chain.moves)
        self.first = endings.followed // self._period * self._period
        self._decays = [math.log1p(-rate) if rate < 1 else -math.inf for rate in rates.leaving]
        self.total = (
            endings.ended[self.first] + self.least(self.first),
            endings.ended[self.first] + self.most(self.first),
        )
        """The least and the most chance that the game ends at all."""

    def least(self, ply: int) -> float:
        return self._rates.won[0] * self._in_play(ply + -ply % self._period, self._decays[1])

    def most(self, ply: int) -> float:
        return self._rates.won[1] * self._in_play(ply - ply % self._period, self._decays[0])

    def span(self, share: float) -> tuple[int, int] | None:
        """Between which plies that share of the games that end have ended; None if it is not in the tail."""
        low, high = ((1 - share) * total for total in self.total)
        if self.least(self.first) <= high or self.most(_LONGEST) > low:
            return None
        return self._first(self.least, high), self._first(self.most, low)

    def _in_play(self, ply: int, decay: float) -> float:
        windows = max(0, -((self.first - ply) // self._rates.window))
        return self._left[ply - windows * self._rates.window] * (math.exp(windows * decay) if windows else 1)

    def _first(self, later: Callable[[int], float], chance: float) -> int:
        early, late = self.first, _LONGEST
        while late - early > 1:
            middle = (early + late) // 2
            early, late = (middle, late) if later(middle) > chance else (early, middle)
        return late
