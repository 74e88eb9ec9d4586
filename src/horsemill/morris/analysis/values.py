"""What is known about a position or a move: a proven value, or else an estimate, never both."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from horsemill.errors import InputError, LimitError
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.outcome import Outcome, Value
from horsemill.morris.rules.position import Position

Subject = Position | Standing | Game

MOST_SECONDS = 86_400.0
#: From this estimate on, a win is likelier than a draw.
WINNING = 0.5

_WORTH = {"win": 1.0, "draw": 0.0, "loss": -1.0}
_OPPOSITE: dict[Value, Value] = {"win": "loss", "draw": "draw", "loss": "win"}
_LONGER_THAN_ANY_LINE = 1000


@dataclass(frozen=True, slots=True)
class Evaluation:
    """`value` is None unless proven, and `plies` unless it is the proven distance to the end.

    Where nothing is proven, `score` is an estimate: 0 is drawn, and about 1 or -1 is surely won or lost.
    The tables add the `unlimited` outcome, which knows no draw rule, and a `caveat` where one matters.
    `plies_to_capture` counts up to and including the next capture or placement, or to the end in a blockade.
    """

    value: Value | None = None
    plies: int | None = None
    score: float | None = None
    plies_to_capture: int | None = field(default=None, kw_only=True, compare=False)
    unlimited: Outcome | None = field(default=None, kw_only=True, compare=False)
    caveat: str | None = field(default=None, kw_only=True, compare=False)

    def __str__(self) -> str:
        if self.value is None:
            return f"about {round(self.score or 0, 2) + 0.0:+.2f}"
        return str(Outcome(self.value, self.plies))

    def to_json(self) -> dict[str, object]:
        return {
            "value": self.value,
            "plies": self.plies,
            "score": self.score,
            "plies_to_capture": self.plies_to_capture,
            "unlimited_value": self.unlimited and self.unlimited.value,
            "unlimited_plies": self.unlimited and self.unlimited.plies,
            "caveat": self.caveat,
        }


_PARTS = [part.name for part in fields(Evaluation)]


@dataclass(frozen=True, slots=True, kw_only=True)
class MoveValue(Evaluation):
    """A move, seen from its player and counting the move itself.

    For a drawing move in the tables, `traps` of the opponent's `replies` lose.
    """

    move: Move
    traps: int | None = None
    replies: int | None = None

    def to_json(self) -> dict[str, object]:
        return {
            "move": str(self.move),
            **Evaluation.to_json(self),
            "traps": self.traps,
            "replies": self.replies,
        }


def standing_of(subject: Subject) -> Standing:
    """A position on its own begins a game under the usual draw rules."""
    if isinstance(subject, Position):
        return Standing(subject)
    return subject.standing() if isinstance(subject, Game) else subject


def parts_of(known: Evaluation) -> dict[str, Any]:
    """The fields of `Evaluation`, with which to make another kind of it."""
    return {name: getattr(known, name) for name in _PARTS}


def without_move(known: Evaluation) -> Evaluation:
    return Evaluation(**parts_of(known))


def of_move(move: Move, after: Evaluation) -> MoveValue:
    """The value of a move, from that of the position to which it leads."""
    to_capture = after.plies_to_capture
    return MoveValue(
        after.value and _OPPOSITE[after.value],
        None if after.plies is None else after.plies + 1,
        None if after.score is None else -after.score,
        plies_to_capture=None if to_capture is None else 1 + to_capture * move.quiet,
        unlimited=after.unlimited and shifted(after.unlimited, 1),
        move=move,
    )


def after_move(known: Evaluation) -> Evaluation:
    """The proven value of the position to which a move leads, from that of the move."""
    assert known.value is not None
    return Evaluation(_OPPOSITE[known.value], None if known.plies is None else known.plies - 1)


def shifted(outcome: Outcome, plies: Literal[1, -1]) -> Outcome:
    """The outcome for the other side, one ply further from the end or nearer to it."""
    return Outcome(_OPPOSITE[outcome.value], None if outcome.plies is None else outcome.plies + plies)


def least_plies(known: Evaluation) -> int:
    """The game lasts at least so long if it is won, since draw rules can only delay a win. 0 if not known."""
    return known.plies or (known.unlimited and known.unlimited.plies) or 0


def worth(known: Evaluation) -> float:
    """One scale for proofs and estimates: 1 is won, 0 drawn and -1 lost."""
    return _WORTH[known.value] if known.value else max(-1.0, min(1.0, known.score or 0.0))


def likeliest(known: Evaluation) -> Value:
    if abs(worth(known)) < WINNING:
        return "draw"
    return "win" if worth(known) > 0 else "loss"


def merit(known: Evaluation | Outcome) -> tuple[int, float]:
    """Larger is better: fast wins, slow wins, draws and estimates, slow losses, fast losses."""
    plies = _LONGER_THAN_ANY_LINE if known.plies is None else known.plies
    if known.value == "win":
        return 1, -plies
    if known.value == "loss":
        return -1, plies
    return 0, 0.0 if isinstance(known, Outcome) else known.score or 0.0


def check_seconds(seconds: float) -> None:
    if not seconds > 0:
        raise InputError(f"the time must be more than 0 seconds, not {seconds:g}")
    if seconds > MOST_SECONDS:
        raise LimitError(f"the time can be at most {MOST_SECONDS:,.0f} seconds, not {seconds:g}")
