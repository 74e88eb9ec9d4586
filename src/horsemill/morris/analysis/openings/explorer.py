"""The moves of a position, each with its value, its pressure and its record."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from horsemill.errors import InputError
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.openings.book import Book
from horsemill.morris.analysis.pressing.pressure import Pressure, symmetric_groups
from horsemill.morris.analysis.report.scores import Score
from horsemill.morris.analysis.values import (
    Evaluation,
    MoveValue,
    Subject,
    check_seconds,
    likeliest,
    merit,
    parts_of,
    standing_of,
)
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

PLIES, MOST_PLIES = 6, 12
SECONDS = 5.0
#: Without tables, the share of the time that goes to the values.
_VALUE_SHARE = 0.2


@dataclass(frozen=True, slots=True, kw_only=True)
class OpeningMove(Evaluation):
    """A move and its value. `group` has it and the moves that are symmetric to it.

    `pressure` is the chance, by a model of how players err, that the opponent soon makes a mistake. It is
    None after a winning move. `record` is how the games in which it was played ended, if games were given.
    """

    move: Move
    group: tuple[Move, ...]
    pressure: float | None
    record: Score | None

    def to_json(self) -> dict[str, object]:
        return {
            "move": str(self.move),
            "group": [str(move) for move in self.group],
            **Evaluation.to_json(self),
            "pressure": self.pressure,
            "played": self.record and self.record.games,
            "record": self.record and self.record.to_json(),
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Openings(Evaluation):
    """A position's value and its moves: the best first, and among equals the most pressing.

    Each pressure counts the mistakes within `horizon` plies, the move itself included.
    """

    position: Position
    moves: tuple[OpeningMove, ...]
    horizon: int

    @property
    def proven(self) -> bool:
        return all(each.value for each in self.moves)

    def to_json(self) -> dict[str, object]:
        return {
            "position": str(self.position),
            "rules": self.position.rules.name,
            **Evaluation.to_json(self),
            "proven": self.proven,
            "horizon": self.horizon,
            "moves": [each.to_json() for each in self.moves],
        }


def openings(
    subject: Subject,
    tables: Tablebase | None = None,
    *,
    games: Iterable[Game] | None = None,
    player: str | None = None,
    plies: int = PLIES,
    seconds: float = SECONDS,
    on_compile: OnCompile = None,
    stop: threading.Event | None = None,
) -> Openings:
    """Explore a position. The pressure looks `plies` ahead, or less if that would take over `seconds`."""
    check_seconds(seconds)
    if not 2 <= plies <= MOST_PLIES:
        raise InputError(f"the pressure looks 2 to {MOST_PLIES} plies ahead, not {plies}")
    book = None if games is None else Book(games, player)
    standing, analyst = standing_of(subject), Analyst(tables, on_compile, stop)
    position = standing.position
    if standing.is_over():
        return Openings(**parts_of(analyst.known(standing)), position=position, moves=(), horizon=0)
    found = analyst.evaluate(standing, seconds * _VALUE_SHARE, all_moves=True)
    values = {each.move: each for each in found.moves}
    groups = {group[0]: tuple(group) for group in symmetric_groups(standing, position.legal_moves())}
    undecided = [move for move in groups if likeliest(values[move]) != "win"]
    turns, risks = _risks(standing, undecided, Pressure(analyst), plies // 2, seconds)
    records = book.scores(position, list(groups)) if book else {}
    moves = [
        OpeningMove(
            **parts_of(max((values[each] for each in group), key=_certainty)),
            move=move,
            group=group,
            pressure=risks.get(move),
            record=records.get(move),
        )
        for move, group in groups.items()
    ]
    moves.sort(key=lambda each: (merit(each), each.pressure or 0), reverse=True)
    return Openings(**parts_of(found.evaluation), position=position, moves=tuple(moves), horizon=2 * turns)


def _certainty(known: MoveValue) -> tuple[bool, bool]:
    return known.value is not None, known.plies is not None


def _risks(
    standing: Standing, moves: Sequence[Move], pressure: Pressure, most_turns: int, seconds: float
) -> tuple[int, dict[Move, float]]:
    """The most turns for which every move could be looked at in time, and the risks within them."""
    risks = {move: pressure.outlook(standing.play(move), 1).risk for move in moves}
    deadline = time.monotonic() + seconds * (1 - _VALUE_SHARE)
    for turns in range(2, most_turns + 1):
        deeper = {}
        for move in moves:
            if pressure.is_late(deadline):
                return turns - 1, risks
            deeper[move] = pressure.outlook(standing.play(move), turns).risk
        risks = deeper
    return most_turns, risks
