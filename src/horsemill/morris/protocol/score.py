"""The results of a match, seen from the opponent: each game, their sum, and the Elo difference."""

import math
from dataclasses import dataclass

from horsemill.morris.analysis.review.judgement import ReviewedMove
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.outcome import Value

_LOG_LIKELIHOOD_95 = 1.9207  # Half the 95% point of chi-squared with one degree of freedom.
_EDGE = 1e-9


@dataclass(frozen=True, slots=True)
class MatchGame:
    """`moves` are those that the opponent chose. `traceback` is that of an agent's fault."""

    number: int
    game: Game
    side: str
    outcome: Value
    reason: str
    forfeited: bool
    moves: tuple[ReviewedMove, ...]
    traceback: str | None = None

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        return tuple(each for each in self.moves if each.is_mistake)

    @property
    def proven(self) -> bool:
        return all(each.proven for each in self.moves)

    def to_json(self) -> dict[str, object]:
        return {
            "number": self.number,
            "side": self.side,
            "outcome": self.outcome,
            "reason": self.reason,
            "forfeited": self.forfeited,
            "traceback": self.traceback,
            "plies": len(self.game.moves),
            "mistakes": [each.to_json() for each in self.mistakes],
        }


@dataclass(frozen=True, slots=True)
class Elo:
    """A difference in rating and its 95% interval. With all games won or all lost, one side is infinite."""

    difference: float
    low: float
    high: float

    @classmethod
    def of(cls, wins: int, draws: int, losses: int) -> "Elo":
        """The interval is by likelihood ratio, which also holds when every game had the same result."""
        from scipy.optimize import brentq, minimize_scalar

        counts = {1.0: wins, 0.5: draws, 0.0: losses}
        score = (wins + draws / 2) / (wins + draws + losses)

        def excess(mean: float) -> float:
            """How far the likeliest chances with this mean fall short of those seen, past the bound."""
            best = minimize_scalar(
                lambda tilt: -sum(n * math.log1p(tilt * (points - mean)) for points, n in counts.items()),
                bounds=((_EDGE - 1) / (1 - mean), (1 - _EDGE) / mean),
                method="bounded",
            )
            return float(-best.fun - _LOG_LIKELIHOOD_95)

        inside = min(max(score, _EDGE), 1 - _EDGE)
        low = brentq(excess, _EDGE, inside) if score > 0 else 0.0
        high = brentq(excess, inside, 1 - _EDGE) if score < 1 else 1.0
        return cls(*map(_rating, (score, low, high)))

    def __str__(self) -> str:
        if math.isinf(self.difference):
            bound = (
                f"at least {round(self.low):+}" if self.difference > 0 else f"at most {round(self.high):+}"
            )
            return f"{bound}, by the 95% interval"
        return f"{round(self.difference):+} (95% interval {round(self.low):+} to {round(self.high):+})"

    def to_json(self) -> dict[str, float | None]:
        parts = {"elo": self.difference, "elo_low": self.low, "elo_high": self.high}
        return {name: None if math.isinf(value) else round(value, 1) for name, value in parts.items()}


def _rating(score: float) -> float:
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else math.copysign(math.inf, score - 0.5)


@dataclass(frozen=True, slots=True)
class MatchReport:
    """The totals of at least one game."""

    games: tuple[MatchGame, ...]

    @property
    def wins(self) -> int:
        return sum(each.outcome == "win" for each in self.games)

    @property
    def draws(self) -> int:
        return sum(each.outcome == "draw" for each in self.games)

    @property
    def losses(self) -> int:
        return sum(each.outcome == "loss" for each in self.games)

    @property
    def forfeits(self) -> int:
        return sum(each.forfeited for each in self.games)

    @property
    def mistakes(self) -> int:
        return sum(len(each.mistakes) for each in self.games)

    @property
    def proven(self) -> bool:
        return all(each.proven for each in self.games)

    @property
    def moves(self) -> int:
        return sum(len(each.moves) for each in self.games)

    @property
    def kept_value(self) -> float | None:
        """The share of the moves that were no mistake."""
        return 1 - self.mistakes / self.moves if self.moves else None

    @property
    def elo(self) -> Elo:
        return Elo.of(self.wins, self.draws, self.losses)

    def to_json(self) -> dict[str, object]:
        totals = ("wins", "draws", "losses", "mistakes", "forfeits", "proven", "moves", "kept_value")
        return {
            **{name: getattr(self, name) for name in totals},
            **self.elo.to_json(),
            "games": [each.to_json() for each in self.games],
        }
