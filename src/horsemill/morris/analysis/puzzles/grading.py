"""Grading a solver's moves, and defending against them. The terminal and the page both ask here."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from horsemill.errors import InputError
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.instinct import hint_at
from horsemill.morris.analysis.puzzles.puzzle import Puzzle
from horsemill.morris.analysis.values import MoveValue
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

Played = Sequence[Move | str]


@dataclass(frozen=True, slots=True)
class Grade:
    """A move that is `right` gets the defender's `reply`. After `slower` or `wrong`, try again."""

    verdict: Literal["solved", "right", "slower", "wrong"]
    text: str
    reply: Move | None = None

    def to_json(self) -> dict[str, object]:
        return {"verdict": self.verdict, "text": self.text, "reply": self.reply and str(self.reply)}


class Grader:
    """It keeps no state: `played` are the moves of both sides so far, on the puzzle's line or off it."""

    def __init__(
        self,
        puzzle: Puzzle,
        tables: Tablebase | None = None,
        *,
        on_compile: OnCompile = None,
        stop: threading.Event | None = None,
    ) -> None:
        self._puzzle = puzzle
        self._analyst = Analyst(tables, on_compile, stop)

    def grade(self, played: Played, move: Move | str) -> Grade:
        """Any move that wins as fast as the best one is right."""
        standing = self._reached(played)
        move = standing.position.check(move)
        moves = self._moves(standing, len(played))
        best, tried = moves[0], next(each for each in moves if each.move == move)
        if (tried.value, tried.plies) != (best.value, best.plies):
            return _objection(tried)
        after = standing.play(move)
        if ending := after.position.ending():
            return Grade("solved", f"Solved: {ending}.")
        if best.value == "draw":
            is_alone = all(each.value == "loss" for each in moves[1:])
            return Grade("solved", f"Solved: that {'is the only move that ' * is_alone}holds the draw.")
        reply = self._moves(after, len(played) + 1)[0].move
        return Grade("right", f"Right. {after.position.turn.capitalize()} answers {reply}.", reply)

    def answer(self, played: Played = ()) -> tuple[Move, ...]:
        """The rest of a solution, to its very end."""
        standing = self._reached(played)
        if [str(move) for move in self._puzzle.line[: len(played)]] == list(map(str, played)):
            return self._puzzle.line[len(played) :]
        line: list[Move] = []
        while not standing.is_over():
            line.append(self._moves(standing, len(played) + len(line))[0].move)
            standing = standing.play(line[-1])
        return tuple(line)

    def hint(self, played: Played = ()) -> str:
        return hint_at(self.answer(played)[0])

    def _reached(self, played: Played) -> Standing:
        standing = self._puzzle.standing
        for move in played:
            standing = standing.play(standing.position.check(move))
        if len(played) >= (self._puzzle.plies or 1) or standing.is_over():
            raise InputError("the puzzle is over")
        if len(played) % 2:
            raise InputError("it is not the solver's turn: the moves so far must end with a reply")
        return standing

    def _moves(self, standing: Standing, plies_played: int) -> list[MoveValue]:
        """Every move, best first, in a position of the solution."""
        puzzle = self._puzzle
        moves = self._analyst.exact_moves(standing, (puzzle.plies or 1) - plies_played)
        best = moves[0]
        if best.value != ("loss" if plies_played % 2 else puzzle.value) or (puzzle.plies and not best.plies):
            raise InputError("the solution cannot be proven from here: were its tables removed?")
        return moves


def _objection(tried: MoveValue) -> Grade:
    if tried.value == "win":
        return Grade("slower", f"{tried.move} wins too, but there is a faster way.")
    if tried.value is None:
        return Grade("wrong", f"{tried.move} does not win in time.")
    return Grade("wrong", f"{tried.move} is a {tried}.")
