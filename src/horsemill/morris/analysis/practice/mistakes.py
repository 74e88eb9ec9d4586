"""A second try at each mistake in a player's own games."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Literal

from horsemill.errors import InputError
from horsemill.machine import Progress
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.reasons.refutation import KINDS, Refutation, refutation_json
from horsemill.morris.analysis.report.adding import report
from horsemill.morris.analysis.report.totals import Report, Slip
from horsemill.morris.analysis.review.judgement import doubt, is_error
from horsemill.morris.analysis.values import likeliest
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.wording import listed, quote

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

#: A puzzle is looked at for this many times as long as a reviewed move.
_CARE = 5
_SOLUTIONS_NAMED = 4


@dataclass(frozen=True, slots=True)
class MistakePuzzle:
    """The game before the mistake `played`. Each of the `solutions` keeps the `value`, and no other does.

    Unless it is `proven`, that is an estimate.
    """

    standing: Standing
    value: Literal["win", "draw"]
    solutions: tuple[Move, ...]
    played: Move
    refutation: Refutation
    origin: str
    proven: bool

    @property
    def position(self) -> Position:
        return self.standing.position

    @property
    def line(self) -> tuple[Move, ...]:
        return self.refutation.better

    @property
    def task(self) -> str:
        aim = "keep the win" if self.value == "win" else "hold the draw"
        return f"{self.position.turn.capitalize()} to move and {aim}{doubt(self.proven)}"

    @property
    def lesson(self) -> str:
        """What is said once it is solved."""
        others = [str(move) for move in self.solutions[1:]]
        if len(others) > _SOLUTIONS_NAMED:
            others[_SOLUTIONS_NAMED - 1 :] = [f"{len(others) - _SOLUTIONS_NAMED + 1} more"]
        also = f"So {'do' if len(others) > 1 else 'does'} {listed(others, 'and')}. " if others else ""
        return f"{self.solutions[0]} does it. {also}The game's {self.played} {self.refutation.reason}."

    def objection(self, move: Move) -> str | None:
        """Why a legal move does not solve it, or None if it does."""
        if move in self.solutions:
            return None
        if move == self.played:
            return f"{move} was played in the game, and is the mistake."
        return f"{move} {'lets the win go' if self.value == 'win' else 'loses'}{doubt(self.proven)}."

    def to_json(self) -> dict[str, object]:
        return {
            "position": str(self.position),
            "rules": self.position.rules.name,
            "draw_rules": asdict(self.standing.draws),
            "task": self.task,
            "value": self.value,
            "proven": self.proven,
            "solution": str(self.solutions[0]),
            "solutions": [str(move) for move in self.solutions],
            "line": [str(move) for move in self.line],
            "played": str(self.played),
            **refutation_json(self.refutation),
            "lesson": self.lesson,
            "origin": self.origin,
        }


def mistake_puzzles(
    games: Iterable[Game],
    tables: Tablebase | None = None,
    *,
    player: str | None = None,
    reason: str | None = None,
    seconds: float = 0.1,
    processes: int = 1,
    progress: Progress | None = None,
    on_compile: OnCompile = None,
    stop: threading.Event | None = None,
) -> Iterator[MistakePuzzle]:
    """One for each position that went wrong: first those that did so most often, then the plainest."""
    if reason is not None and reason not in KINDS:
        raise InputError(f"unknown reason {quote(reason)}: choose {listed(list(KINDS))}")
    totals = report(
        games,
        tables,
        player=player,
        seconds=seconds,
        processes=processes,
        progress=progress,
        on_compile=on_compile,
        stop=stop,
    )
    analyst = Analyst(tables, on_compile, stop)
    puzzles = (_puzzle(slip, analyst, _CARE * seconds) for slip in _in_order(totals, reason))
    return (puzzle for puzzle in puzzles if puzzle)


def _in_order(totals: Report, reason: str | None) -> list[Slip]:
    times = {slips[0].pattern: len(slips) for slips in totals.repeated}
    firsts: dict[Position, Slip] = {}
    for slip in totals.slips:
        if reason in (None, slip.reason.kind):
            firsts.setdefault(slip.pattern, slip)
    order = sorted(
        firsts,
        key=lambda at: (-times.get(at, 1), not firsts[at].reason.is_plain, firsts[at].refutation.depth),
    )
    return [firsts[pattern] for pattern in order]


def _puzzle(slip: Slip, analyst: Analyst, seconds: float) -> MistakePuzzle | None:
    """None if a longer search doubts the review, or if a diagram cannot show why the move was wrong."""
    mistake, better = slip.move, slip.refutation.better[0]
    moves = analyst.evaluate(mistake.standing, seconds, all_moves=True).moves
    sound = [each.move for each in moves if not is_error(moves[0], each)]
    value = likeliest(moves[0])
    if value == "loss" or mistake.move in sound or better not in sound or slip.reason.kind == "draw-rule":
        return None
    solutions = better, *(move for move in sound if move != better)
    origin = f"game {slip.game}, move {mistake.numbered.split('.')[0]}"
    proven = all(each.value for each in moves)
    return MistakePuzzle(mistake.standing, value, solutions, mistake.move, slip.refutation, origin, proven)
