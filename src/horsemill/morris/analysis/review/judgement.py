"""How one move of a game is judged."""

from dataclasses import dataclass
from typing import Literal

from horsemill.morris.analysis.values import Evaluation, likeliest, merit, worth
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

Judgement = Literal["best", "good", "slower win", "faster loss", "inaccuracy", "mistake"]

#: The fall in an estimate that counts as each fault. A whole step, such as from drawn to lost, is 1.
MISTAKE = 0.45
INACCURACY = 0.2


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """The `ply`th move of a game, played in `position`.

    `before` is the evaluation with the `best` move and `after` with the move played. Both are seen from the
    mover and count that move. The judgement is an estimate unless it is `proven`.
    """

    ply: int
    position: Position
    move: Move
    before: Evaluation
    after: Evaluation
    best: Move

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
        if self.fall >= MISTAKE and likeliest(before) != likeliest(after):
            return "mistake"
        if (
            before.value == "win"
            and before.plies
            and likeliest(after) == "win"
            and merit(after) < merit(before)
        ):
            return "slower win"
        if before.value == "loss" and before.plies and after.plies and after.plies < before.plies:
            return "faster loss"
        return "inaccuracy" if self.fall >= INACCURACY else "good"

    @property
    def proven(self) -> bool:
        before, after = self.before, self.after
        if before.value is None or after.value is None:
            return False
        # Two wins, or two losses, can be compared only by their distances.
        return (
            before.value != after.value or before.value == "draw" or None not in (before.plies, after.plies)
        )

    @property
    def is_mistake(self) -> bool:
        return self.judgement == "mistake"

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
        }


def doubt(proven: bool) -> str:
    """What follows a claim in a report."""
    return "" if proven else " (estimate)"


def numbered(ply: int, position: Position, move: Move) -> str:
    """The `ply`th move of a game with its number, as in `12. d6-d5` or `12... a4-a7`."""
    # In a game that Black begins, White's moves fall on the even plies.
    return f"{ply // 2 + 1}. {move}" if position.white_to_move else f"{(ply + 1) // 2}... {move}"
