"""What a designer wants of a start: even chances or some house edge, and perhaps a median length."""

from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeVar

from horsemill.chase.model.arguments import wrong_type
from horsemill.chase.model.board import quote
from horsemill.chase.model.game import SIDES, Side
from horsemill.chase.reports.bets import check_payout
from horsemill.chase.reports.length import MAX_PLIES, check_plies
from horsemill.errors import InputError, ParseError

if TYPE_CHECKING:
    from horsemill.chase.numerics.arrays import Floats

_Chance = TypeVar("_Chance", float, "Floats")
_LENGTH_WEIGHT = 0.1  # A median that is 10% out weighs as much as one point of edge.
_LONGEST_CONSIDERED = 10


@dataclass(frozen=True)
class Aim:
    """By default, even chances. The bet gets its stake back if the game never ends."""

    edge: float | None = None
    """The house edge wanted, such as 0.02, of a bet on `bet` that pays `payout` to 1."""
    median: int | None = None
    bet: Side = "white"
    payout: float = 1.0

    def __post_init__(self) -> None:
        vars(self).update(median=check_plies(self.median, "median"), payout=check_payout(self.payout))
        if not isinstance(self.bet, str) or self.bet not in SIDES:
            raise wrong_type(self.bet, "bet", "white or black")
        if self.edge is None:
            return
        if isinstance(self.edge, bool) or not isinstance(self.edge, float | Real):
            raise wrong_type(self.edge, "edge", "a share, such as 0.02")
        if not -self.payout <= self.edge <= 1:
            raise InputError(
                f"edge {self.edge}: a bet that pays {self.payout:g} to 1 has one from {-self.payout:g} to 1; "
                "write two percent as 0.02 or 2%"
            )
        vars(self).update(edge=float(self.edge))

    @property
    def longest_median(self) -> int:
        """Starts with a longer one are left out."""
        return min(_LONGEST_CONSIDERED * (self.median or 0), MAX_PLIES)

    def house_edge(self, white: _Chance, black: _Chance) -> _Chance:
        win, lose = (white, black) if self.bet == "white" else (black, white)
        return lose - self.payout * win

    def odds_miss(self, white: _Chance, black: _Chance) -> _Chance:
        if self.edge is None:
            return abs(white - black) / (white + black)
        return abs(self.house_edge(white, black) - self.edge)

    def length_miss(self, median: Any) -> Any:
        """Of a median, or of an array of them."""
        return _LENGTH_WEIGHT * abs(median / self.median - 1)


def parse_edge(text: str) -> float:
    """Read `0.02` or `2%`."""
    number = text.strip().removesuffix("%")
    try:
        return float(number) / (1 if number == text.strip() else 100)
    except ValueError:
        raise ParseError(f"edge {quote(text)}: expected a share, such as 0.02 or 2%") from None
