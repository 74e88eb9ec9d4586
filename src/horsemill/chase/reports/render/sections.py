"""The sheet as titled tables of text, which the terminal and the HTML page both show."""

import math
from dataclasses import dataclass

from horsemill.chase.odds import Number, Odds
from horsemill.chase.reports.bets import Bet
from horsemill.chase.reports.capped import Capped
from horsemill.chase.reports.design_sheet import GAME_FILE, SheetValues
from horsemill.chase.reports.length import Length
from horsemill.chase.reports.render.digits import percent, supported
from horsemill.chase.reports.render.rulebook import rulebook
from horsemill.chase.reports.render.wording import counted
from horsemill.chase.reports.verdict import word_near_ties

_BET_HEADER = ("Bet", "Wins", "Loses", "Fair payout", "Pays", "Return", "House edge", "Volatility")
_STAKES = {"returned": ", stake back if undecided", "lost": ", stake lost if undecided", None: ""}
_BET_NOTE = "Return, house edge and volatility (the standard deviation) are for a stake of 1."
BEST_UNDER_CAP = "A best side keeps the moves that are best without a cap."
_MEAN_PRECISION = 1e-7  # Means by winner carry no proof, so they get seven digits at most.


@dataclass(frozen=True)
class Section:
    title: str
    rows: list[tuple[str, ...]]
    header: tuple[str, ...] = ()
    note: str = ""
    length: Length | None = None
    """The distribution to plot under the table."""
    is_prose: bool = False
    """Whether each row is a title and a paragraph."""
    listing: str = ""
    """Text to be copied as it stands."""


def sheet_sections(sheet: SheetValues) -> list[Section]:
    odds, game = sheet.odds, sheet.started
    sections = [
        Section("The game", rulebook(game), is_prose=True),
        Section("Odds", chance_rows(odds), note=sheet.summary),
        _length_section(sheet),
        _bet_section("Bets", sheet.bets, odds.error_bound, _BET_NOTE),
    ]
    if capped := sheet.capped:
        rows: list[tuple[str, ...]] = [
            (name, percent(chance, capped.error_bound)) for name, chance in capped_chances(capped)
        ]
        has_best = any(team.policy == "best" for team in game.teams)
        sections += [
            Section(capped_title(capped), rows, note=BEST_UNDER_CAP * has_best),
            _bet_section("Bets under the cap", capped.bets, capped.error_bound),
        ]
    if not game.is_pair:
        sections.append(Section(f"The file {GAME_FILE}", [], listing=game.toml().rstrip()))
    return [*sections, Section("To make this sheet again", [], listing=sheet.command)]


def capped_title(capped: Capped) -> str:
    return f"Capped at {counted(capped.plies, 'ply', 'plies')}"


def capped_chances(capped: Capped) -> list[tuple[str, Number]]:
    return [("White wins", capped.white), ("Black wins", capped.black), ("Undecided", capped.undecided)]


def chance_rows(odds: Odds) -> list[tuple[str, ...]]:
    chances = {"White wins": odds.white, "Black wins": odds.black, "Never ends": odds.never}
    return [(name, percent(chance, odds.error_bound)) for name, chance in chances.items()]


def _length_section(sheet: SheetValues) -> Section:
    length, odds = sheet.length, sheet.odds
    doubts = [f"{word_near_ties(sheet.game).capitalize()}."] * sheet.near_ties
    if length is None:
        return Section("Length in plies", [], note="\n".join([sheet.no_length or "", *doubts]))

    def mean(value: float | None, chance: float) -> str:
        if value is None:
            return "-"
        # A mean among some of the games is a quotient, which is as uncertain as its divisor is small.
        error = (odds.plies_error_bound + value * odds.error_bound) / max(chance, 1e-300)
        return supported(value, max(error, value * _MEAN_PRECISION), most=1)

    def percentile(name: str) -> str:
        ply = getattr(length, name)
        return f"about {float(f'{ply:.3g}'):.9g}" if name in length.estimated else str(ply)

    rows: list[tuple[str, ...]] = [
        ("Mean", mean(length.mean, float(odds.white + odds.black))),
        ("Median", percentile("median")),
        ("90th percentile", percentile("percentile_90")),
        ("99th percentile", percentile("percentile_99")),
        ("Mean if White wins", mean(length.mean_if_white_wins, float(odds.white))),
        ("Mean if Black wins", mean(length.mean_if_black_wins, float(odds.black))),
    ]
    title = "Length in plies" + ", of the games that end" * (odds.expected_plies == math.inf)
    notes = ['"About" marks a percentile that is proven within 1%, and not exact.'] * bool(length.estimated)
    return Section(title, rows, note="\n".join(notes + doubts), length=length)


def _bet_section(title: str, bets: tuple[Bet, ...], bound: float, note: str = "") -> Section:
    rows: list[tuple[str, ...]] = [
        (
            bet.on.title() + _STAKES[bet.if_undecided],
            percent(bet.win, bound),
            percent(bet.lose, bound),
            _fair_payout(bet, bound),
            f"{bet.payout:g} to 1",
            percent(bet.expected_return, (1 + bet.payout) * bound),
            percent(bet.house_edge, (1 + bet.payout) * bound),
            _volatility(bet, bound),
        )
        for bet in bets
    ]
    return Section(title, rows, _BET_HEADER, note)


def _volatility(bet: Bet, bound: float) -> str:
    # A root moves by no more than the root of the variance's error, and by far less unless it is near 0.
    variance_error = 8 * (1 + bet.payout) ** 2 * bound
    error = min(math.sqrt(variance_error), variance_error / max(bet.volatility, 1e-300))
    return supported(bet.volatility, error, most=3)


def _fair_payout(bet: Bet, bound: float) -> str:
    if bet.fair_payout is None:
        return "none"
    error = (1 + bet.fair_payout) * bound / (bet.win - bound) if bet.win > bound else math.inf
    return f"{supported(bet.fair_payout, error, most=3)} to 1"
