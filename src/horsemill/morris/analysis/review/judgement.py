"""How one move of a game is judged."""

import math
from dataclasses import dataclass, field
from typing import Literal

from horsemill.morris.analysis.reasons.refutation import Refutation, refutation_json
from horsemill.morris.analysis.values import Evaluation, least_plies, likeliest, worth
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

Judgement = Literal["best", "good", "slower win", "faster loss", "inaccuracy", "mistake"]

#: The fall in an estimate that counts as each fault. A whole step, such as from drawn to lost, is 1.
MISTAKE = 0.45
INACCURACY = 0.2
_ERRORS = ("mistake", "inaccuracy")


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """The `ply`th move of a game, played in `position`.

    `before` is the evaluation with the `best` move and `after` with the move played. Both are seen from the
    mover and count that move. The judgement is an estimate unless it is `proven`. `chance` is the share of
    the legal moves that were no errors, and None if no move could go wrong.
    """

    ply: int
    position: Position
    move: Move
    before: Evaluation
    after: Evaluation
    best: Move
    #: The game before the move, unless it began there.
    history: Standing | None = field(default=None, compare=False, repr=False)
    chance: float | None = None
    #: Why it is a mistake, if it is one.
    refutation: Refutation | None = None

    @property
    def standing(self) -> Standing:
        return self.history or Standing(self.position)

    @property
    def numbered(self) -> str:
        return numbered(self.ply, self.position, self.move)

    @property
    def side(self) -> Literal["white", "black"]:
        return self.position.turn

    @property
    def fall(self) -> float:
        return worth(self.before) - worth(self.after)

    @property
    def judgement(self) -> Judgement:
        before, after = self.before, self.after
        if self.move == self.best and not (self.proven and before.value != after.value):
            return "best"
        return _difference(before, after)

    @property
    def proven(self) -> bool:
        before, after = self.before, self.after
        if before.value is None or after.value is None:
            return False
        if before.value != after.value or before.value == "draw":
            return True
        # Two wins, or two losses, can be compared only by their distances, which the tables bound.
        return all(each.plies is not None or each.unlimited for each in (before, after))

    @property
    def is_mistake(self) -> bool:
        return self.judgement == "mistake"

    @property
    def is_error(self) -> bool:
        """Whether it counts against accuracy: a mistake or an inaccuracy."""
        return self.judgement in _ERRORS

    @property
    def is_fault(self) -> bool:
        """Whether the move is worth marking: a mistake, an inaccuracy or a slower win."""
        return self.judgement in ("mistake", "inaccuracy", "slower win")

    @property
    def missed_double_mill(self) -> Move | None:
        """A double mill's slide that could have been played, unless one was or the move won the game."""
        slides = [each.move for each in self.position.double_mills() if self.position.completions(each.move)]
        if not slides or self.move.step in slides or self.position.play(self.move).is_over():
            return None
        return self.best.step if self.best.step in slides else slides[0]

    @property
    def white_advantage(self) -> float:
        """After the move: 1 is won for White, 0 drawn and -1 won for Black."""
        return (worth(self.after) if self.position.white_to_move else -worth(self.after)) + 0.0

    def to_json(self) -> dict[str, object]:
        missed = self.missed_double_mill
        return {
            "ply": self.ply,
            "side": self.side,
            "position": str(self.position),
            "move": str(self.move),
            "before": self.before.value,
            "before_plies": self.before.plies,
            "before_score": self.before.score,
            "after": self.after.value,
            "after_plies": self.after.plies,
            "after_score": self.after.score,
            "best": str(self.best),
            "judgement": self.judgement,
            "proven": self.proven,
            "missed_double_mill": None if missed is None else str(missed),
            "white_advantage": self.white_advantage,
            "caveat": self.after.caveat,
            "chance": self.chance,
            **refutation_json(self.refutation),
        }


def is_error(best: Evaluation, move: Evaluation) -> bool:
    if best.value and move.value:
        return best.value != move.value
    return _difference(best, move) in _ERRORS


def _difference(before: Evaluation, after: Evaluation) -> Judgement:
    fall = worth(before) - worth(after)
    if fall >= MISTAKE and likeliest(before) != likeliest(after):
        return "mistake"
    if before.value == "win" and before.plies and likeliest(after) == "win":
        if (least_plies(after) or math.inf) > before.plies:
            return "slower win"
    elif before.value == "loss" and after.plies and after.plies < least_plies(before):
        return "faster loss"
    return "inaccuracy" if fall >= INACCURACY else "good"


def doubt(proven: bool) -> str:
    """What follows a claim in a report."""
    return "" if proven else " (estimate)"


def numbered(ply: int, position: Position, move: Move) -> str:
    """The `ply`th move of a game with its number, as in `12. d6-d5` or `12... a4-a7`."""
    # In a game that Black begins, White's moves fall on the even plies.
    return f"{ply // 2 + 1}. {move}" if position.white_to_move else f"{(ply + 1) // 2}... {move}"
