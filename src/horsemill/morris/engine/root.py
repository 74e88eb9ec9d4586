"""The first ply of a search: iterative deepening, and the record of what is proven about each move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from horsemill.morris.engine.alphabeta import search
from horsemill.morris.engine.budget import OutOfBudget
from horsemill.morris.engine.draws import count_of
from horsemill.morris.engine.moves.keys import STONES, bars_of, key_of, move_of
from horsemill.morris.engine.prover import is_forced
from horsemill.morris.engine.results import (
    END,
    MAX_DEPTH,
    PROVEN,
    Forced,
    ScoredMove,
    SearchResult,
    forced_value,
)
from horsemill.morris.engine.table import recall
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.outcome import Value

_WINDOW = 40
_LINE_PLIES = 20


@dataclass(slots=True)
class Candidate:
    move: Move
    key: int
    bars: int
    quiet: int
    draws_at_once: bool
    score: int = 0
    is_shortest: bool = False

    @classmethod
    def of(cls, standing: Standing, move: Move) -> "Candidate":
        after = standing.play(move)
        draws = after.is_over() and after.position.winner() is None
        return cls(move, key_of(after.position), bars_of(after.position), count_of(after), draws)

    @property
    def value(self) -> Value | None:
        return "draw" if self.draws_at_once else forced_value(self.score)

    @property
    def plies(self) -> int:
        """For a proven move, the most plies that the game can last."""
        return END - abs(self.score)

    def record(self, score: int, alpha: int, beta: int) -> None:
        """Take in a search's result. A forced score on the wrong side of its window proves nothing."""
        if (score > PROVEN and score > alpha) or (score < -PROVEN and score < beta):
            self.score = max(self.score, score, key=abs)
        elif not self.value and abs(score) < PROVEN:
            self.score = score


class Root:
    """Every method may raise `OutOfBudget`, and can then be called again to go on."""

    def __init__(self, state: Any, standing: Standing, moves: Sequence[Move], all_moves: bool) -> None:
        self._state = state
        self._standing = standing
        self._candidates = [Candidate.of(standing, move) for move in moves]
        self._all_moves = all_moves
        self._is_restricted = len(moves) < len(standing.position.legal_moves())
        self._depth = 0
        self._proven_plies = 0  # No unsettled move ends the game this soon, in a way that is asked about.

    def glance(self) -> None:
        """Search one ply deep, whatever the budget, so that there is always a move to give."""
        for candidate in self._candidates:
            candidate.record(self._search(candidate, 1, -END, END), -END, END)
        self._candidates.sort(key=lambda candidate: -candidate.score)
        self._depth = 1

    def deepen(self, last_depth: int) -> None:
        while self._depth < last_depth and (open_ones := self._worth_deepening()):
            if self._all_moves or open_ones[0].value == "loss":
                for candidate in open_ones:
                    self._score(candidate, self._depth + 1)
            else:
                self._find_best(open_ones, self._depth + 1)
            self._depth += 1

    def settle_distances(self) -> None:
        """Show that the forced ends found are the shortest, or find those that are."""
        while self._proven_plies < MAX_DEPTH:
            reported = self._candidates if self._all_moves else [self._strongest()]
            wanted = {each.value for each in reported if forced_value(each.score) and not each.is_shortest}
            if not wanted:
                return
            plies = self._proven_plies + 1
            if _value_at(plies) in wanted or self._all_moves:
                self._prove_at(plies)
            self._proven_plies = plies

    def prove(self, last_plies: int) -> None:
        while self._proven_plies < last_plies:
            self._prove_at(self._proven_plies + 1)
            self._proven_plies = self._depth = self._proven_plies + 1

    def result(self) -> SearchResult:
        ranked = self._ranked()
        moves = tuple(
            ScoredMove(each.move, each.value, each.plies if each.is_shortest else None, each.score)
            for each in (ranked if self._all_moves else ranked[:1])
        )
        nodes = int(self._state["nodes"])
        line = self._line(ranked[0].move)
        value, plies = ("draw", None) if self._standing.is_over() else (self._value(), self._plies())
        return SearchResult(value, plies, moves[0].score, moves, self._depth, nodes, line)

    def _ranked(self) -> list[Candidate]:
        ranked = sorted(self._candidates, key=_merit, reverse=True)
        if self._all_moves or forced_value(ranked[0].score):
            return ranked
        # Only the first has a true score: the others' are bounds, perhaps from a shallower search.
        return sorted(self._candidates, key=lambda each: each.value == "loss")

    def _strongest(self) -> Candidate:
        return max(self._candidates, key=_merit)

    def _value(self) -> Value | None:
        values = {candidate.value for candidate in self._candidates}
        if "win" in values:
            return "win"
        if None in values or self._is_restricted:
            return None
        return "draw" if "draw" in values else "loss"

    def _plies(self) -> int | None:
        # All moves are tried at each distance in turn, so the first win settled is the quickest.
        if self._value() is None or self._is_restricted:
            return None
        best = self._strongest()
        return best.plies if best.is_shortest else None

    def _worth_deepening(self) -> list[Candidate]:
        """A proven move is searched on only while a shorter end may still turn up."""
        pool = self._candidates
        if not self._all_moves:
            best = self._strongest()
            if best.value == "win" and (best.is_shortest or best.plies < self._depth):
                return []
            pool = [candidate for candidate in pool if candidate.value != "loss"] or pool
        unsettled = [
            each for each in pool if not each.value or (not each.is_shortest and each.plies >= self._depth)
        ]
        return [] if all(each.draws_at_once for each in unsettled) else unsettled

    def _find_best(self, candidates: list[Candidate], depth: int) -> None:
        best, *others = candidates
        self._score(best, depth)
        for candidate in others:
            if best.value == "loss":
                self._score(candidate, depth)
            elif self._probe(candidate, depth, best.score, best.score + 1) > best.score:
                self._promote(candidate)
                self._score(candidate, depth)
            else:
                continue
            best = max(best, candidate, key=lambda each: each.score)
            self._promote(best)

    def _promote(self, candidate: Candidate) -> None:
        self._candidates.sort(key=lambda each: each is not candidate)

    def _score(self, candidate: Candidate, depth: int) -> None:
        """Search in a window around the last score, widening it until the new one falls inside."""
        margin = _WINDOW
        alpha, beta = candidate.score - margin, candidate.score + margin
        while True:
            alpha, beta = (alpha if abs(alpha) < PROVEN else -END), (beta if abs(beta) < PROVEN else END)
            score = self._probe(candidate, depth, alpha, beta)
            if alpha < score < beta:
                return
            margin *= 3
            alpha, beta = (score - margin, beta) if score <= alpha else (alpha, score + margin)

    def _search(self, candidate: Candidate, depth: int, alpha: int, beta: int) -> int:
        return -search(
            self._state, candidate.key, candidate.bars, depth - 1, -beta, -alpha, 1, candidate.quiet
        )

    def _probe(self, candidate: Candidate, depth: int, alpha: int, beta: int) -> int:
        score = self._search(candidate, depth, alpha, beta)
        self._check_budget()
        candidate.record(score, alpha, beta)
        return score

    def _prove_at(self, plies: int) -> None:
        """Find the moves that end the game in exactly so many plies."""
        value = _value_at(plies)
        exact = END - plies if value == "win" else plies - END
        for candidate in self._candidates:
            if candidate.is_shortest or candidate.value not in (None, value):
                continue
            forced = candidate.score == exact
            if not forced:
                forced = bool(
                    is_forced(self._state, candidate.key, candidate.bars, plies - 1, 1, candidate.quiet)
                )
                self._check_budget()
            if forced:
                candidate.score, candidate.is_shortest = exact, True
                if value == "win" and not self._all_moves:
                    return

    def _check_budget(self) -> None:
        if self._state["nodes"] >= self._state["node_limit"]:
            raise OutOfBudget

    def _line(self, first: Move) -> tuple[Move, ...]:
        line, standing = [first], self._standing.play(first)
        seen = {self._standing.position}
        while len(line) < _LINE_PLIES and standing.position not in seen and not standing.is_over():
            seen.add(position := standing.position)
            changes = recall(self._state, key_of(position), bars_of(position)) & STONES
            if not changes:
                break
            line.append(move_of(position, changes))
            standing = standing.play(line[-1])
        return tuple(line)


def _merit(candidate: Candidate) -> tuple[int, bool]:
    return candidate.score, candidate.is_shortest


def _value_at(plies: int) -> Forced:
    """The loser is always to move at the end, so wins take an odd number of plies."""
    return "win" if plies % 2 else "loss"
