"""Whose games they are, and how they ended."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from unicodedata import normalize

from horsemill.errors import InputError
from horsemill.morris.rules.game import UNFINISHED, Game
from horsemill.morris.rules.outcome import Value
from horsemill.morris.rules.position import Side
from horsemill.morris.rules.wording import listed, quote

SIDES: tuple[Side, ...] = ("white", "black")
_NAMES_OFFERED = 6


@dataclass(frozen=True, slots=True)
class Score:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    unfinished: int = 0

    @classmethod
    def of(cls, results: Iterable[Value | None]) -> "Score":
        counts = Counter(results)
        return cls(counts["win"], counts["draw"], counts["loss"], counts[None])

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses + self.unfinished

    @property
    def share(self) -> float | None:
        """Of the points in the finished games, with half a point for a draw."""
        finished = self.games - self.unfinished
        return (self.wins + self.draws / 2) / finished if finished else None

    def to_json(self) -> dict[str, object]:
        return {"games": self.games, **asdict(self), "share": self.share}

    def __str__(self) -> str:
        finished = f"+{self.wins} ={self.draws} -{self.losses}" * (self.games > self.unfinished)
        return (
            ", ".join(filter(None, [finished, f"{self.unfinished} unfinished" * bool(self.unfinished)]))
            or "-"
        )


def result_for(game: Game, side: Side) -> Value | None:
    """None if the game is unfinished."""
    result = game.result()
    if result.score == UNFINISHED:
        return None
    return "draw" if result.winner is None else "win" if result.winner == side else "loss"


def sides_of(games: Sequence[Game], player: str | None) -> list[tuple[Side, ...]]:
    """The sides that the player had in each game, or both if no player is named."""
    if player is None:
        return [SIDES] * len(games)
    wanted = _folded(player)
    sides = [tuple(side for side in SIDES if _folded(_name(game, side)) == wanted) for game in games]
    if games and not any(sides):
        names = Counter(_name(game, side) for game in games for side in SIDES)
        known = [quote(name) for name, _ in names.most_common(_NAMES_OFFERED) if name != "?"]
        others = f"the most frequent names are {listed(known, 'and')}" if known else "they name no players"
        raise InputError(f"{quote(player)} played none of the games: {others}")
    return sides


def _name(game: Game, side: Side) -> str:
    return game.tags.get(side.capitalize()) or "?"


def _folded(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())
