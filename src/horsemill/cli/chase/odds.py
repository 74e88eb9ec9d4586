"""`horsemill chase odds`: who wins, and how soon."""

import click

from horsemill.chase.odds import DRAW_MARGIN, Odds
from horsemill.chase.reports.digits import supported, upper_bound
from horsemill.chase.reports.fields import fraction_text
from horsemill.chase.reports.odds_report import PASS, OddsReport, report_odds
from horsemill.chase.reports.wording import headline, table
from horsemill.cli.chase.options import Setup, game_options
from horsemill.cli.options import examples, json_option
from horsemill.cli.output import print_json


@click.command(
    "odds",
    epilog=examples(
        "horsemill chase odds --white king@a1 --black knight@h8",
        "horsemill chase odds --white R2 --black knight --board 4x4 --holes b2 --exact",
    ),
)
@game_options
@click.option("--exact", is_flag=True, help="Give fractions too (small boards).")
@json_option
def command(setup: Setup, exact: bool, as_json: bool) -> None:
    """The chance that each side wins, and the expected length.

    Two pieces move in turn, White first, and the first to land on the other wins. An open start is drawn
    at random. The text shows only the digits that the proven error bound supports.
    """
    report = report_odds(setup.solve(exact=exact), setup.white, setup.black)
    if as_json:
        print_json(report.to_json())
        return
    odds = report.odds
    trust = f" The chances are proven to within {upper_bound(odds.error_bound)}." if odds.error_bound else ""
    title = headline(report.game, report.white_start, report.black_start)
    click.echo("\n".join([title, "", _numbers(odds, exact), "", _verdict(odds) + trust, *_moves(report)]))


def _verdict(odds: Odds) -> str:
    """Claims no more than the error bound proves."""
    lead, doubt = abs(float(odds.white - odds.black)), 2 * odds.error_bound
    if not doubt and odds.never == 1:
        return "A draw: the game never ends."
    if odds.verdict == "draw" and lead + doubt < DRAW_MARGIN:
        return "A draw: the two chances differ by less than 1e-6."
    if odds.verdict == "draw" or lead <= doubt:
        return "The two chances are too close to tell apart."
    is_sure = not doubt and 1 in (odds.white, odds.black)
    return f"{odds.verdict.title()} is {'sure' if is_sure else 'likelier'} to win."


def _numbers(odds: Odds, exact: bool) -> str:
    values = [
        ("White wins", odds.white, odds.error_bound),
        ("Black wins", odds.black, odds.error_bound),
        ("Never ends", odds.never, odds.error_bound),
        ("Expected plies", odds.expected_plies, odds.plies_error_bound),
    ]
    rows = [
        (name, supported(value, bound), fraction_text(value) if exact else None)
        for name, value, bound in values
    ]
    return table(
        [(name, text, f"exactly {fraction}" if fraction else "") for name, text, fraction in rows], left=3
    )


def _moves(report: OddsReport) -> list[str]:
    def spell(origin: str | None, target: str) -> str:
        return "a pass" if target == PASS else f"{origin}-{target}"

    lines = (
        [f"White's best move is {spell(report.white_start, report.best_move)}."] if report.best_move else []
    )
    return lines + [
        f"After {spell(report.white_start, move)}, Black's best move is {spell(report.black_start, reply)}."
        for move, reply in report.best_replies
    ]
