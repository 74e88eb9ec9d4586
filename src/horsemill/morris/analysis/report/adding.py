"""Many games, reviewed and added up."""

from __future__ import annotations

import re
import threading
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from horsemill.errors import InputError
from horsemill.machine import Progress
from horsemill.morris.analysis.analyst import OnCompile
from horsemill.morris.analysis.report.advice import advice_for
from horsemill.morris.analysis.report.scores import SIDES, Score, result_for, sides_of
from horsemill.morris.analysis.report.totals import (
    PHASES,
    Form,
    Opening,
    Phase,
    Report,
    Slip,
    Turnabout,
    phase_of,
)
from horsemill.morris.analysis.review.accuracy import accuracy
from horsemill.morris.analysis.review.reviewer import Review, Summary, review
from horsemill.morris.analysis.values import WINNING, check_seconds, likeliest
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.outcome import Value
from horsemill.morris.rules.position import Position, Side
from horsemill.morris.rules.rule_set import CLASSIC

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

OPENING_PLIES = 4
#: The games over which the trend of the accuracy is taken.
TREND_GAMES = 10
_DATE = re.compile(r"(\d{4})\D(\d{1,2})\D(\d{1,2})")


@dataclass(frozen=True, slots=True)
class _Entry:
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


def report(
    games: Iterable[Game],
    tables: Tablebase | None = None,
    *,
    player: str | None = None,
    seconds: float = 0.1,
    progress: Progress | None = None,
    on_compile: OnCompile = None,
    stop: threading.Event | None = None,
) -> Report:
    """Review the games of `player`, as `review` does, and add them up. With no player, both sides count."""
    check_seconds(seconds)
    games = list(games)
    if not games:
        raise InputError("there are no games to report on")
    numbered = zip(range(1, len(games) + 1), games, sides_of(games, player), strict=True)
    chosen = [(number, game, sides) for number, game, sides in numbered if sides]
    entries: list[_Entry] = []

    def within_game(_: str, share: float) -> None:
        if progress:
            progress("reviewing", (len(entries) + share) / len(chosen))

    for number, game, sides in chosen:
        reviewed = review(
            game, tables, seconds=seconds, progress=within_game, on_compile=on_compile, stop=stop
        )
        entries.append(_entry(number, reviewed, sides))
    return _added(entries, player, len(games) - len(chosen))


def _entry(number: int, reviewed: Review, sides: tuple[Side, ...]) -> _Entry:
    game = reviewed.game
    own = [each for each in reviewed.moves if each.side in sides]
    date = _DATE.fullmatch(game.tags.get("Date", "").strip())
    return _Entry(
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


def _added(entries: Sequence[_Entry], player: str | None, skipped: int) -> Report:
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


def _openings(entries: Sequence[_Entry]) -> tuple[Opening, ...]:
    groups: dict[Hashable, list[_Entry]] = defaultdict(list)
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


def _forms(entries: Sequence[_Entry]) -> Iterator[Form]:
    """By date if every game has one, and else in the order given."""
    if all(each.date for each in entries):
        entries = sorted(entries, key=lambda each: (each.date, each.time))
    for last, each in enumerate(entries, start=1):
        recent = [
            summary for entry in entries[max(0, last - TREND_GAMES) : last] for summary in entry.summaries
        ]
        yield Form(each.number, each.date, len(each.slips), _accuracy(each.summaries), _accuracy(recent))
