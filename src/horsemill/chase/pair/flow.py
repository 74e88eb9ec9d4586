"""Questions about a solved game that go beyond its odds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import compress

import numpy as np

from horsemill.chase.answer import Answer
from horsemill.chase.model.game import SIDES, Game, Side
from horsemill.chase.numerics.arrays import Floats, Indices
from horsemill.chase.numerics.endings import follow_exactly
from horsemill.chase.numerics.equations import lengths_by_goal
from horsemill.chase.numerics.work import Threads, Work
from horsemill.chase.pair.chain import Mover, wins
from horsemill.chase.pair.choices import Policy
from horsemill.chase.pair.equations import PairSystem
from horsemill.chase.pair.limits import check_following, check_lengths_by_winner
from horsemill.chase.pair.pairs import Pairs
from horsemill.chase.pair.random_play import Prospects
from horsemill.chase.pair.walk import Walk


def unfolded_mover(game: Game, side: Side, destinations: Indices | None) -> Mover:
    """One side's moves over all pairs, with no symmetry; `destinations` is indexed [mover, other]."""
    check_following(game, [side])
    pairs = Pairs(game, symmetric=False)
    return Walk(game, side, pairs, Threads()) if destinations is None else Policy(pairs, destinations)


def folded_movers(game: Game, pairs: Pairs, policies: Mapping[Side, Policy]) -> tuple[Mover, Mover]:
    white, black = (policies.get(side) or Walk(game, side, pairs, Threads()) for side in SIDES)
    return white, black


def first_takers(movers: tuple[Mover, Mover], entries: Indices) -> tuple[Side, ...]:
    """The sides that can make the first capture, by a search forwards that stops once both can."""
    pairs = movers[0].pairs
    seen, found, side = np.zeros((2, pairs.size * pairs.width), dtype=bool), [False, False], 0
    met = wins(pairs, 0)[1].ravel()
    while entries.size and not all(found):
        seen[side, entries] = True
        following, real = movers[side].successors(entries)
        entries = np.unique(following[real])
        found[side] |= met[entries].any()
        side = 1 - side
        entries = entries[~(met[entries] | seen[side, entries])]
    return tuple(compress(SIDES, found))


def exact_endings(movers: tuple[Mover, Mover], counts: Floats) -> Iterator[tuple[Fraction, Fraction]]:
    """A state is the side to move and an entry; -1 is the entry of a side that has won."""
    met = set(np.ravel_multi_index(movers[0].pairs.met, counts.shape).tolist())

    def step(state: tuple[int, int]) -> Counter[tuple[int, int]]:
        side, entry = state
        following, real = movers[side].successors(np.array([entry]))
        return Counter((side, -1) if end in met else (1 - side, end) for end in following[real].tolist())

    start = {(0, entry): int(counts.flat[entry]) for entry in np.flatnonzero(counts).tolist()}
    return follow_exactly(start, step, ((0, -1), (1, -1)))


def weighted_lengths(
    game: Game, pairs: Pairs, answer: Answer, policies: Mapping[Side, Policy], work: Work
) -> list[tuple[Floats, Floats]]:
    """For each side, two tables: its chance, and the expected plies counting only the games it wins."""
    if tables := answer.lengths_if_decided():
        return tables
    check_lengths_by_winner(pairs)
    movers = folded_movers(game, pairs, policies)
    system = PairSystem(movers, Prospects(movers, Work()).live)
    return lengths_by_goal(system, system.live, [wins(pairs, 0), wins(pairs, 1)], work)
