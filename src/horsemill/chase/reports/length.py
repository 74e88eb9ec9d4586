"""How long a game lasts: its percentiles, each exact or proven within 1%, and its distribution."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from horsemill.chase.model.arguments import whole
from horsemill.chase.model.game import Game, Start
from horsemill.chase.odds import Odds
from horsemill.chase.reports.fields import Report
from horsemill.chase.solution import Solution
from horsemill.errors import LimitError
from horsemill.machine import Progress

if TYPE_CHECKING:
    from horsemill.chase.reports.endings import Endings
    from horsemill.chase.reports.tail import Tail

MAX_PLIES = 1_000_000
TOLERANCE = 0.01
TIE = 1 - 1e-11
"""A share that is met exactly, as a half often is on a small board, must not be missed by rounding."""

_PERCENTILES = {"median": 0.5, "percentile_90": 0.9, "percentile_99": 0.99}
_MOST_BINS = 60
# In moves gone through: how long exact percentiles are tried for, and how long any.
_EXACT_WORK, _MOST_WORK = 2 * 10**9, 10**12

Means = tuple[float | None, float | None]
"""The mean length of White's wins and of Black's."""
_Spans = dict[str, tuple[int, int]]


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
    """The percentiles, by name, that are not exact but proven within 1%."""
    bins: tuple[LengthBin, ...]


def check_plies(plies: int | None, name: str) -> int | None:
    if plies is None:
        return None
    if not 1 <= (plies := whole(plies, name)) <= MAX_PLIES:
        raise LimitError(f"{name} {plies}: it must be from 1 to {MAX_PLIES:,} plies")
    return plies


def check_memory(game: Game, *, by_winner: bool) -> None:
    """Refuse, before any solve, a pair game too large to follow, or to find the length by winner of."""
    from horsemill.chase.pair.limits import check_lengths_by_winner, check_unrolling
    from horsemill.chase.pair.pairs import Pairs

    if game.is_pair:
        check_unrolling(game, pairs := Pairs(game))
        if by_winner:
            check_lengths_by_winner(pairs)


def follow_game(solution: Solution, white: Start, black: Start, progress: Progress | None) -> "Endings":
    from horsemill.chase.reports.endings import Endings

    return Endings(solution.chain(white, black), progress)


def mean_if_ended(odds: Odds, means: Means) -> float | None:
    if odds.expected_plies != math.inf:
        return float(odds.expected_plies)
    chances = float(odds.white), float(odds.black)
    parts = [(chance, mean) for chance, mean in zip(chances, means, strict=True) if mean]
    total = sum(chance for chance, _ in parts)
    return sum(chance * mean for chance, mean in parts) / total if total > 0 else None


def measure_length(endings: "Endings", odds: Odds, means: Means, follow: int | None) -> Length | str:
    """The distribution of the length, exact for at least `follow` plies; or the reason why there is none."""
    if not endings.left[0]:
        return "The game never ends."
    if (mean := mean_if_ended(odds, means)) is None:
        return "The chance that the game ends is too small to measure the length of the games that do."
    spans, tail = _prove_percentiles(endings, odds, follow)
    if len(spans) < len(_PERCENTILES):
        return (
            f"After {endings.followed:,} plies, the percentiles of the length were not yet proven within 1%."
        )
    median, late, last = ((sum(spans[name]) + 1) // 2 for name in _PERCENTILES)
    estimated = tuple(name for name in _PERCENTILES if spans[name][0] != spans[name][1])
    edges = _bin_edges(last)
    if last <= endings.followed:
        endings.follow(edges[-1])
    wins = [_wins(endings, tail, odds, ply) for ply in edges]
    bins = (
        LengthBin(before + 1, end, max(0.0, b[0] - a[0]), max(0.0, b[1] - a[1]), not endings.covers(end))
        for (before, end), (a, b) in zip(pairwise(edges), pairwise(wins), strict=True)
    )
    return Length(mean, median, late, last, *means, estimated, tuple(bins))


def _prove_percentiles(endings: "Endings", odds: Odds, follow: int | None) -> "tuple[_Spans, Tail | None]":
    """The first and the last ply that each percentile can be, for those that could be pinned down."""
    from horsemill.chase.reports.endings import ply_cost
    from horsemill.chase.reports.tail import Tail, narrowing_rates

    cost, goal = ply_cost(endings.chain.moves), max(_PERCENTILES.values()) * _total(endings, odds)[1]
    follow = follow or _EXACT_WORK // cost
    endings.follow(follow, until=goal * TIE, goal=goal)
    while len(spans := _followed_spans(endings, odds, 0)) < len(_PERCENTILES) and not endings.covers(follow):
        endings.follow(min(follow, 2 * endings.followed + 1), goal=goal)
    tail, narrowing = None, narrowing_rates(endings.chain)
    while len(spans) < len(_PERCENTILES) and not endings.is_spent:
        rates = next(narrowing)
        if rates.valid_from > min(MAX_PLIES, _MOST_WORK // cost):
            break
        endings.follow(rates.valid_from, goal=goal)
        spans = _followed_spans(endings, odds, TOLERANCE)
        if endings.followed >= rates.valid_from:
            tail = Tail(endings, rates)
            for name, share in _PERCENTILES.items():
                if name not in spans and (span := tail.span(share)) and _is_within(span, TOLERANCE):
                    spans[name] = span
    return spans, tail


def _total(endings: "Endings", odds: Odds) -> tuple[float, float]:
    """The least and the most chance that the game ends."""
    if endings.chain.surely_ends:
        return 1.0, 1.0
    solved, doubt, ended = float(odds.white + odds.black), 2 * odds.error_bound, endings.ended[-1]
    most = min(solved + doubt, ended + endings.left[-1])
    return min(most, max(solved - doubt, ended)), most


def _followed_spans(endings: "Endings", odds: Odds, tolerance: float) -> _Spans:
    spans = {}
    for name, share in _PERCENTILES.items():
        first, last = (endings.first_ply_with(share * total * TIE) for total in _total(endings, odds))
        if first and last and _is_within((first, last), tolerance):
            spans[name] = first, last
    return spans


def _is_within(span: tuple[int, int], tolerance: float) -> bool:
    return span[1] - span[0] <= tolerance * span[0]


def _wins(endings: "Endings", tail: "Tail | None", odds: Odds, ply: int) -> tuple[float, float]:
    """Past the plies followed, the sides are taken to share each ply's wins as they share all the rest."""
    if tail is None or endings.covers(ply):
        return endings.wins(ply)
    won = endings.wins(tail.first)
    done = 1 - (tail.least(ply) + tail.most(ply)) / (tail.least(tail.first) + tail.most(tail.first))
    white, black = (
        early + done * max(0.0, float(total) - early)
        for early, total in zip(won, (odds.white, odds.black), strict=True)
    )
    return white, black


def _bin_edges(last: int) -> range:
    """Round bins that reach the ply `last`. All but the narrowest hold as many plies of White as of Black."""
    widths = (step * 10**power for power in range(400) for step in (1, 2, 4))
    width = next(width for width in widths if last <= width * _MOST_BINS)
    return range(0, last + width, width)
