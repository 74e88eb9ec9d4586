"""A drill played out against the most stubborn opponent. The terminal and the page both ask here."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from horsemill.errors import InputError
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.player import Player
from horsemill.morris.analysis.practice.drills import HOLD_MOVES, Drill
from horsemill.morris.analysis.reasons.refutation import Refutation, refutation_json
from horsemill.morris.analysis.reasons.refuting import refute
from horsemill.morris.analysis.review.judgement import doubt, is_error
from horsemill.morris.analysis.values import likeliest
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.wording import counted

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

Played = Sequence[Move | str]

_SECONDS = 0.3
_REFUTING_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Bout:
    """After `on` the drill goes on, with the opponent's `reply`. A move that is `wrong` is not played."""

    verdict: Literal["on", "wrong", "passed", "failed"]
    text: str
    reply: Move | None = None
    refutation: Refutation | None = None

    def to_json(self) -> dict[str, object]:
        reply = self.reply and str(self.reply)
        return {
            "verdict": self.verdict,
            "text": self.text,
            "reply": reply,
            **refutation_json(self.refutation),
        }


class Sparring:
    """It keeps no state: `played` are the moves of both sides so far.

    The opponent loses as slowly as it can, and in a draw sets the traps that players most often fall into.
    """

    def __init__(
        self,
        drill: Drill,
        tables: Tablebase | None = None,
        *,
        on_compile: OnCompile = None,
        stop: threading.Event | None = None,
    ) -> None:
        self._drill = drill
        self._analyst = Analyst(tables, on_compile, stop)
        self._opponent = Player("perfect", tables, seconds=_SECONDS, seed=0, on_compile=on_compile)

    def answer(self, played: Played, move: Move | str) -> Bout:
        standing = self._reached(played)
        move = standing.position.check(move)
        moves = self._analyst.evaluate(standing, _SECONDS, all_moves=True).moves
        best, tried = moves[0], next(each for each in moves if each.move == move)
        is_enough = likeliest(tried) == "win" or (self._drill.goal, likeliest(tried)) == ("hold", "draw")
        if not is_enough and likeliest(tried) != likeliest(best) and is_error(best, tried):
            refutation = refute(standing, move, best.move, best, tried, self._analyst, _REFUTING_SECONDS)
            proven = bool(best.value and tried.value)
            return Bout("wrong", f"{move} {refutation.reason}{doubt(proven)}.", refutation=refutation)
        after, count = standing.play(move), len(played) // 2 + 1
        if after.is_over():
            return self._ended(after, count)
        if self._drill.goal == "hold" and count >= HOLD_MOVES and is_enough:
            return Bout("passed", f"Held for {count} moves{doubt(tried.value is not None)}.")
        reply = self._opponent.choose(after, self._analyst.stop)
        text = f"{after.position.turn.capitalize()} answers {reply}."
        if (end := after.play(reply)).is_over():
            ended = self._ended(end, count)
            return Bout(ended.verdict, f"{text} {ended.text}", reply)
        if tried.value == "win" and tried.plies and best.plies and tried.plies > best.plies:
            text = f"That still wins, but {counted((tried.plies - best.plies) // 2, 'move')} later. {text}"
        return Bout("on", text, reply)

    def hint(self, played: Played = ()) -> Move:
        return self._analyst.evaluate(self._reached(played), _SECONDS).moves[0].move

    def _reached(self, played: Played) -> Standing:
        standing = self._drill.standing
        for move in played:
            standing = standing.play(move)
        if standing.is_over():
            raise InputError("the drill is over")
        if len(played) % 2:
            raise InputError("it is not the player's turn: the moves so far must end with a reply")
        return standing

    def _ended(self, end: Standing, count: int) -> Bout:
        winner, cause = end.position.winner(), end.position.ending() or end.draw()
        if winner == self._drill.position.turn:
            return Bout("passed", f"Won in {counted(count, 'move')}: {cause}.")
        is_held = winner is None and self._drill.goal == "hold"
        return Bout("passed" if is_held else "failed", f"{'Lost' if winner else 'Drawn'}: {cause}.")
