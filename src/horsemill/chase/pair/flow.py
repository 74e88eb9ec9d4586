"""Questions about a solved game that go beyond its odds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

import numpy as np

from horsemill.chase.model.game import SIDES, Game, Side
from horsemill.chase.numerics.arrays import Floats, Indices
from horsemill.chase.numerics.endings import follow_exactly
from horsemill.chase.numerics.work import Threads, Work
from horsemill.chase.pair.answer import Answer
from horsemill.chase.pair.chain import Chain, Mover, wins
from horsemill.chase.pair.choices import Policy
from horsemill.chase.pair.elimination import Elimination
from horsemill.chase.pair.equations import QUICK_ELIMINATION, Equations
from horsemill.chase.pair.limits import can_eliminate, check_following, check_lengths_by_winner
from horsemill.chase.pair.pairs import Pairs
from horsemill.chase.pair.random_play import Prospects
from horsemill.chase.pair.walk import Walk
from horsemill.errors import SolverError


def unfolded_mover(game: Game, side: Side, destinations: Indices | None) -> Mover:
    """One side's moves over all pairs, with no symmetry; `destinations` is indexed [mover, other]."""
    check_following(game, [side])
    pairs = Pairs(game, symmetric=False)
    return Walk(game, side, pairs, Threads()) if destinations is None else Policy(pairs, destinations)


def folded_movers(game: Game, pairs: Pairs, policies: Mapping[Side, Policy]) -> tuple[Mover, Mover]:
    white, black = (policies.get(side) or Walk(game, side, pairs, Threads()) for side in SIDES)
    return white, black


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
    known = [answer.white] if answer.never is None else [answer.white, answer.never]
    if all(((table == 0) | (table == 1)).all() for table in known):
        # The start decides the winner, as in Horsemeet, so its expected plies are the winner's.
        return [
            (chance, np.where(chance, answer.plies, 0.0))
            for chance in (answer.white, 1 - np.sum(known, axis=0))
        ]
    check_lengths_by_winner(pairs)
    movers = folded_movers(game, pairs, policies)
    chain = Chain(movers, Prospects(movers, Work()).live)
    total = _solver(chain, work.part(0.0, 0.2))
    tables = []
    for side in (0, 1):
        part = work.part(0.2 + 0.4 * side, 0.6 + 0.4 * side)
        chance = total(wins(pairs, side).astype(float), part.part(0.0, 0.5))
        # Each ply adds one to the length of the games that the side goes on to win.
        tables.append((chance[0], total(chance * chain.live, part.part(0.5, 1.0))[0]))
    return tables


def _solver(chain: Chain, work: Work) -> Callable[[Floats, Work], Floats]:
    """Elimination keeps even tiny chances accurate, so it comes first where it is quick."""
    unknowns = len(chain.unknowns(0))
    if unknowns > QUICK_ELIMINATION:
        try:
            equations = Equations(chain, work)
            return lambda source, part: equations.gains(source, part).values
        except SolverError:
            if not can_eliminate(unknowns):
                raise
    elimination = Elimination(chain, work)

    def total(source: Floats, _: Work) -> Floats:
        first = elimination.solve(chain.round_source(source))
        return np.stack([first, source[1] + chain.step(1, first)])

    return total
