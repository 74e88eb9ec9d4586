"""Search, joined with whatever the tables know of a position that they do not cover."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from horsemill.morris.analysis.valuation import Valuation, value_of, with_caveat
from horsemill.morris.analysis.values import Evaluation, MoveValue, merit, of_move, without_move
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

if TYPE_CHECKING:
    from horsemill.morris.engine import Engine, ScoredMove
    from horsemill.morris.tables import Tablebase

OnCompile = Callable[[], None] | None

_MOST_PROOF_NODES = 50_000_000


@dataclass(frozen=True, slots=True)
class Findings:
    """An evaluation, and the moves that were scored, best first. `depth` is None without a search."""

    evaluation: Evaluation
    moves: list[MoveValue]
    line: tuple[Move, ...]
    depth: int | None


class Analyst:
    """The tables, and an engine that is loaded only if they fall short. For one thread at a time.

    Once `stop` is set, every search gives what it has found so far.
    """

    def __init__(
        self, tables: Tablebase | None, on_compile: OnCompile = None, stop: threading.Event | None = None
    ) -> None:
        self.stop = stop
        self._tables = tables
        self._on_compile = on_compile
        self._latest: Valuation | None = None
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

    def known(self, standing: Standing) -> Evaluation:
        """What the rules and the tables say, with no help from the engine."""
        return value_of(standing, self._tables, self.stop)

    def valuation(self, standing: Standing, tables: Tablebase) -> Valuation:
        """One of a series from the same game. Each builds on the searches of those before, and keeps them."""
        self._latest = Valuation(standing, tables, stop=self.stop, like=self._latest)
        return self._latest

    def evaluate(self, standing: Standing, seconds: float, *, all_moves: bool = False) -> Findings:
        """An unfinished position, from the tables if they cover it, and else by a search of `seconds`."""
        if tables := self.tables_for(standing.position):
            valuation = Valuation(standing, tables, stop=self.stop)
            moves = valuation.moves()
            return Findings(valuation.position(), moves, (moves[0].move,), None)
        return self.search(standing, seconds, all_moves=all_moves)

    def known_moves(self, standing: Standing) -> list[MoveValue]:
        """The moves that lead into a table, as a capture may where only the endings are built."""
        if self._tables is None:
            return []
        known = []
        # Moves of one kind lead into the same table, so the disk is asked once for all.
        unbuilt: set[tuple[int, bool]] = set()
        for move in standing.position.legal_moves():
            if (kind := (len(move.captures), move.origin is None)) in unbuilt:
                continue
            after = self.known(standing.play(move))
            if after.value or after.unlimited:
                known.append(with_caveat(of_move(move, after)))
            else:
                unbuilt.add(kind)
        return known

    def search(
        self,
        standing: Standing,
        seconds: float,
        *,
        all_moves: bool = False,
        proven: Sequence[MoveValue] = (),
    ) -> Findings:
        """Evaluate an unfinished position, searching no move that is `proven` or known to the tables."""
        known = list({each.move: each for each in (*self.known_moves(standing), *proven)}.values())
        settled = {each.move for each in known}
        open_moves = [move for move in standing.position.legal_moves() if move not in settled]
        if not open_moves:
            known.sort(key=merit, reverse=True)
            return Findings(_joined(known, known[0]), known, (known[0].move,), None)
        result = self.engine.search(
            standing,
            seconds=seconds,
            all_moves=all_moves,
            moves=open_moves if known else None,
            stop=self.stop,
        )
        searched = [from_search(each) for each in result.moves]
        moves = sorted(known + searched, key=merit, reverse=True) if known else searched
        line = result.line if result.line[:1] == (moves[0].move,) else (moves[0].move,)
        rest: Evaluation = searched[0]
        if result.value and not known:
            rest = Evaluation(result.value, result.plies)
        elif rest.value == "draw":
            rest = Evaluation(score=0.0)  # One move draws, and the others only look no better.
        return Findings(_joined(known, rest), moves, line, result.depth)

    def scored(
        self, standing: Standing, seconds: float, depth: int | None, moves: Sequence[Move] | None = None
    ) -> list[MoveValue]:
        """The engine's own view of each of these moves, by default of all, best first."""
        result = self.engine.search(
            standing, seconds=seconds, depth=depth, all_moves=True, moves=moves, stop=self.stop
        )
        return [from_search(each) for each in result.moves]

    def exact_moves(self, standing: Standing, plies: int) -> list[MoveValue]:
        """Every move, best first, with its value and distance if it forces the end within `plies`."""
        if tables := self.tables_for(standing.position):
            return Valuation(standing, tables, stop=self.stop).moves()
        proof = self.engine.prove(standing, plies, nodes=_MOST_PROOF_NODES, stop=self.stop)
        moves = {each.move: from_search(each) for each in proof.moves}
        moves |= {each.move: each for each in self.known_moves(standing) if not moves[each.move].value}
        return sorted(moves.values(), key=merit, reverse=True)


def from_search(scored: ScoredMove) -> MoveValue:
    from horsemill.morris.engine.results import LARGEST_ESTIMATE, SURE_WIN

    estimate = max(-LARGEST_ESTIMATE, min(LARGEST_ESTIMATE, scored.score)) / SURE_WIN
    return MoveValue(scored.value, scored.plies, None if scored.value else estimate, move=scored.move)


def _joined(known: Sequence[MoveValue], rest: Evaluation) -> Evaluation:
    """A position's evaluation, from its moves into the tables and from the best of its other moves."""
    if not known:
        return without_move(rest)
    options = [*known, rest]
    best = max(options, key=merit)
    if best.value == "win":
        # A move that is not settled might win sooner.
        is_shortest = best.plies == 1 or all(each.plies or each.value in ("draw", "loss") for each in options)
        return Evaluation("win", best.plies if is_shortest else None)
    if best.value == "draw" and rest.value is None:
        return Evaluation(score=0.0)
    return Evaluation(best.value, best.plies, best.score)
