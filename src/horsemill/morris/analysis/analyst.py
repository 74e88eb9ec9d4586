"""Search, joined with whatever the tables know of a position that they do not cover."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from horsemill.morris.analysis.perfect import known_outcome, table_moves
from horsemill.morris.analysis.values import Evaluation, MoveValue, merit, of_move, without_move
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

if TYPE_CHECKING:
    from horsemill.morris.engine import Engine, ScoredMove
    from horsemill.morris.rules.game import Game
    from horsemill.morris.tables import Tablebase

OnCompile = Callable[[], None] | None


@dataclass(frozen=True, slots=True)
class Findings:
    """An evaluation, and the moves that were scored, best first. `depth` is None without a search."""

    evaluation: Evaluation
    moves: list[MoveValue]
    line: tuple[Move, ...]
    depth: int | None


class Analyst:
    """The tables, and an engine that is loaded only if they fall short. For one thread at a time."""

    def __init__(self, tables: Tablebase | None, on_compile: OnCompile = None) -> None:
        self._tables = tables
        self._on_compile = on_compile
        self.seconds_loading = 0.0

    @cached_property
    def engine(self) -> Engine:
        from horsemill.morris.engine import Engine

        started = time.monotonic()
        engine = Engine(self._on_compile)
        self.seconds_loading = time.monotonic() - started
        return engine

    @property
    def folder(self) -> Path | None:
        return None if self._tables is None else self._tables.folder

    def tables_for(self, position: Position) -> Tablebase | None:
        """The tables, if they cover the position."""
        return self._tables if self._tables is not None and self._tables.covers(position) else None

    def known_moves(self, position: Position) -> list[MoveValue]:
        """The moves that lead into a table, as a capture may where only the endings are built."""
        if self._tables is None:
            return []
        known = []
        # Moves that take equally many stones lead into the same table, so the disk is asked once for all.
        unbuilt: set[int] = set()
        for move in position.legal_moves():
            if len(move.captures) in unbuilt:
                continue
            if outcome := known_outcome(position.play(move), self._tables):
                known.append(of_move(move, outcome))
            else:
                unbuilt.add(len(move.captures))
        return known

    def search(
        self,
        subject: Position | Game,
        seconds: float,
        *,
        all_moves: bool = False,
        proven: Sequence[MoveValue] = (),
    ) -> Findings:
        """Evaluate an unfinished position, searching no move that is `proven` or known to the tables."""
        position = subject if isinstance(subject, Position) else subject.position
        known = list({each.move: each for each in (*proven, *self.known_moves(position))}.values())
        settled = {each.move for each in known}
        open_moves = [move for move in position.legal_moves() if move not in settled]
        if not open_moves:
            known.sort(key=merit, reverse=True)
            return Findings(without_move(known[0]), known, (known[0].move,), None)
        result = self.engine.search(
            subject, seconds=seconds, all_moves=all_moves, moves=open_moves if known else None
        )
        searched = [from_search(each) for each in result.moves]
        # Within a game the engine's order also weighs the draw rules, so only a table's move may upset it.
        moves = sorted(known + searched, key=merit, reverse=True) if known else searched
        line = result.line if result.line[:1] == (moves[0].move,) else (moves[0].move,)
        rest = Evaluation(result.value, result.plies) if result.value and not known else searched[0]
        return Findings(_joined(known, rest), moves, line, result.depth)

    def exact_moves(self, position: Position, plies: int) -> list[MoveValue]:
        """Every move, best first, with its value and distance if it forces the end within `plies`."""
        if tables := self.tables_for(position):
            return table_moves(position, tables)
        return [from_search(each) for each in self.engine.prove(position, plies).moves]


def from_search(scored: ScoredMove) -> MoveValue:
    from horsemill.morris.engine.results import LARGEST_ESTIMATE, SURE_WIN

    estimate = max(-LARGEST_ESTIMATE, min(LARGEST_ESTIMATE, scored.score)) / SURE_WIN
    return MoveValue(scored.value, scored.plies, None if scored.value else estimate, move=scored.move)


def _joined(known: Sequence[MoveValue], rest: Evaluation) -> Evaluation:
    """A position's evaluation, from its moves into the tables and from the best of its other moves."""
    if not known:
        return without_move(rest)
    best = max(known, key=merit)
    if best.value == "win":
        # A move that the search could not settle might win sooner.
        shortest_is_known = best.plies == 1 or rest.value == "loss" or rest.plies is not None
        return without_move(max(best, rest, key=merit)) if shortest_is_known else Evaluation("win")
    if best.value == "draw" and rest.value is None:
        return Evaluation(score=max(0.0, rest.score or 0.0))
    return without_move(max(best, rest, key=merit))
