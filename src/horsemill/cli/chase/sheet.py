"""`horsemill chase sheet`: the designer's page."""

from pathlib import Path

import click

from horsemill.chase.documents import sheet
from horsemill.chase.reports.bets import check_payouts, parse_payouts
from horsemill.chase.reports.length import check_memory, check_plies
from horsemill.chase.reports.render.text import sheet_text
from horsemill.cli.chase.documents import choose_format, deliver, deliver_json, format_option, out_option
from horsemill.cli.chase.options import Setup, cap_option, game_options
from horsemill.cli.options import examples, json_option
from horsemill.cli.output import check_out, progress_bar

_FORMATS = {".txt": "text", ".json": "json", ".html": "html", ".htm": "html"}


@click.command(
    "sheet",
    epilog=examples(
        "horsemill chase sheet --white king@a1 --black knight@h8 --cap 40",
        "horsemill chase sheet --white knight --black knight --payout 0.95 --out sheet.html",
        "horsemill chase sheet --game race.toml --cap 20 --payout 0.95 --payout undecided=3:2",
    ),
)
@game_options
@cap_option
@click.option(
    "--payout",
    multiple=True,
    metavar="[BET=]X",
    help="What a winning stake of 1 earns, as 0.95 or 3:2; for one bet, as black=2.  [default: 1]",
)
@click.option(
    "--follow",
    type=int,
    metavar="PLIES",
    help="Percentiles are exact up to here, and proven within 1% beyond.  [default: by the game's size]",
)
@format_option(_FORMATS)
@out_option("the sheet to a file")
@json_option
def command(
    setup: Setup,
    cap: int | None,
    payout: tuple[str, ...],
    follow: int | None,
    asked: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """The designer's page, fit to hand on: the rules, odds, length, a cap on plies, and bets."""
    form = choose_format(asked, as_json, out, _FORMATS)
    payouts = check_payouts(parse_payouts(payout), capped=cap is not None)
    check_out(out, setup.file, suffixes=_FORMATS)
    check_plies(cap, "cap")
    check_plies(follow, "follow")
    check_memory(setup.game, by_winner=True)
    solution = setup.solve()
    with progress_bar() as progress:
        page = sheet(solution, cap=cap, payout=payouts, follow=follow, progress=progress)
    if form == "json":
        deliver_json(page, out)
    else:
        # As bytes, because the page says that it is UTF-8 whatever the console's encoding.
        deliver(page.html().encode() if form == "html" else sheet_text(page), out)
