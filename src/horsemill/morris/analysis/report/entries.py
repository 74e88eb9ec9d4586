"""What a report keeps of each game, and the reviewing of many games at once."""

from __future__ import annotations

import multiprocessing
import re
import signal
import threading
from collections import Counter
from collections.abc import Hashable, Sequence
from concurrent.futures import CancelledError, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from horsemill.errors import HorsemillError
from horsemill.machine import Progress
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.report.scores import SIDES, result_for
from horsemill.morris.analysis.report.totals import (
    Phase,
    Slip,
    Turnabout,
    phase_of,
)
from horsemill.morris.analysis.review.reviewer import Review, Summary, review
from horsemill.morris.analysis.values import WINNING, likeliest
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.outcome import Value
from horsemill.morris.rules.position import Position, Side
from horsemill.morris.rules.rule_set import CLASSIC

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

Chosen = tuple[int, Game, tuple[Side, ...]]
"""A game with its number, and the sides that count."""

OPENING_PLIES = 4
#: Fewer games than this are not worth starting a process for.
_GAMES_A_PROCESS = 10
_DATE = re.compile(r"(\d{4})\D(\d{1,2})\D(\d{1,2})")


@dataclass(frozen=True, slots=True)
class Entry:
    """All that is kept of one game's review."""

    number: int
    date: str | None
    time: str
    opening: tuple[Hashable, str]
    proven: bool
    results: dict[Side, Value | None]
    summaries: list[Summary]
    phases: Counter[Phase]
    slips: list[Slip]
    slipped: list[Turnabout]
    saved: list[Turnabout]


def entries_of(
    chosen: Sequence[Chosen],
    tables: Tablebase | None,
    *,
    seconds: float,
    processes: int,
    progress: Progress | None,
    on_compile: OnCompile,
    stop: threading.Event | None,
) -> list[Entry]:
    entries: list[Entry] = []

    def within_game(stage: str, share: float) -> None:
        if stop and stop.is_set():
            raise CancelledError
        if progress:
            progress(stage, (len(entries) + share) / len(chosen))

    processes = min(processes, len(chosen) // _GAMES_A_PROCESS)
    if processes < 2:
        for number, game, sides in chosen:
            reviewed = review(
                game, tables, seconds=seconds, progress=within_game, on_compile=on_compile, stop=stop
            )
            entries.append(entry_of(number, reviewed, sides))
        return entries
    analyst = Analyst(tables, on_compile)
    if not all(analyst.tables_for(game.start) for _, game, _ in chosen):
        analyst.engine  # noqa: B018 - compiled here, once for all
    # Ctrl-C reaches the workers too, but only this process is to act on it.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(processes, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        for entry in pool.map(partial(_in_worker, analyst.folder, seconds), chosen):
            entries.append(entry)
            within_game("reviewing", 0)
    except BrokenProcessPool:
        raise HorsemillError(
            "a process that reviewed the games was ended from outside, perhaps for memory"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
    return entries


def _in_worker(folder: Path | None, seconds: float, chosen: Chosen) -> Entry:
    number, game, sides = chosen
    return entry_of(number, review(game, _tables_in(folder) if folder else None, seconds=seconds), sides)


@cache
def _tables_in(folder: Path) -> Tablebase:
    """One for each worker, so that its unpacked blocks serve all its games."""
    from horsemill.morris.tables import Tablebase

    return Tablebase(folder)


def entry_of(number: int, reviewed: Review, sides: tuple[Side, ...]) -> Entry:
    game = reviewed.game
    own = [each for each in reviewed.moves if each.side in sides]
    date = _DATE.fullmatch(game.tags.get("Date", "").strip())
    return Entry(
        number=number,
        date=date and f"{date[1]}-{date[2]:0>2}-{date[3]:0>2}",
        time=game.tags.get("Time", ""),
        opening=_opening(game),
        proven=all(each.proven for each in own),
        results={side: result_for(game, side) for side in sides},
        summaries=[getattr(reviewed, side) for side in sides],
        phases=Counter(phase_of(each.position) for each in own),
        slips=[Slip(number, each) for each in own if each.is_mistake],
        slipped=[found for side in sides if (found := _turnabout(number, reviewed, side, "win"))],
        saved=[found for side in sides if (found := _turnabout(number, reviewed, side, "loss"))],
    )


def _opening(game: Game) -> tuple[Hashable, str]:
    rules = "" if game.rules == CLASSIC else f" ({game.rules})"
    if game.start != Position.start(game.rules) or not game.moves:
        return None, "(no opening)"
    moves = game.moves[:OPENING_PLIES]
    return game.positions[len(moves)].canonical(), " ".join(map(str, moves)) + rules


def _turnabout(number: int, reviewed: Review, side: Side, value: Value) -> Turnabout | None:
    """If the side once stood at this value, and ended otherwise. An unfinished game ends as it stands."""
    if not reviewed.moves:
        return None
    # A won position is thrown away by its owner, and a lost one by the opponent.
    winner = side if value == "win" else SIDES[side == "white"]
    thrown = [
        each
        for each in reviewed.moves
        if each.side == winner and each.is_mistake and likeliest(each.before) == "win"
    ]
    stands_won = reviewed.moves[-1].white_advantage * (1 if winner == "white" else -1) >= WINNING
    result = result_for(reviewed.game, winner)
    if result == "win" or (result is None and stands_won) or not (thrown or stands_won):
        return None
    return Turnabout(number, side, reviewed.result, None if stands_won else thrown[-1])
