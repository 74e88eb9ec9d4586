"""Two sides that move in turn, each at random or by a policy: a Markov chain.

Its values and sets of states are two stacked tables: [0] with the first side to move, [1] with the second.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from horsemill.chase.numerics.arrays import Floats, Indices, Mask
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.choices import Options, Policy
from horsemill.chase.pair.pairs import Pairs
from horsemill.chase.pair.walk import Walk

Mover = Walk | Policy


def wins(pairs: Pairs, side: int) -> Mask:
    """The states in which side 0 or side 1 has just taken the other."""
    states = np.zeros((2, *pairs.shape), dtype=bool)
    states[1 - side][pairs.met] = True
    return states


def playing(pairs: Pairs) -> Mask:
    return ~(wins(pairs, 0) | wins(pairs, 1))


def leads_into(pairs: Pairs, mover: Mover | Options, states: Mask) -> Mask:
    """The entries from which some move leads into a set of the other side's entries."""
    after = pairs.flip(states)
    return mover.any(after) if isinstance(mover, Options) else mover.total(after.astype(np.float32)) > 0


def search_back(
    movers: tuple[Mover, Mover | Options], goal: Mask, through: Mask, work: Work
) -> Iterator[Mask]:
    """The states that can reach the goal by way of `through`: at once, within one round, and so on."""
    pairs, found = movers[0].pairs, goal.copy()
    known, rounds = -1, 0
    while known < (size := int(np.count_nonzero(found))):
        yield found
        for side in (1, 0):
            found[side] |= leads_into(pairs, movers[side], found[1 - side]) & through[side]
        known, rounds = size, rounds + 1
        work.tick_open_ended(rounds, 20)


def can_reach(
    movers: tuple[Mover, Mover | Options], goal: Mask, work: Work, through: Mask | None = None
) -> Mask:
    """The states from which some sequence of moves reaches the goal before the game ends."""
    *_, found = search_back(movers, goal, playing(movers[0].pairs) if through is None else through, work)
    return found


class Chain:
    """The equations `value = source + the mean value after a move` on the `live` states.

    Every other state has just its source as its value. A whole round is one step of the linear solvers,
    so that their unknowns are only the first side's table.
    """

    def __init__(self, movers: tuple[Mover, Mover], live: Mask) -> None:
        self.movers, self.live = movers, live
        self.pairs = movers[0].pairs
        self._scales: dict[int, Floats] = {}

    def total(self, side: int, values: Floats) -> Floats:
        """For each of a side's entries, the sum over its moves of the other side's values."""
        return self.movers[side].total(self.pairs.flip(values))

    def step(self, side: int, values: Floats) -> Floats:
        if side not in self._scales:
            self._scales[side] = self.live[side] / self.movers[side].degree
        means = self.total(side, values)
        means *= self._scales[side]
        return means

    def round(self, values: Floats) -> Floats:
        return self.step(0, self.step(1, values))

    def round_source(self, source: Floats) -> Floats:
        gained: Floats = source[0] + self.step(0, source[1])
        return gained

    def unknowns(self, side: int) -> Indices:
        """The canonical live entries of one side."""
        return np.flatnonzero(self.live[side] & self.pairs.canonical)
