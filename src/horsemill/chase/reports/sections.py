"""The sheet as titled tables of text, which the terminal and the HTML page both show."""

import math
from dataclasses import dataclass

from horsemill.chase.odds import Odds
from horsemill.chase.reports.bets import Bet
from horsemill.chase.reports.design_sheet import Sheet, stepping_error
from horsemill.chase.reports.digits import percent, supported
from horsemill.chase.reports.length import Length
from horsemill.chase.reports.wording import counted

_BET_HEADER = ("Bet", "Wins", "Loses", "Fair payout", "House edge")
_STAKES = {"returned": ", stake back if undecided", "lost": ", stake lost if undecided", None: ""}
_MEAN_PRECISION = 1e-7  # Means by winner carry no proof, so they get seven digits at most.


@dataclass(frozen=True)
class Section:
    title: str
    rows: list[tuple[str, ...]]
    header: tuple[str, ...] = ()
    note: str = ""
    length: Length | None = None
    """The distribution to plot under the table."""


def sheet_sections(sheet: Sheet) -> list[Section]:
    odds, payout = sheet.odds, sheet.payout
    sections = [
        Section("Odds", chance_rows(odds)),
        _length_section(sheet.length, odds),
        _bet_section("Bets", sheet.bets, payout, odds.error_bound),
    ]
    if capped := sheet.capped:
        cap, bound = counted(capped.plies, "ply", "plies"), stepping_error(sheet.game, capped.plies)
        chances = {"White wins": capped.white, "Black wins": capped.black, "Undecided": capped.undecided}
        sections += [
            Section(f"Capped at {cap}", [(name, percent(chance, bound)) for name, chance in chances.items()]),
            _bet_section("Bets under the cap", capped.bets, payout, bound),
        ]
    return sections


def chance_rows(odds: Odds) -> list[tuple[str, ...]]:
    chances = {"White wins": odds.white, "Black wins": odds.black, "Never ends": odds.never}
    return [(name, percent(chance, odds.error_bound)) for name, chance in chances.items()]


def _length_section(length: Length | None, odds: Odds) -> Section:
    if length is None:
        return Section("Length in plies", [], note="The game never ends.")

    def mean(value: float | None, chance: float) -> str:
        if value is None:
            return "-"
        # A mean among some of the games is a quotient, which is as uncertain as its divisor is small.
        error = (odds.plies_error_bound + value * odds.error_bound) / max(chance, 1e-300)
        return supported(value, max(error, value * _MEAN_PRECISION), most=1)

    def percentile(name: str) -> str:
        ply = getattr(length, name)
        return f"about {float(f'{ply:.2g}'):.9g}" if name in length.estimated else str(ply)

    rows: list[tuple[str, ...]] = [
        ("Mean", mean(length.mean, float(odds.white + odds.black))),
        ("Median", percentile("median")),
        ("90th percentile", percentile("percentile_90")),
        ("99th percentile", percentile("percentile_99")),
        ("Mean if White wins", mean(length.mean_if_white_wins, float(odds.white))),
        ("Mean if Black wins", mean(length.mean_if_black_wins, float(odds.black))),
    ]
    title = "Length in plies" + ", of the games that end" * (odds.expected_plies == math.inf)
    note = '"About" marks an estimate past the plies that were followed one by one.' * bool(length.estimated)
    return Section(title, rows, note=note, length=length)


def _bet_section(title: str, bets: tuple[Bet, ...], payout: float, bound: float) -> Section:
    rows: list[tuple[str, ...]] = [
        (
            bet.on.title() + _STAKES[bet.if_undecided],
            percent(bet.win, bound),
            percent(bet.lose, bound),
            _fair_payout(bet, bound),
            percent(bet.house_edge, (1 + payout) * bound),
        )
        for bet in bets
    ]
    return Section(f"{title}, paying {payout:g} to 1", rows, _BET_HEADER)


def _fair_payout(bet: Bet, bound: float) -> str:
    if bet.fair_payout is None:
        return "none"
    error = (1 + bet.fair_payout) * bound / (bet.win - bound) if bet.win > bound else math.inf
    return f"{supported(bet.fair_payout, error, most=3)} to 1"
