"""Many play-outs, with a confidence interval beside each computed value."""

import math
from collections import Counter
from dataclasses import dataclass

from horsemill.chase.model.arguments import whole
from horsemill.chase.model.game import SIDES, Start
from horsemill.chase.reports.fields import GameReport, Report
from horsemill.chase.reports.length import MAX_PLIES, check_plies, follow_game, mean_if_ended
from horsemill.chase.reports.playout import PlayOut, Result, Table
from horsemill.chase.reports.starts import game_of, start_names
from horsemill.chase.solution import Solution
from horsemill.errors import LimitError
from horsemill.machine import Progress

MAX_GAMES = 10_000_000
MAX_TOTAL_PLIES = 10**10
CONFIDENCE = 0.95
_Z = 1.959963984540054  # The normal quantile for that confidence.
# A game is taken to be endless after so many times the mean length of those that end.
_PATIENCE, _LEAST_PATIENCE = 40, 200
_PLIES_BETWEEN_REPORTS = 100_000


@dataclass(frozen=True)
class Estimate(Report):
    """What the play-outs gave, its confidence interval, and the solver's value."""

    simulated: float
    low: float
    high: float
    computed: float | None


@dataclass(frozen=True)
class Simulation(GameReport):
    games: int
    seed: int
    cap: int
    """The plies after which a game was called off."""
    confidence: float
    error_bound: float
    """Of the computed chances."""
    white: Estimate
    black: Estimate
    undecided: Estimate
    plies: Estimate | None
    """The mean length of the games that ended; None if fewer than two did."""
    sample: PlayOut
    """The first of the games."""


def check_games(games: int) -> int:
    if not 1 <= (games := whole(games, "games")) <= MAX_GAMES:
        raise LimitError(f"{games:,} games: ask for 1 to {MAX_GAMES:,}")
    return games


def simulate(
    solution: Solution,
    white: Start = None,
    black: Start = None,
    *,
    games: int = 10_000,
    seed: int = 0,
    cap: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play `games` games. With a `cap`, the computed values are those of the game called off there."""
    game = game_of(solution, progress)
    games, seed, cap = check_games(games), whole(seed, "seed"), check_plies(cap, "cap")
    if cap is None:
        chances, mean, bound = _computed(solution, white, black, progress)
        cap = _patience(mean or 0.0, surely_ends=not chances[2])
    else:
        chances, mean, bound = _computed_under_cap(solution, white, black, cap, progress)
    _check_work(games, (mean or 0) * (1 - chances[2]) + cap * chances[2])
    table = Table(solution, white, black, seed)
    sample = table.record(cap)
    results = _play_many(table, games - 1, cap, progress)
    results[(sample.winner, sample.moves[-1].number) if sample.winner else None] += 1
    ended: Counter[int] = Counter()
    won = dict.fromkeys(SIDES, 0)
    for result, times in results.items():
        if result:
            won[result[0]] += times
            ended[result[1]] += times
    counts = *won.values(), results[None]
    first, second, third = (
        _share(count, games, chance) for count, chance in zip(counts, chances, strict=True)
    )
    return Simulation(
        game, *start_names(game, white, black), games, seed, cap, CONFIDENCE, bound,
        first, second, third, _mean(ended, mean), sample,
    )  # fmt: skip


_Computed = tuple[tuple[float, float, float], float | None, float]  # three chances, the mean, their bound


def _computed(solution: Solution, white: Start, black: Start, progress: Progress | None) -> _Computed:
    odds = solution.odds(white, black)
    # The length by winner takes far longer than the solve, and a game that surely ends does not need it.
    means = (
        solution.plies_by_winner(white, black, progress) if odds.expected_plies == math.inf else (None, None)
    )
    chances = float(odds.white), float(odds.black), float(odds.never)
    return chances, mean_if_ended(odds, means), odds.error_bound


def _computed_under_cap(
    solution: Solution, white: Start, black: Start, cap: int, progress: Progress | None
) -> _Computed:
    endings = follow_game(solution, white, black, progress)
    won = endings.wins(cap)
    return (*won, max(0.0, 1 - sum(won))), endings.mean_within(cap), endings.error_bound(cap)


def _patience(mean: float, surely_ends: bool) -> int:
    # Ten times the mean cuts short one game in 20,000, and less than that would bias the result.
    if 10 * mean > MAX_PLIES:
        raise LimitError(f"this game lasts {mean:.3g} plies on average, too long to play out: set a cap")
    patience = max(math.ceil(_PATIENCE * mean), _LEAST_PATIENCE)
    return MAX_PLIES if surely_ends else min(patience, MAX_PLIES)


def _check_work(games: int, plies_each: float) -> None:
    if games * plies_each > MAX_TOTAL_PLIES:
        raise LimitError(
            f"{games:,} games would take {games * plies_each:.2g} plies, and the limit is "
            f"{MAX_TOTAL_PLIES:.0e}: play fewer games or set a lower cap"
        )


def _play_many(table: Table, games: int, cap: int, progress: Progress | None) -> Counter[Result]:
    results: Counter[Result] = Counter()
    unreported = 0
    for done in range(games):
        result = table.play(cap)
        results[result] += 1
        unreported += result[1] if result else cap
        if progress and unreported > _PLIES_BETWEEN_REPORTS:
            progress("Playing", done / games)
            unreported = 0
    return results


def _share(count: int, games: int, computed: float) -> Estimate:
    """Wilson's interval, which stays honest for a count near 0 or near all."""
    centre = (count + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    low, high = 0.0 if count == 0 else centre - half, 1.0 if count == games else centre + half
    return Estimate(count / games, low, high, computed)


def _mean(lengths: dict[int, int], computed: float | None) -> Estimate | None:
    count = sum(lengths.values())
    if count < 2:
        return None
    mean = sum(ply * times for ply, times in lengths.items()) / count
    variance = sum((ply - mean) ** 2 * times for ply, times in lengths.items()) / (count - 1)
    half = _Z * math.sqrt(variance / count)
    return Estimate(mean, max(1.0, mean - half), mean + half, computed)
