"""Results as JSON objects: the fields of each dataclass, under the same names."""

import dataclasses
import math
from typing import Any

from horsemill.chase.model.board import Board
from horsemill.chase.model.game import SIDES, Game
from horsemill.chase.odds import Number, Odds
from horsemill.chase.reports.starts import StartName, listed

_ODDS_KEYS = ("white", "black", "never", "expected_plies")
ROUNDING = 2.0**-53


class Report:
    """The base of the reports' dataclasses."""

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints. An unbounded number is None."""
        fields = dataclasses.fields(self)  # type: ignore[arg-type]
        return {field.name: _plain(getattr(self, field.name)) for field in fields}


@dataclasses.dataclass(frozen=True)
class GameReport(Report):
    """A report that says which game it is about, and from which starts."""

    game: Game
    white_start: StartName
    black_start: StartName

    @property
    def started(self) -> Game:
        """The game with these starts as its own."""
        black = listed(self.black_start) if "black" in self.game.sides else None
        return self.game.with_starts(listed(self.white_start), black)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"game": _game_fields(self.started)}


def odds_fields(odds: Odds) -> dict[str, Any]:
    fields = {key: _plain(float(getattr(odds, key))) for key in _ODDS_KEYS}
    plies = fields["expected_plies"]
    # Fractions have no error, but the doubles made from them do.
    fields["error_bound"] = max(odds.error_bound, ROUNDING)
    fields["plies_error_bound"] = plies and _plain(max(odds.plies_error_bound, plies * ROUNDING))
    fields["verdict"] = odds.verdict
    if not isinstance(odds.white, float):
        fields["exact"] = {key: fraction_text(getattr(odds, key)) for key in _ODDS_KEYS}
    return fields


def fraction_text(value: Number) -> str | None:
    """Such as `363/74`; None for an unbounded value."""
    # str() refuses an int of more than 4300 digits, and Decimal does not.
    from decimal import Decimal

    if value == math.inf:
        return None
    numerator, denominator = value.as_integer_ratio()
    return f"{Decimal(numerator)}" + (f"/{Decimal(denominator)}" if denominator != 1 else "")


def _game_fields(game: Game) -> dict[str, Any]:
    """A side with a die or several pieces has no one name. `toml` says everything."""
    board, teams = game.board, dict(zip(SIDES, game.teams, strict=False))
    names = {
        side: team.pieces[0].name for side, team in teams.items() if len(team.pieces) == 1 and not team.die
    }
    return {
        **{side: names.get(side) for side in SIDES},
        "board": str(board),
        "torus": isinstance(board, Board) and board.torus,
        "holes": list(board.holes),
        **{f"{side}_policy": teams[side].policy if side in teams else None for side in SIDES},
        "toml": game.toml(),
    }


def _plain(value: object) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Report):
        return value.to_json()
    if isinstance(value, Odds):
        return odds_fields(value)
    return _game_fields(value) if isinstance(value, Game) else value
