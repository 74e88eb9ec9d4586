"""`horsemill chase odds`: who wins, and how soon."""

import click

from horsemill.chase.reports.capped import check_exact_cap
from horsemill.chase.reports.length import check_memory, check_plies
from horsemill.chase.reports.odds_report import report_odds
from horsemill.chase.reports.render.text import odds_text
from horsemill.cli.chase.options import Setup, cap_option, game_options
from horsemill.cli.options import examples, json_option
from horsemill.cli.output import print_json, progress_bar


@click.command(
    "odds",
    epilog=examples(
        "horsemill chase odds --white king@a1 --black knight@h8",
        "horsemill chase odds --white R2 --black knight --board 4x4 --holes b2 --exact --cap 10",
        "horsemill chase odds --game fox-and-hounds.toml",
    ),
)
@game_options
@click.option("--exact", is_flag=True, help="Give fractions too (small boards).")
@cap_option
@json_option
def command(setup: Setup, exact: bool, cap: int | None, as_json: bool) -> None:
    """The chance that each side wins, and the expected length.

    Two pieces move in turn, White first, and the first to land on the other wins; a game file can say much
    more. An open start is drawn at random. The text shows only the digits that the error bound supports.
    """
    if check_plies(cap, "cap") and not exact:
        check_memory(setup.game, by_winner=False)
    elif cap:
        check_exact_cap(cap)
    solution = setup.solve(exact=exact)
    with progress_bar() as progress:
        report = report_odds(solution, cap=cap, progress=progress)
    if as_json:
        print_json(report.to_json())
    else:
        click.echo(odds_text(report))
