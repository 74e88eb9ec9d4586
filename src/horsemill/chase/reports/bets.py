"""Bets on a game: their fair payouts, and what each returns at the payout that it is given."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Literal

from horsemill.chase.model.arguments import wrong_type
from horsemill.chase.model.board import quote
from horsemill.chase.reports.fields import Report
from horsemill.errors import InputError, LimitError, ParseError

MAX_PAYOUT = 1e9
EVERY_BET = "all"
_CAPPED = "capped-"
_BETS = ("white", "black", "white-outright", "black-outright", "undecided")
BET_NAMES = (*_BETS, *(_CAPPED + name for name in _BETS))

Payouts = Mapping[str, float]
"""By the name of a bet, with `all` for the rest."""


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
    """The share of the stake that the house keeps on average."""
    name: str
    payout: float
    expected_return: float
    """What comes back on average, the stake included: 1 - house_edge."""
    volatility: float
    """The standard deviation of what comes back."""


def parse_payout(text: str) -> float:
    """Read `0.95`, `3:2`, `3/2` or `3 to 2` as the winnings on a stake of 1."""
    winnings, mark, stake = text.lower().replace("to", ":").replace("/", ":").partition(":")
    try:
        return check_payout(float(winnings) / max(float(stake if mark else 1), 0.0))
    except LimitError:
        raise
    except (ValueError, ZeroDivisionError):
        raise ParseError(f"payout {quote(text)}: expected a number or odds, such as 0.95 or 3:2") from None


def parse_payouts(texts: Iterable[str]) -> Payouts:
    """Read `0.95` for every bet and `black=3:2` for one."""
    payouts = {}
    for text in texts:
        bet, _, payout = text.rpartition("=")
        if (name := bet.strip().lower() or EVERY_BET) in payouts:
            raise InputError(
                f"two payouts for {quote(name) if bet else 'every bet'}; name a bet as in black=3:2"
            )
        payouts[name] = parse_payout(payout)
    return check_payouts(payouts)


def check_payout(payout: object) -> float:
    if isinstance(payout, bool) or not isinstance(payout, Real):
        raise wrong_type(payout, "payout", "a number")
    if payout <= 0 or not payout <= MAX_PAYOUT:
        raise LimitError(f"payout {payout}: it must be above 0 and at most {MAX_PAYOUT:,.0f}")
    return float(payout)


def check_payouts(payout: float | Payouts, *, capped: bool = True) -> Payouts:
    named = {EVERY_BET: 1.0, **payout} if isinstance(payout, Mapping) else {EVERY_BET: payout}
    for name in named:
        if name not in (EVERY_BET, *BET_NAMES):
            raise InputError(
                f"no bet is called {quote(str(name))}: expected {', '.join(_BETS)}, "
                f"or one of them after {_CAPPED}"
            )
        if name.startswith(_CAPPED) and not capped:
            raise InputError(f"the bet {name} needs a cap")
    return {name: check_payout(value) for name, value in named.items()}


def list_bets(
    white: float, black: float, undecided: float, payouts: Payouts, bound: float, *, capped: bool = False
) -> tuple[Bet, ...]:
    """Every bet on three chances, each known to within `bound`."""

    def bet(
        on: Literal["white", "black", "undecided"],
        if_undecided: Literal["returned", "lost"] | None,
        win: float,
        lose: float,
    ) -> Bet:
        plain, prefix = on + "-outright" * (if_undecided == "lost"), _CAPPED * capped
        # A bet without a payout of its own takes that of the nearest wider name.
        payout = next(
            payouts[key] for key in (prefix + plain, plain, prefix + on, on, EVERY_BET) if key in payouts
        )
        edge, fair = lose - payout * win, lose / win if win > bound else None
        returned = undecided if if_undecided == "returned" else 0.0
        variance = win * (payout + edge) ** 2 + lose * (1 - edge) ** 2 + returned * edge**2
        return Bet(
            on, if_undecided, win, lose, fair, edge, prefix + plain, payout, 1 - edge, math.sqrt(variance)
        )

    if undecided <= bound:
        return bet("white", None, white, black), bet("black", None, black, white)
    return (
        bet("white", "returned", white, black),
        bet("black", "returned", black, white),
        bet("white", "lost", white, black + undecided),
        bet("black", "lost", black, white + undecided),
        bet("undecided", None, undecided, white + black),
    )
