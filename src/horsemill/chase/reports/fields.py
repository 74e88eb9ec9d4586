"""Results as JSON objects: the fields of each dataclass, under the same names."""

import dataclasses
import math
from typing import Any

from horsemill.chase.model.game import Game
from horsemill.chase.odds import Number, Odds

_ODDS_KEYS = ("white", "black", "never", "expected_plies")
_ROUNDING = 2.0**-53


class Report:
    """The base of the reports' dataclasses."""

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints. An unbounded number is None."""
        fields = dataclasses.fields(self)  # type: ignore[arg-type]
        return {field.name: _plain(getattr(self, field.name)) for field in fields}


def odds_fields(odds: Odds) -> dict[str, Any]:
    fields = {key: _plain(float(getattr(odds, key))) for key in _ODDS_KEYS}
    plies = fields["expected_plies"]
    # Fractions have no error, but the doubles made from them do.
    fields["error_bound"] = max(odds.error_bound, _ROUNDING)
    fields["plies_error_bound"] = plies and _plain(max(odds.plies_error_bound, plies * _ROUNDING))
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
    return {
        "white": game.white.name,
        "black": game.black.name,
        "board": str(game.board),
        "torus": game.board.torus,
        "holes": list(game.board.holes),
        "white_policy": game.white_policy,
        "black_policy": game.black_policy,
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
