"""The starts nearest to even, or to a wanted house edge and length, and games ranked by them."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from horsemill.chase.model.arguments import check_progress, expect, whole, wrong_type
from horsemill.chase.model.board import quote
from horsemill.chase.model.game import Game, Start
from horsemill.chase.odds import Odds
from horsemill.chase.reports.aim import Aim
from horsemill.chase.reports.fields import GameReport, Report
from horsemill.chase.reports.starts import (
    StartName,
    as_starts,
    describe,
    game_of,
    name_placing,
    start_names,
)
from horsemill.chase.solution import Solution, Starts
from horsemill.errors import InputError, LimitError, SolverError
from horsemill.machine import Progress

MAX_STARTS = 10_000
MAX_PAIRINGS = 1_000
RANKINGS = ("fairest", "average")
_TIE_DECIMALS = 11  # Misses that agree this far are listed in the order of the squares.
_EVEN = Aim()

Entry = tuple[Game, Start, Start]
"""A game, White's start and Black's."""
_Candidate = tuple[float, list[int], int, int]  # the miss, the position, the size of its class, its median


@dataclass(frozen=True)
class FairStart(Report):
    white_start: StartName
    black_start: StartName
    imbalance: float
    """|white - black| / (white + black): 0 is even, and 1 means that only one side can win."""
    equivalent_starts: int
    """How many starts are this one up to symmetry, itself included."""
    odds: Odds
    house_edge: float
    """Of the aim's bet."""
    median: int | None
    """Of the games that end; found only where the aim has one."""
    miss: float
    """How far it is from the aim: what starts are ranked by."""


@dataclass(frozen=True)
class Pairing(GameReport):
    odds: Odds
    """From the starts above, an open one being drawn at random."""
    imbalance: float | None
    """Of `odds`; None if nobody can win."""
    fairest: FairStart | None
    miss: float | None
    """How far `odds` and their median are from the aim."""


def fair_starts(
    solution: Solution,
    white: Start = None,
    black: Start = None,
    *,
    count: int = 10,
    aim: Aim = _EVEN,
    progress: Progress | None = None,
) -> tuple[FairStart, ...]:
    """The `count` starts nearest to the aim, one of each symmetry class, but none that nobody can win."""
    game = game_of(solution, progress)
    expect(aim, Aim, "aim", "a chase.Aim")
    if not 1 <= (count := whole(count, "count")) <= MAX_STARTS:
        raise LimitError(f"{count:,} starts: ask for 1 to {MAX_STARTS:,}")
    starts = []
    for miss, position, size, median in heapq.nsmallest(
        count, _candidates(solution, white, black, count, aim, progress)
    ):
        odds = solution.odds(*as_starts(game, position))
        names, edge = name_placing(game, position), aim.house_edge(float(odds.white), float(odds.black))
        starts.append(FairStart(*names, _imbalance(odds) or 0.0, size, odds, edge, median or None, miss))
    return tuple(starts)


def rank_pairings(
    entries: Sequence[Game | Entry],
    *,
    by: str = "fairest",
    aim: Aim = _EVEN,
    threads: int | None = None,
    progress: Progress | None = None,
) -> tuple[Pairing, ...]:
    """Solve each game, and rank them by how near to the aim their `fairest` start or `average` odds are."""
    from horsemill.chase.solving import check_size, solve

    if not isinstance(by, str) or by not in RANKINGS:
        raise InputError(f"cannot rank by {quote(str(by))}: expected {' or '.join(RANKINGS)}")
    expect(entries, Iterable, "entries", "a list of games")
    expect(aim, Aim, "aim", "a chase.Aim")
    check_progress(progress)
    full = list(map(_entry, entries))
    check_pairing_count(len(full))
    for game, white, black in full:
        check_size(game.with_starts(white, black))
    pairings = []
    for done, (game, white, black) in enumerate(full):
        try:
            solution = solve(game, threads=threads, progress=_share(progress, done, len(full)))
            pairings.append(_pairing(solution, white, black, aim))
        except SolverError as error:
            raise SolverError(f"{describe(game)}: {error}") from error
        del solution  # The next solve may need its memory.
    return tuple(sorted(pairings, key=lambda pairing: _rank(pairing, by)))


def check_pairing_count(count: int) -> None:
    if count > MAX_PAIRINGS:
        raise LimitError(f"{count:,} pairings: the limit is {MAX_PAIRINGS:,}")


def _entry(entry: Game | Entry) -> Entry:
    if isinstance(entry, Game):
        return entry, None, None
    if not (isinstance(entry, (tuple, list)) and len(entry) == 3 and isinstance(entry[0], Game)):
        raise wrong_type(entry, "entries", "a Game, or a Game and two starts")
    return entry


def _pairing(solution: Solution, white: Start, black: Start, aim: Aim) -> Pairing:
    odds, fairest = solution.odds(white, black), fair_starts(solution, white, black, count=1, aim=aim)
    imbalance, miss = _imbalance(odds), None
    if imbalance is not None:
        miss = aim.odds_miss(float(odds.white), float(odds.black))
        if aim.median:
            from horsemill.chase.reports.medians import median_of_game

            median = median_of_game(solution, white, black, aim.longest_median)
            miss = miss + aim.length_miss(median) if median else None
    names = start_names(solution.game, white, black)
    return Pairing(solution.game, *names, odds, imbalance, next(iter(fairest), None), miss)


def _share(progress: Progress | None, done: int, total: int) -> Progress | None:
    if progress is None:
        return None
    stage = f"Game {done + 1} of {total}"
    progress(stage, done / total)
    return lambda _, fraction: progress(stage, (done + fraction) / total)


def _rank(pairing: Pairing, by: str) -> list[float]:
    misses = [pairing.fairest.miss if pairing.fairest else None, pairing.miss]
    keys = [math.inf if miss is None else round(miss, _TIE_DECIMALS) for miss in misses]
    return keys if by == "fairest" else keys[::-1]


def _imbalance(odds: Odds) -> float | None:
    decided = float(odds.white + odds.black)
    return abs(float(odds.white - odds.black)) / decided if decided > 2 * odds.error_bound else None


def _candidates(
    solution: Solution, white: Start, black: Start, count: int, aim: Aim, progress: Progress | None
) -> Iterator[_Candidate]:
    """The best of each batch of starts, so that no array over all of them is built unless medians need it."""
    import numpy as np

    batches: Iterable[Starts] = solution.starts(white, black)
    if aim.median:
        batches = [Starts(*map(np.concatenate, zip(*batches, strict=True)))]
    for batch in batches:
        kept = np.flatnonzero(batch.white + batch.black > 2 * solution.error_bound)
        wins, losses = batch.white[kept], batch.black[kept]
        misses, medians = aim.odds_miss(wins, losses), np.zeros(len(kept), dtype=int)
        if aim.median:
            from horsemill.chase.reports.medians import medians_of_starts

            chain = solution.chain(white, black)
            medians = medians_of_starts(
                chain, batch.states[kept], wins + losses, misses, aim, count, progress
            )
            misses = np.where(medians, misses + aim.length_miss(medians), math.inf)
        misses = misses.round(_TIE_DECIMALS)
        for place in np.argsort(misses, kind="stable")[:count]:
            if misses[place] < math.inf:
                position, size = batch.positions[kept[place]].tolist(), int(batch.counts[kept[place]])
                yield float(misses[place]), position, size, int(medians[place])
