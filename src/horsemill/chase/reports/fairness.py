"""The starts nearest to even, and games ranked by them."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from horsemill.chase.model.board import Square, quote
from horsemill.chase.model.game import Game
from horsemill.chase.model.symmetry import Symmetries
from horsemill.chase.odds import Odds
from horsemill.chase.reports.fields import Report
from horsemill.chase.reports.wording import describe, start_names
from horsemill.errors import InputError, LimitError, SolverError
from horsemill.machine import Progress

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from horsemill.chase.solution import Solution

MAX_STARTS = 10_000
MAX_PAIRINGS = 1_000
RANKINGS = ("fairest", "average")
_TIE_DECIMALS = 11  # Imbalances that agree this far are listed in the order of the squares.

Entry = tuple[Game, Square | None, Square | None]
"""A game, White's start and Black's."""
_Candidate = tuple[float, int, int, int]  # imbalance, White's square, Black's square, size of the class


@dataclass(frozen=True)
class FairStart(Report):
    white_start: str
    black_start: str
    imbalance: float
    """|white - black| / (white + black): 0 is even, and 1 means that only one side can win."""
    equivalent_starts: int
    """How many start pairs are this one up to symmetry, itself included."""
    odds: Odds


@dataclass(frozen=True)
class Pairing(Report):
    game: Game
    white_start: str | None
    black_start: str | None
    odds: Odds
    """From the starts above, an open one being drawn at random."""
    imbalance: float | None
    """Of `odds`; None if nobody can win."""
    fairest: FairStart | None


def fair_starts(
    solution: "Solution", white: Square | None = None, black: Square | None = None, *, count: int = 10
) -> tuple[FairStart, ...]:
    """The `count` most even starts, one for each symmetry class, leaving out those that nobody can win."""
    if not 1 <= count <= MAX_STARTS:
        raise LimitError(f"{count:,} starts: ask for 1 to {MAX_STARTS:,}")
    names = solution.game.board.squares
    candidates = _candidates(solution, *solution.game.starts(white, black), count)
    starts = []
    for _, first, second, size in heapq.nsmallest(count, candidates):
        odds = solution.odds(first, second)
        starts.append(FairStart(names[first], names[second], _imbalance(odds) or 0.0, size, odds))
    return tuple(starts)


def rank_pairings(
    entries: Sequence[Game | Entry],
    *,
    by: str = "fairest",
    threads: int | None = None,
    progress: Progress | None = None,
) -> tuple[Pairing, ...]:
    """Solve each game, and rank them by the imbalance of their `fairest` start or of their `average` odds."""
    from horsemill.chase.solving import check_size, solve

    if by not in RANKINGS:
        raise InputError(f"cannot rank by {quote(str(by))}: expected {' or '.join(RANKINGS)}")
    check_pairing_count(len(entries))
    full = [(entry, None, None) if isinstance(entry, Game) else entry for entry in entries]
    named = [(game, *start_names(game, white, black)) for game, white, black in full]
    for game, _, _ in named:
        check_size(game)
    pairings = []
    for done, (game, white, black) in enumerate(named):
        try:
            solution = solve(game, threads=threads, progress=_share(progress, done, len(named)))
        except SolverError as error:
            raise SolverError(f"{describe(game)}: {error}") from error
        odds, fairest = solution.odds(white, black), fair_starts(solution, white, black, count=1)
        pairings.append(Pairing(game, white, black, odds, _imbalance(odds), next(iter(fairest), None)))
        del solution  # The next solve may need its memory.
    return tuple(sorted(pairings, key=lambda pairing: _rank(pairing, by)))


def check_pairing_count(count: int) -> None:
    if count > MAX_PAIRINGS:
        raise LimitError(f"{count:,} pairings: the limit is {MAX_PAIRINGS:,}")


def _share(progress: Progress | None, done: int, total: int) -> Progress | None:
    if progress is None:
        return None
    stage = f"Game {done + 1} of {total}"
    progress(stage, done / total)
    return lambda _, fraction: progress(stage, (done + fraction) / total)


def _rank(pairing: Pairing, by: str) -> list[float]:
    imbalances = [pairing.fairest.imbalance if pairing.fairest else None, pairing.imbalance]
    keys = [float("inf") if value is None else round(value, _TIE_DECIMALS) for value in imbalances]
    return keys if by == "fairest" else keys[::-1]


def _imbalance(odds: Odds) -> float | None:
    decided = float(odds.white + odds.black)
    return abs(float(odds.white - odds.black)) / decided if decided > 2 * odds.error_bound else None


def _candidates(
    solution: "Solution", white: int | None, black: int | None, count: int
) -> Iterator[_Candidate]:
    """The best of each row or column of the odds, so that no array over all pairs is built."""
    import numpy as np

    symmetries = solution.game.symmetries
    held = black if white is None else white
    by_column = white is None and black is not None
    for square, orbit in _orbits(symmetries) if held is None else [(held, 1)]:
        wins, losses, _, _ = solution.slice(black=square) if by_column else solution.slice(white=square)
        if white is None or black is None:
            others, sizes = _classes(symmetries, square)
        else:
            others, sizes = np.array([black]), np.array([1])
        decided = wins[others] + losses[others]
        winnable = np.flatnonzero(decided > 2 * solution.error_bound)
        imbalances = (abs(wins - losses)[others[winnable]] / decided[winnable]).round(_TIE_DECIMALS)
        for place in np.argsort(imbalances, kind="stable")[:count]:
            other, size = int(others[winnable[place]]), orbit * int(sizes[winnable[place]])
            first, second = (other, square) if by_column else (square, other)
            yield float(imbalances[place]), first, second, size


def _orbits(symmetries: Symmetries) -> Iterator[tuple[int, int]]:
    """The first square of each symmetry class of squares, and the size of the class."""
    seen: set[int] = set()
    for square in range(symmetries.board.size):
        if square not in seen:
            orbit = {image for image, _ in symmetries.images(square, square)}
            seen |= orbit
            yield square, len(orbit)


def _classes(symmetries: Symmetries, held: int) -> "tuple[NDArray[np.intp], NDArray[np.intp]]":
    """Under the symmetries that keep one square in place: the first square of each class, and its size."""
    import numpy as np

    board = symmetries.board
    first = np.arange(board.size)
    for turn in symmetries.turns[1:]:
        (file, rank), (turned_file, turned_rank) = board.coordinates[held], board.coordinates[turn[held]]
        back = (file - turned_file) % board.files, (rank - turned_rank) % board.ranks
        if back in symmetries.shifts:
            first = np.minimum(first, [symmetries.shifted(image, back) for image in turn])
    return np.unique(first, return_counts=True)
