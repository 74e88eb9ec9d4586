"""A report, and its parts."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Literal, get_args

from horsemill.morris.analysis.reasons.refutation import Reason, Refutation
from horsemill.morris.analysis.report.scores import Score
from horsemill.morris.analysis.review.judgement import ReviewedMove
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.turns import flies

Phase = Literal["placing", "moving", "flying"]
PHASES: tuple[Phase, ...] = get_args(Phase)


def phase_of(position: Position) -> Phase:
    """An ending is `flying` for both sides as soon as one of them flies."""
    if position.mover_in_hand:
        return "placing"
    sides = (position.mover, 0), (position.other, position.other_in_hand)
    return "flying" if any(flies(*side, position.rules) for side in sides) else "moving"


@dataclass(frozen=True, slots=True)
class Slip:
    """A mistake, in the `game`th of the games given."""

    game: int
    move: ReviewedMove

    @property
    def place(self) -> str:
        return f"game {self.game}, {self.move.numbered}"

    @property
    def refutation(self) -> Refutation:
        assert self.move.refutation is not None
        return self.move.refutation

    @property
    def reason(self) -> Reason:
        return self.refutation.reason

    @property
    def pattern(self) -> Position:
        """What the position shares with its images, and with those in which the colours are swapped."""
        at = self.move.position
        return Position(
            at.mover, at.other, True, at.mover_in_hand, at.other_in_hand, at.rules, at.barred
        ).canonical()

    def to_json(self) -> dict[str, object]:
        return {"game": self.game, "rules": self.move.position.rules.name, **self.move.to_json()}


@dataclass(frozen=True, slots=True)
class Opening:
    """The games that reach one position in their first plies, up to symmetry, named by the first of them."""

    moves: str
    score: Score
    mistakes: int

    def to_json(self) -> dict[str, object]:
        return {"moves": self.moves, **self.score.to_json(), "mistakes": self.mistakes}


@dataclass(frozen=True, slots=True)
class Turnabout:
    """A game that a `side` did not win from a won position, or did not lose from a lost one.

    `mistake` is the last that changed this: the side's own, or the opponent's. It is None if the result is
    not what the board says, as after resigning or agreeing a draw.
    """

    game: int
    side: str
    result: str
    mistake: ReviewedMove | None

    def to_json(self) -> dict[str, object]:
        mistake = self.mistake and self.mistake.to_json()
        return {"game": self.game, "side": self.side, "result": self.result, "mistake": mistake}


@dataclass(frozen=True, slots=True)
class Form:
    """The accuracy in one game, and the `trend`: that of the last few games together."""

    game: int
    date: str | None
    mistakes: int
    accuracy: float | None
    trend: float | None


@dataclass(frozen=True, slots=True)
class Advice:
    """Something to practise, with the mistakes that speak for it.

    `reason` names their kind, or `stones` the ending, if that is what they share.
    """

    topic: str
    text: str
    slips: tuple[Slip, ...]
    reason: str | None = None
    stones: tuple[int, int] | None = None

    def to_json(self) -> dict[str, object]:
        return {
            "topic": self.topic,
            "text": self.text,
            "mistakes": len(self.slips),
            "reason": self.reason,
            "stones": self.stones and list(self.stones),
            "example": self.slips[0].to_json(),
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """The games of `player`, or both sides of every game if that is None.

    Each `by_…` counts mistakes. Unless the report is `proven`, some of its judgements are estimates.
    """

    player: str | None
    games: int
    skipped: int
    proven: bool
    white: Score
    black: Score
    accuracy: float | None
    inaccuracies: int
    slower_wins: int
    moves_by_phase: Mapping[Phase, int]
    by_phase: Mapping[Phase, int]
    by_reason: Mapping[str, int]
    openings: tuple[Opening, ...]
    slips: tuple[Slip, ...]
    #: The mistakes in each position that went wrong more than once, up to symmetry.
    repeated: tuple[tuple[Slip, ...], ...]
    wins_let_slip: tuple[Turnabout, ...]
    losses_saved: tuple[Turnabout, ...]
    accuracy_over_time: tuple[Form, ...]
    practise: tuple[Advice, ...]

    @property
    def moves(self) -> int:
        return sum(self.moves_by_phase.values())

    @property
    def mistakes(self) -> int:
        return len(self.slips)

    @property
    def by_opening(self) -> dict[str, int]:
        return {each.moves: each.mistakes for each in self.openings}

    def to_json(self) -> dict[str, object]:
        return {
            "player": self.player,
            "games": self.games,
            "skipped": self.skipped,
            "proven": self.proven,
            "score": {"white": self.white.to_json(), "black": self.black.to_json()},
            "moves": self.moves,
            "mistakes": self.mistakes,
            "inaccuracies": self.inaccuracies,
            "slower_wins": self.slower_wins,
            "accuracy": self.accuracy,
            "moves_by_phase": dict(self.moves_by_phase),
            "by_phase": dict(self.by_phase),
            "by_reason": dict(self.by_reason),
            "by_opening": self.by_opening,
            "openings": _listed(self.openings),
            "repeated": [
                {"position": str(slips[0].move.position), "times": len(slips), "mistakes": _listed(slips)}
                for slips in self.repeated
            ],
            "wins_let_slip": _listed(self.wins_let_slip),
            "losses_saved": _listed(self.losses_saved),
            "accuracy_over_time": [asdict(each) for each in self.accuracy_over_time],
            "practise": _listed(self.practise),
        }


def _listed(parts: Iterable[Slip | Opening | Turnabout | Advice]) -> list[dict[str, object]]:
    return [each.to_json() for each in parts]
