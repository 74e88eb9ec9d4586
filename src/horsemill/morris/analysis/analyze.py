"""The value of a position and of each of its moves."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Literal

from horsemill.errors import InputError, LimitError, MissingTableError
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.perfect import best_play, known_outcome, ranked_moves
from horsemill.morris.analysis.values import Evaluation, MoveValue, check_seconds
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

LINE_PLIES = 20
MOST_LINE_PLIES = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis(Evaluation):
    """A position's evaluation for the side to move, with its moves, best first, and its main line.

    After a search, `depth` is how far it looked, and `hint` names the command that builds the missing table.
    """

    position: Position
    source: Literal["tables", "search"]
    moves: tuple[MoveValue, ...] = ()
    line: tuple[Move, ...] = ()
    depth: int | None = None
    hint: str | None = None

    @property
    def best(self) -> Move | None:
        return self.moves[0].move if self.moves else None

    @property
    def double_mills(self) -> tuple[Move, ...]:
        return tuple(dict.fromkeys(each.move for each in self.position.double_mills()))

    def to_json(self) -> dict[str, object]:
        return {
            "position": str(self.position),
            "rules": self.position.rules.name,
            "value": self.value,
            "plies": self.plies,
            "score": self.score,
            "source": self.source,
            "best": None if self.best is None else str(self.best),
            "moves": [each.to_json() for each in self.moves],
            "line": [str(move) for move in self.line],
            "double_mills": [str(move) for move in self.double_mills],
            "depth": self.depth,
            "hint": self.hint,
        }


def analyze(
    position: Position,
    tables: Tablebase | None = None,
    *,
    seconds: float = 1.0,
    line_plies: int = LINE_PLIES,
    on_compile: OnCompile = None,
) -> Analysis:
    """Read the answer from the tables if they cover the position, else search for `seconds`."""
    check_seconds(seconds)
    _check_line(line_plies)
    analyst = Analyst(tables, on_compile)
    if position.is_over() and (end := known_outcome(position, None)):
        return Analysis(end.value, end.plies, position=position, source="tables")
    if covering := analyst.tables_for(position):
        moves = tuple(ranked_moves(position, covering))
        line = _continued(position, (moves[0].move,), analyst, line_plies)
        return Analysis(
            moves[0].value, moves[0].plies, position=position, source="tables", moves=moves, line=line
        )
    found = analyst.search(position, seconds, all_moves=True)
    return Analysis(
        found.evaluation.value,
        found.evaluation.plies,
        found.evaluation.score,
        position=position,
        source="tables" if found.depth is None else "search",
        moves=tuple(found.moves),
        line=_continued(position, found.line, analyst, line_plies),
        depth=found.depth,
        hint=None if found.depth is None else _hint(position, tables),
    )


def _continued(start: Position, opening: tuple[Move, ...], analyst: Analyst, plies: int) -> tuple[Move, ...]:
    """The opening moves, with perfect play in their place from where they reach the tables."""
    position = start
    for played, move in enumerate(opening[:plies], start=1):
        position = position.play(move)
        if tables := analyst.tables_for(position):
            return (*opening[:played], *islice(best_play(position, tables, [start]), plies - played))
    return opening[:plies]


def _hint(position: Position, tables: Tablebase | None) -> str | None:
    if tables is None:
        return None
    try:
        tables.probe(position)
    except MissingTableError as error:
        return str(error)
    return None


def _check_line(plies: int) -> None:
    if plies < 0:
        raise InputError(f"a line cannot have {plies} plies")
    if plies > MOST_LINE_PLIES:
        raise LimitError(f"a line can have at most {MOST_LINE_PLIES:,} plies, not {plies:,}")
