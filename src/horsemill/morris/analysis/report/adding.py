"""Many games, reviewed and added up."""

from __future__ import annotations

import threading
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from horsemill.errors import InputError
from horsemill.machine import Progress
from horsemill.morris.analysis.analyst import OnCompile
from horsemill.morris.analysis.report.advice import advice_for
from horsemill.morris.analysis.report.entries import Entry, entries_of
from horsemill.morris.analysis.report.scores import SIDES, Score, sides_of
from horsemill.morris.analysis.report.totals import (
    PHASES,
    Form,
    Opening,
    Report,
    Slip,
    phase_of,
)
from horsemill.morris.analysis.review.accuracy import accuracy
from horsemill.morris.analysis.review.reviewer import Summary
from horsemill.morris.analysis.values import check_seconds
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.position import Position

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

#: The games over which the trend of the accuracy is taken.
TREND_GAMES = 10


def report(
    games: Iterable[Game],
    tables: Tablebase | None = None,
    *,
    player: str | None = None,
    seconds: float = 0.1,
    processes: int = 1,
    progress: Progress | None = None,
    on_compile: OnCompile = None,
    stop: threading.Event | None = None,
) -> Report:
    """Review the games of `player`, as `review` does, and add them up. With no player, both sides count.

    With several `processes`, a script needs the usual `if __name__ == "__main__"` round its work.
    """
    check_seconds(seconds)
    games = list(games)
    if not games:
        raise InputError("there are no games to report on")
    numbered = zip(range(1, len(games) + 1), games, sides_of(games, player), strict=True)
    chosen = [(number, game, sides) for number, game, sides in numbered if sides]
    entries = entries_of(
        chosen,
        tables,
        seconds=seconds,
        processes=processes,
        progress=progress,
        on_compile=on_compile,
        stop=stop,
    )
    return _added(entries, player, len(games) - len(chosen))


def _added(entries: Sequence[Entry], player: str | None, skipped: int) -> Report:
    slips = tuple(slip for each in entries for slip in each.slips)
    summaries = [summary for each in entries for summary in each.summaries]
    white, black = (
        Score.of(each.results[side] for each in entries if side in each.results) for side in SIDES
    )
    phases = Counter(phase_of(slip.move.position) for slip in slips)
    repeated = _repeated(slips)
    return Report(
        player=player,
        games=len(entries),
        skipped=skipped,
        proven=all(each.proven for each in entries),
        white=white,
        black=black,
        accuracy=_accuracy(summaries),
        inaccuracies=sum(each.inaccuracies for each in summaries),
        slower_wins=sum(each.slower_wins for each in summaries),
        moves_by_phase={phase: sum(each.phases[phase] for each in entries) for phase in PHASES},
        by_phase={phase: phases[phase] for phase in PHASES},
        by_reason=dict(Counter(slip.reason.name for slip in slips).most_common()),
        openings=_openings(entries),
        slips=slips,
        repeated=repeated,
        wins_let_slip=tuple(found for each in entries for found in each.slipped),
        losses_saved=tuple(found for each in entries for found in each.saved),
        accuracy_over_time=tuple(_forms(entries)),
        practise=advice_for(slips, repeated),
    )


def _accuracy(summaries: Sequence[Summary]) -> float | None:
    return accuracy(
        sum(each.sound for each in summaries),
        sum(each.expected for each in summaries),
        sum(each.decisions for each in summaries),
    )


def _openings(entries: Sequence[Entry]) -> tuple[Opening, ...]:
    groups: dict[Hashable, list[Entry]] = defaultdict(list)
    for each in entries:
        groups[each.opening[0]].append(each)
    openings = [
        Opening(
            group[0].opening[1],
            # Where both sides count, the first is White.
            Score.of(next(iter(each.results.values())) for each in group),
            sum(len(each.slips) for each in group),
        )
        for group in groups.values()
    ]
    return tuple(sorted(openings, key=lambda each: (-each.score.games, -each.mistakes)))


def _repeated(slips: Sequence[Slip]) -> tuple[tuple[Slip, ...], ...]:
    groups: dict[Position, list[Slip]] = defaultdict(list)
    for slip in slips:
        groups[slip.pattern].append(slip)
    again = [tuple(group) for group in groups.values() if len(group) > 1]
    return tuple(sorted(again, key=lambda group: (-len({slip.game for slip in group}), -len(group))))


def _forms(entries: Sequence[Entry]) -> Iterator[Form]:
    """By date if every game has one, and else in the order given."""
    if all(each.date for each in entries):
        entries = sorted(entries, key=lambda each: (each.date, each.time))
    for last, each in enumerate(entries, start=1):
        recent = [
            summary for entry in entries[max(0, last - TREND_GAMES) : last] for summary in entry.summaries
        ]
        yield Form(each.number, each.date, len(each.slips), _accuracy(each.summaries), _accuracy(recent))
