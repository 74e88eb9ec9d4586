"""The one place that says what a game is worth as it stands: by the tables, its count and its history."""

from __future__ import annotations

import threading
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from horsemill.errors import MissingTableError
from horsemill.morris.analysis.detours import NEVER, Detours, Node, spent_positions, tightest_limit
from horsemill.morris.analysis.instinct import natural_order
from horsemill.morris.analysis.values import Evaluation, MoveValue, least_plies, merit, of_move, shifted
from horsemill.morris.rules.draws import DrawRules, Standing
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.outcome import Outcome, Value

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

_Known = TypeVar("_Known", bound=Evaluation)

UNPROVEN = "unproven"
#: The probes that one question may spend on a search round repetitions, or round a missing table.
EFFORT = 4_000
#: A distance is worth less effort than a value, and at most twice what it took to announce one.
_DISTANCE_SHARE = 8
_MOST_FOR_A_DISTANCE = 2 * EFFORT // _DISTANCE_SHARE
#: The estimate of a win that the draw rules may yet spoil, if the count leaves it ample time.
_LIKELY_WIN = 0.9


def value_of(standing: Standing, tables: Tablebase | None, stop: threading.Event | None = None) -> Evaluation:
    """The value for the side to move. It is empty if the game goes on and the tables do not cover it."""
    position = standing.position
    if position.is_over():
        winner = position.winner()
        end = Outcome("win" if winner == position.turn else "loss", 0) if winner else Outcome("draw", None)
        return Evaluation(end.value, end.plies, plies_to_capture=end.plies, unlimited=end)
    if tables is not None and tables.covers(position):
        return Valuation(standing, tables, stop=stop).position()
    return Evaluation("draw") if standing.draw() else Evaluation()


def move_values(standing: Standing, tables: Tablebase) -> list[MoveValue]:
    """Every move of a covered position, best first."""
    return Valuation(standing, tables).moves()


def missing_table(standing: Standing, tables: Tablebase | None) -> str | None:
    """Which table would settle more here, and the command that builds it."""
    if tables is None:
        return None
    try:
        tables.probe(standing.position)
        if limit := standing.draws.limit(standing.position):
            tables.probe_counted(standing.position, limit)
    except MissingTableError as error:
        return str(error)
    return None


def caveat(unlimited: Value, limited: Value | None, *, is_repeating: bool = False) -> str:
    """How a value that is no draw changes under the draw rules."""
    rule, it = ("the draw rules", "them") if is_repeating else ("the move limit", "it")
    before, after = "won" if unlimited == "win" else "lost", "drawn" if limited else UNPROVEN
    return f"{before} without {rule}, {after} with {it}"


def with_caveat(known: _Known, *, is_repeating: bool = False) -> _Known:
    if known.unlimited is None or known.value == known.unlimited.value:
        return known
    return replace(known, caveat=caveat(known.unlimited.value, known.value, is_repeating=is_repeating))


class Valuation:
    """An unfinished position that the tables cover, and its moves. Each answer is worked out when asked for.

    `to_capture` asks for `plies_to_capture` too. The moves of a drawn game are valued as if it went on.
    `like` is a valuation from the same game, whose searches this one builds on.
    """

    def __init__(
        self,
        standing: Standing,
        tables: Tablebase,
        *,
        effort: int = EFFORT,
        to_capture: bool = False,
        stop: threading.Event | None = None,
        like: Valuation | None = None,
    ) -> None:
        self.standing = standing
        self._tables = tables
        self._effort = effort
        self._distance_share = max(_DISTANCE_SHARE, effort // _MOST_FOR_A_DISTANCE)
        self._to_capture = to_capture
        self._stop = stop
        self._seeks_distance = True
        self._spent = spent_positions(standing)
        is_alike = like is not None and like.standing.draws == standing.draws
        self._search: Detours = like._search if like and is_alike else Detours(tables, standing.draws, stop)
        left = standing.plies_left()
        self._left = NEVER if left is None else max(left, 1)
        #: A game that ends within so many plies meets no draw rule.
        self._room = 0 if self._spent or to_capture else min(self._left, tightest_limit(standing.draws))
        self._outcome: Outcome | None = None
        self._outcomes: dict[Move, Outcome] = {}
        self._has_all_outcomes = False
        self._position: Evaluation | None = None
        self._moves: dict[Move, MoveValue] = {}
        #: For a move without a distance: the most plies that its winner needs for the next capture.
        self._bounds: dict[Move, float] = {}

    def position(self) -> Evaluation:
        """The value for the side to move."""
        if self._position is None:
            self._position = self._valued_position(self._effort)
        return self._position

    def move(self, move: Move) -> MoveValue:
        """The value of a legal move, for the side that makes it."""
        if move not in self._moves:
            if move not in self._outcomes:
                self._outcomes[move] = shifted(self._tables.probe(self.standing.position.play(move)), 1)
            self._moves[move] = self._valued(move, self._outcomes[move], self._effort)
        return self._moves[move]

    def moves(self, effort: int | None = None, played: Move | None = None) -> list[MoveValue]:
        """Every move, best first. The position and the move `played` come first; the rest share `effort`."""
        position = self.standing.position
        if not self._has_all_outcomes:
            self._outcomes, self._has_all_outcomes = self._tables.probe_moves(position), True
        outcomes = self._outcomes
        self._outcome = max(outcomes.values(), key=merit)
        self.position()
        if played:
            self.move(played)
        share = (self._effort if effort is None else effort) // len(outcomes)
        self._moves = {
            move: self._moves.get(move) or self._valued(move, outcomes[move], share)
            for move in natural_order(position, outcomes)
        }
        moves = sorted(self._moves.values(), key=self._rank if self._bounds else merit, reverse=True)
        self._position = self._settled(self.position(), moves)
        return moves

    def after(self, move: Move) -> Valuation:
        """The same for the game after a move, which saves probes."""
        later = Valuation(
            self.standing.play(move), self._tables, effort=self._effort, stop=self._stop, like=self
        )
        # A line whose distance could not be proven at its start seldom has one a ply later.
        later._seeks_distance = self._position is None or self._position.plies is not None
        later._outcome = shifted(self._outcomes[move], -1) if move in self._outcomes else None
        return later

    def under(self, draws: DrawRules) -> Valuation:
        """The same under other draw rules, which saves the probes."""
        twin = Valuation(replace(self.standing, draws=draws), self._tables, stop=self._stop)
        twin._outcomes, twin._has_all_outcomes = self._outcomes, self._has_all_outcomes
        return twin

    @property
    def _detours(self) -> Detours:
        self._search.avoid(self._spent)
        return self._search

    def _valued_position(self, effort: int) -> Evaluation:
        standing = self.standing
        outcome = self._outcome = self._outcome or self._tables.probe(standing.position)
        if outcome.plies is None or (outcome.plies <= self._room and standing.plies_left() != 0):
            return Evaluation(outcome.value, outcome.plies, unlimited=outcome)
        if standing.draw():
            return self._with_caveat(Evaluation("draw", unlimited=outcome))
        root = self._detours.root(standing.position, outcome)
        return self._with_caveat(self._searched(root, outcome, self._left, effort))

    def _settled(self, known: Evaluation, moves: list[MoveValue]) -> Evaluation:
        """The position, with what its moves prove beyond its own search. `moves` has the best first."""
        best = moves[0]
        if known.value is None and best.value:
            # An unproven move that might do better would rank ahead of this one.
            known = self._with_caveat(Evaluation(best.value, unlimited=known.unlimited))
        if known.plies is not None or best.plies is None or known.value != best.value:
            return known
        rivals = (each for each in moves if each.value == "win" or (each.score or 0) > 0)
        return (
            replace(known, plies=best.plies)
            if all(least_plies(each) >= best.plies for each in rivals)
            else known
        )

    def _valued(self, move: Move, outcome: Outcome, effort: int) -> MoveValue:
        if (outcome.plies or 0) <= self._room:
            return MoveValue(outcome.value, outcome.plies, unlimited=outcome, move=move)
        after, reply = self.standing.position.play(move), shifted(outcome, -1)
        node = self._detours.node(after, reply)
        left = self._left - 1 if move.quiet else self._detours.limit(after)
        known = of_move(move, self._searched(node, reply, left, effort, is_measured=move.quiet))
        if known.plies is None:
            self._bounds[move] = 1 + node.most if move.quiet else 1
        if known.value in ("win", "loss") and not move.quiet:
            known = replace(known, plies_to_capture=1)
        return self._with_caveat(known)

    def _searched(
        self, node: Node, outcome: Outcome, left: float, effort: int, is_measured: bool = True
    ) -> Evaluation:
        detours, lesser_effort = self._detours, effort // self._distance_share
        keeps_distance = detours.keeps_distance(node, left, lesser_effort * self._seeks_distance)
        is_won = keeps_distance or detours.is_won(node, left, effort)
        if is_won is None:
            hope = _LIKELY_WIN * min(1.0, 2 * left / node.plies)
            return Evaluation(score=hope if node.mover_wins else -hope, unlimited=outcome)
        if not is_won:
            return Evaluation("draw", unlimited=outcome)
        plies = node.plies if keeps_distance else None
        to_capture = (
            detours.plies_to_capture(node, lesser_effort) if self._to_capture and is_measured else None
        )
        return Evaluation(outcome.value, plies, plies_to_capture=to_capture, unlimited=outcome)

    def _rank(self, known: MoveValue) -> tuple[tuple[int, float], float, tuple[int, float]]:
        """Among moves of equal merit the winner makes for the next capture, and the loser puts it off."""
        assert known.unlimited is not None
        haste = {"win": -1, "loss": 1}.get(known.value or "", 0)
        return merit(known), haste and haste * self._bounds.get(known.move, 0), merit(known.unlimited)

    def _with_caveat(self, known: _Known) -> _Known:
        return with_caveat(known, is_repeating=bool(self._spent))
