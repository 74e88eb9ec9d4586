"""The value of a position and of each of its moves."""

from __future__ import annotations

import threading
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Literal

from horsemill.errors import InputError, LimitError
from horsemill.morris.analysis.analyst import Analyst, Findings, OnCompile
from horsemill.morris.analysis.lines import best_play
from horsemill.morris.analysis.traps import most_testing_first
from horsemill.morris.analysis.valuation import UNPROVEN, Valuation, caveat, missing_table
from horsemill.morris.analysis.values import (
    Evaluation,
    MoveValue,
    Subject,
    check_seconds,
    parts_of,
    standing_of,
)
from horsemill.morris.rules.draws import NO_DRAWS, DrawRules, Standing
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

LINE_PLIES = 20
MOST_LINE_PLIES = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis(Evaluation):
    """A position's evaluation for the side to move, with its moves, best first, and its main line.

    The values hold under `draws`, which is None for a bare position, after `count` quiet plies. `ending` says
    why the game is over. After a search, `depth` is how far it looked. `hint` names the command that builds
    a table that would have proven more.
    """

    position: Position
    source: Literal["tables", "search"]
    moves: tuple[MoveValue, ...] = ()
    line: tuple[Move, ...] = ()
    depth: int | None = None
    hint: str | None = None
    draws: DrawRules | None = None
    count: int = 0
    ending: str | None = None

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
            **Evaluation.to_json(self),
            "source": self.source,
            "best": None if self.best is None else str(self.best),
            "moves": [each.to_json() for each in self.moves],
            "line": [str(move) for move in self.line],
            "double_mills": [str(move) for move in self.double_mills],
            "depth": self.depth,
            "hint": self.hint,
            "draw_rules": self.draws and asdict(self.draws),
            "count": self.count,
            "ending": self.ending,
        }


def analyze(
    position: Subject,
    tables: Tablebase | None = None,
    *,
    seconds: float = 1.0,
    line_plies: int = LINE_PLIES,
    on_compile: OnCompile = None,
    stop: threading.Event | None = None,
) -> Analysis:
    """Read the answer from the tables if they cover the position, else search for `seconds` or until `stop`.

    A `Game` or `Standing` is valued under its draw rules, count and history. A bare `Position` is valued
    without draw rules, with a `caveat` wherever the usual ones would change that.
    """
    check_seconds(seconds)
    _check_line(line_plies)
    analyst = Analyst(tables, on_compile, stop)
    is_bare = isinstance(position, Position)
    game = standing_of(position)
    standing = replace(game, draws=NO_DRAWS) if is_bare else game
    analysis = Analysis(
        position=game.position, source="tables", draws=None if is_bare else game.draws, count=game.quiet_plies
    )
    if ending := game.position.ending() or game.draw():
        return replace(analysis, **parts_of(analyst.known(game)), ending=ending)
    if covering := analyst.tables_for(game.position):
        valuation = Valuation(standing, covering, to_capture=not is_bare, stop=stop)
        moves = most_testing_first(standing, valuation.moves(), covering)
        found = Findings(valuation.position(), moves, (moves[0].move,), None)
        if is_bare:
            limited = valuation.under(game.draws)
            found = _with_caveats(found, limited.moves(), limited.position())
    else:
        found = analyst.search(standing, seconds, all_moves=True)
        if is_bare:
            found = _with_caveats(found, analyst.known_moves(game))
    analysis = replace(
        analysis,
        **parts_of(found.evaluation),
        source="tables" if found.depth is None else "search",
        moves=tuple(found.moves),
        depth=found.depth,
    )
    is_open = analysis.depth is not None or any(map(_is_open, (analysis, *analysis.moves)))
    return replace(
        analysis,
        line=_continued(standing, found.line, analyst, line_plies),
        hint=missing_table(game, tables) if is_open else None,
    )


def _with_caveats(bare: Findings, moves: list[MoveValue], position: Evaluation | None = None) -> Findings:
    """Note where the tables value these `moves`, or the `position`, otherwise under the usual draw rules."""
    changed = {each.move: each.caveat for each in moves if each.caveat}
    value = bare.evaluation.value
    if position is None:
        is_changed = [each.move in changed for each in bare.moves if each.value == value]
        position = Evaluation(None if (all if value == "win" else any)(is_changed) else value)
    remark = caveat(value, position.value) if value in ("win", "loss") and value != position.value else None
    return replace(
        bare,
        evaluation=replace(bare.evaluation, caveat=remark),
        moves=[replace(each, caveat=changed.get(each.move)) for each in bare.moves],
    )


def _is_open(known: Evaluation) -> bool:
    return known.value is None or (known.caveat is not None and UNPROVEN in known.caveat)


def _continued(
    standing: Standing, opening: tuple[Move, ...], analyst: Analyst, plies: int
) -> tuple[Move, ...]:
    """The opening moves, with perfect play in their place from where they reach the tables."""
    for played, move in enumerate(opening[:plies], start=1):
        standing = standing.play(move)
        if standing.is_over():
            return opening[:played]
        if tables := analyst.tables_for(standing.position):
            return (*opening[:played], *islice(best_play(standing, tables, analyst.stop), plies - played))
    return opening[:plies]


def _check_line(plies: int) -> None:
    if plies < 0:
        raise InputError(f"a line cannot have {plies} plies")
    if plies > MOST_LINE_PLIES:
        raise LimitError(f"a line can have at most {MOST_LINE_PLIES:,} plies, not {plies:,}")
