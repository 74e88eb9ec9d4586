"""Bets on a game: their fair payouts, and the house edge at a given payout."""

from dataclasses import dataclass
from typing import Literal

from horsemill.chase.model.board import quote
from horsemill.chase.reports.fields import Report
from horsemill.errors import LimitError, ParseError

MAX_PAYOUT = 1e9


@dataclass(frozen=True)
class Bet(Report):
    """A stake of 1. A payout of x to 1 returns the stake and x more."""

    on: Literal["white", "black", "undecided"]
    if_undecided: Literal["returned", "lost"] | None
    """What becomes of a stake on a side if nobody wins; None where that cannot happen or is the bet."""
    win: float
    lose: float
    fair_payout: float | None
    """The payout at which neither party gains; None if the chance to win is 0, or lost in the error."""
    house_edge: float
    """The share of the stake that the house keeps on average, at the sheet's payout."""


def parse_payout(text: str) -> float:
    """Read `0.95`, `3:2`, `3/2` or `3 to 2` as the winnings on a stake of 1."""
    winnings, mark, stake = text.lower().replace("to", ":").replace("/", ":").partition(":")
    try:
        return check_payout(float(winnings) / max(float(stake if mark else 1), 0.0))
    except LimitError:
        raise
    except (ValueError, ZeroDivisionError):
        raise ParseError(f"payout {quote(text)}: expected a number or odds, such as 0.95 or 3:2") from None


def check_payout(payout: float) -> float:
    if not 0 < payout <= MAX_PAYOUT:
        raise LimitError(f"payout {payout:g}: it must be above 0 and at most {MAX_PAYOUT:,.0f}")
    return float(payout)


def list_bets(white: float, black: float, undecided: float, payout: float, bound: float) -> tuple[Bet, ...]:
    """Every bet on three chances, each known to within `bound`."""

    def bet(
        on: Literal["white", "black", "undecided"],
        if_undecided: Literal["returned", "lost"] | None,
        win: float,
        lose: float,
    ) -> Bet:
        return Bet(on, if_undecided, win, lose, lose / win if win > bound else None, lose - payout * win)

    if undecided <= bound:
        return bet("white", None, white, black), bet("black", None, black, white)
    return (
        bet("white", "returned", white, black),
        bet("black", "returned", black, white),
        bet("white", "lost", white, black + undecided),
        bet("black", "lost", black, white + undecided),
        bet("undecided", None, undecided, white + black),
    )
