"""Draws by repetition and by count, and a game as it stands under them."""

from __future__ import annotations

from dataclasses import dataclass, field
from numbers import Integral

from horsemill.errors import InputError
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import FEWEST_STONES

REPETITIONS = 3
QUIET_PLIES = 100


@dataclass(frozen=True, slots=True)
class DrawRules:
    """A game is drawn when a position stands for the `repetitions`th time, or after `quiet_plies` plies
    without a placement or capture: after `ending_quiet_plies` once a side is down to three stones, if that
    is sooner. None turns a rule off."""

    repetitions: int | None = REPETITIONS
    quiet_plies: int | None = QUIET_PLIES
    ending_quiet_plies: int | None = None

    def __post_init__(self) -> None:
        for name, least in (("repetitions", 2), ("quiet_plies", 1), ("ending_quiet_plies", 1)):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, Integral) and int(value) >= least):
                raise InputError(f"{name} must be at least {least}, or None for no such draw, not {value!r}")

    def limit(self, position: Position) -> int | None:
        """The count of quiet plies that draws in this position."""
        if self.ending_quiet_plies is None or position.fewest_stones() > FEWEST_STONES:
            return self.quiet_plies
        return min(self.ending_quiet_plies, self.quiet_plies or self.ending_quiet_plies)


NO_DRAWS = DrawRules(None, None)


@dataclass(frozen=True, slots=True)
class Standing:
    """All that the rest of a game depends on.

    `earlier` are the positions before this one since the last placement or capture, oldest first. There are
    fewer of them than `quiet_plies` if the game began with a count, as from a FEN.
    """

    position: Position
    draws: DrawRules = field(default_factory=DrawRules)
    quiet_plies: int = 0
    earlier: tuple[Position, ...] = ()

    def play(self, move: Move | str) -> Standing:
        """The game after a move, which is checked. As in `Game`, the players may play on past a draw."""
        move = self.position.check(move) if isinstance(move, str) else move
        after = self.position.play(move)
        if move.quiet:
            return Standing(after, self.draws, self.quiet_plies + 1, (*self.earlier, self.position))
        return Standing(after, self.draws)

    def occurrences(self) -> int:
        """How often the position has stood on the board, now included."""
        return 1 + self.earlier[-2::-2].count(self.position)

    def plies_left(self) -> int | None:
        """How many more plies may be played, if the last of them must place, take or end the game."""
        limit = self.draws.limit(self.position)
        return None if limit is None else max(0, limit - self.quiet_plies)

    def repeated(self) -> bool:
        return self.draws.repetitions is not None and self.occurrences() >= self.draws.repetitions

    def draw(self) -> str | None:
        """Why a draw rule ends the game here, if one does. An end on the board comes first."""
        if self.repeated():
            reason = f"the same position occurred {self.occurrences()} times"
        elif self.plies_left() == 0:
            reason = f"{self.quiet_plies} plies without a placement or capture"
        else:
            return None
        return None if self.position.is_over() else reason

    def is_over(self) -> bool:
        return self.position.is_over() or self.draw() is not None
