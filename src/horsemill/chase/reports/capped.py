"""The game called off after so many plies. A best side keeps the moves that are best without a cap."""

from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from horsemill.chase.model.game import Start
from horsemill.chase.odds import Number
from horsemill.chase.reports.bets import Bet, Payouts, list_bets
from horsemill.chase.reports.fields import ROUNDING, Report, fraction_text
from horsemill.chase.solution import Solution
from horsemill.errors import LimitError
from horsemill.machine import Progress

if TYPE_CHECKING:
    from horsemill.chase.reports.endings import Endings

MAX_EXACT_CAP = 2_000
_CHANCES = ("white", "black", "undecided")


@dataclass(frozen=True)
class Capped(Report):
    """Floats, or fractions from an exact solve."""

    plies: int
    white: Number
    black: Number
    undecided: Number
    bets: tuple[Bet, ...]
    error_bound: float

    def to_json(self) -> dict[str, Any]:
        fields = super().to_json() | {name: float(getattr(self, name)) for name in _CHANCES}
        fields["error_bound"] = max(self.error_bound, ROUNDING)
        if not isinstance(self.white, float):
            fields["exact"] = {name: fraction_text(getattr(self, name)) for name in _CHANCES}
        return fields


def check_exact_cap(cap: int) -> None:
    if cap > MAX_EXACT_CAP:
        raise LimitError(f"cap {cap}: in fractions, the limit is {MAX_EXACT_CAP:,} plies")


def cap_game(endings: "Endings", cap: int, payouts: Payouts) -> Capped:
    white, black = endings.wins(cap)
    return _capped(cap, white, black, max(0.0, 1 - white - black), payouts, endings.error_bound(cap))


def cap_exactly(
    solution: Solution, white: Start, black: Start, cap: int, payouts: Payouts, progress: Progress | None
) -> Capped:
    check_exact_cap(cap)
    for ply, won in enumerate(islice(solution.exact_endings(white, black), cap), start=1):  # noqa: B007
        if progress:
            progress("Following the game", ply / cap)
    return _capped(cap, *won, 1 - sum(won), payouts, 0.0)


def _capped(
    cap: int, white: Number, black: Number, undecided: Number, payouts: Payouts, bound: float
) -> Capped:
    bets = list_bets(float(white), float(black), float(undecided), payouts, bound, capped=True)
    return Capped(cap, white, black, undecided, bets, bound)
