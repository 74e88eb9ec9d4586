"""When a game ends, found by carrying the chances forward one ply at a time."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from horsemill.chase.chain import Chain
from horsemill.chase.numerics.arrays import ROUNDOFF, Floats, Mask
from horsemill.machine import Progress

_SPENT = 1e-17  # With less than this share left in play, further plies change no double.
_CALL_COST = 20_000  # What a ply costs however small the game, in moves.
_WORTH_COPYING = 0.8


@dataclass(frozen=True, eq=False)
class LiveChain:
    """A chain that never enters a state from which the game cannot end."""

    moves: tuple[csr_array, ...]
    exits: tuple[Floats, ...]
    """[way, state]: the chance that White wins on this ply, that Black does, and that it becomes endless."""
    start: Floats
    live: Mask
    """The states of the first ply that are reached, and can end."""
    surely_ends: bool


def trim(chain: Chain) -> LiveChain:
    """Only sums of chances are formed, here and later, so that the tiniest keeps its relative accuracy."""
    reached, can_end = _reached(chain), _can_end(chain)
    live = [one & other for one, other in zip(reached, can_end, strict=True)]
    surely_ends = all((one == other).all() for one, other in zip(live, reached, strict=True))
    if surely_ends and all(states.sum() > _WORTH_COPYING * states.size for states in live):
        exits = (np.vstack([wins.T, np.zeros(len(wins))]) for wins in chain.wins)
        return LiveChain(chain.moves, tuple(exits), chain.start, live[0], True)
    moves, ways = [], []
    for ply, (matrix, wins) in enumerate(zip(chain.moves, chain.wins, strict=True)):
        rows, following = matrix[np.flatnonzero(live[ply])], live[(ply + 1) % len(live)]
        moves.append(rows[:, np.flatnonzero(following)])
        ways.append(np.vstack([wins[live[ply]].T, rows @ (~following).astype(float)]))
    return LiveChain(tuple(moves), tuple(ways), chain.start[live[0]], live[0][live[0]], surely_ends)


def _reached(chain: Chain) -> list[Mask]:
    found = [chain.start > 0, *(np.zeros(len(wins), dtype=bool) for wins in chain.wins[1:])]
    fresh, ply = np.flatnonzero(found[0]), 0
    while fresh.size:
        rows, ply = chain.moves[ply][fresh], (ply + 1) % len(found)
        entered = np.zeros_like(found[ply])
        entered[rows.indices[rows.data > 0]] = True
        fresh = np.flatnonzero(entered & ~found[ply])
        found[ply] |= entered
    return found


def _can_end(chain: Chain) -> list[Mask]:
    found = [wins.sum(axis=1) > 0 for wins in chain.wins]
    before = -1
    while before < (before := sum(map(np.count_nonzero, found))):
        for ply in reversed(range(len(found))):
            found[ply] |= chain.moves[ply] @ found[(ply + 1) % len(found)].astype(float) > 0
    return found


def ply_cost(moves: tuple[csr_array, ...]) -> int:
    """About how many moves one ply goes through."""
    return int(sum(matrix.nnz + 3 * matrix.shape[0] for matrix in moves)) // len(moves) + _CALL_COST


def ended_by_ply(chain: Chain) -> Iterator[Floats]:
    """For ply 1, 2 and so on: from each state of the first ply, the chance to have ended by then."""
    period, ends = len(chain.moves), [wins.sum(axis=1) for wins in chain.wins]
    ended = [np.zeros_like(now) for now in ends]
    while True:
        ended = [ends[ply] + chain.moves[ply] @ ended[(ply + 1) % period] for ply in range(period)]
        yield ended[0]


class Endings:
    """The chance of each result on each ply from one start, computed as far as it is asked for."""

    def __init__(self, chain: Chain, progress: Progress | None = None) -> None:
        self.chain = trim(chain)
        self._progress = progress
        self._forward = [matrix.T for matrix in self.chain.moves]
        self._mass = self.chain.start
        self._won: tuple[list[float], list[float]] = [0.0], [0.0]
        self.ended = [0.0]
        """By ply, the chance that somebody has won."""
        self.left = [float(self._mass.sum())]
        """By ply, the chance that the game is still on, and can still end."""

    @property
    def followed(self) -> int:
        return len(self.ended) - 1

    @property
    def is_spent(self) -> bool:
        return self.left[-1] <= _SPENT * self.ended[-1]

    def covers(self, ply: int) -> bool:
        return ply <= self.followed or self.is_spent

    def follow(self, plies: int, until: float = math.inf, goal: float | None = None) -> None:
        """Go on to ply `plies`, or until the game has ended with the chance `until`.

        Progress is measured towards the chance `goal`, if there is one.
        """
        while not self.covers(plies) and self.ended[-1] < until:
            ply = self.followed % len(self._forward)
            white, black = (self.chain.exits[ply][:2] @ self._mass).tolist()
            self._mass = self._forward[ply] @ self._mass
            self._won[0].append(white)
            self._won[1].append(black)
            self.ended.append(self.ended[-1] + white + black)
            self.left.append(float(self._mass.sum()))
            if self._progress:
                done = self.followed / plies if goal is None else self.ended[-1] / goal
                self._progress("Following the game", min(1.0, done))

    def wins(self, plies: int) -> tuple[float, float]:
        """The chances that White and that Black have won within so many plies."""
        self.follow(plies)
        white, black = (math.fsum(won[: plies + 1]) for won in self._won)
        return white, black

    def mean_within(self, plies: int) -> float | None:
        """The mean length of the games that end within so many plies."""
        total = sum(self.wins(plies))
        weighted = math.fsum(ply * chance for won in self._won for ply, chance in enumerate(won[: plies + 1]))
        return weighted / total if total else None

    def first_ply_with(self, chance: float) -> int | None:
        """The first ply followed by which the game has ended with this chance."""
        ply = bisect_left(self.ended, chance, lo=1)
        return ply if ply <= self.followed else None

    def error_bound(self, plies: int) -> float:
        """Of `wins`: a ply rounds once for each term of a state's sums, and its total once a state."""
        terms = max(
            np.bincount(matrix.indices).max(initial=0) + np.diff(matrix.indptr).max(initial=0)
            for matrix in self.chain.moves
        )
        states = max(matrix.shape[0] for matrix in self.chain.moves)
        return 2 * ROUNDOFF * float(min(plies, self.followed) * (terms + 16) + states + 1)
