"""`horsemill chase sheet`: the designer's page."""

import textwrap
from pathlib import Path

import click

from horsemill.chase.reports.bets import parse_payout
from horsemill.chase.reports.design_sheet import Sheet, sheet
from horsemill.chase.reports.length import Length, check_memory, check_plies
from horsemill.chase.reports.sections import sheet_sections
from horsemill.chase.reports.wording import headline, table
from horsemill.cli.chase.options import (
    Setup,
    cap_option,
    choose_format,
    deliver,
    deliver_json,
    format_option,
    game_options,
    out_option,
)
from horsemill.cli.options import examples, json_option
from horsemill.cli.output import progress_bar

_FORMATS = {".txt": "text", ".json": "json", ".html": "html", ".htm": "html"}
_PLOT_ROWS, _PLOT_WIDTH = 12, 44


@click.command(
    "sheet",
    epilog=examples(
        "horsemill chase sheet --white king@a1 --black knight@h8 --cap 40",
        "horsemill chase sheet --white knight --black knight --payout 0.95 --out sheet.html",
    ),
)
@game_options
@cap_option
@click.option(
    "--payout",
    default="1",
    show_default=True,
    metavar="X",
    help="What a winning stake of 1 earns, as 0.95 or 3:2. Even money is 1.",
)
@click.option(
    "--follow",
    type=int,
    metavar="PLIES",
    help="Plies to compute one by one; later percentiles are estimates.  [default: by the board's size]",
)
@format_option(_FORMATS)
@out_option("the sheet to a file")
@json_option
def command(
    setup: Setup,
    cap: int | None,
    payout: str,
    follow: int | None,
    asked: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """The designer's page: odds, length, a cap on plies, and bets."""
    form, winnings = choose_format(asked, as_json, out, _FORMATS), parse_payout(payout)
    check_plies(cap, "cap")
    check_plies(follow, "follow")
    check_memory(setup.game, by_winner=True)
    solution = setup.solve()
    with progress_bar() as progress:
        page = sheet(
            solution, setup.white, setup.black, cap=cap, payout=winnings, follow=follow, progress=progress
        )
    if form == "json":
        deliver_json(page, out)
    else:
        # As bytes, because the page says that it is UTF-8 whatever the console's encoding.
        deliver(page.html().encode() if form == "html" else _text(page), out)


def _text(page: Sheet) -> str:
    parts = [headline(page.game, page.white_start, page.black_start)]
    for section in sheet_sections(page):
        rows = [section.header, *section.rows] if section.header else section.rows
        blocks = [table(rows), _plot(section.length) if section.length else "", section.note]
        parts.append(section.title + "\n" + textwrap.indent("\n\n".join(filter(None, blocks)), "  "))
    return "\n\n".join(parts) + "\n"


def _plot(length: Length) -> str:
    """A bar for each range of plies, with a W for White's wins and a B for Black's."""
    step = -(-len(length.bins) // _PLOT_ROWS)
    # A bar of three or five plies would favour White and Black in turn.
    step += step > 1 and step * length.bins[0].last % 2
    groups = [length.bins[start : start + step] for start in range(0, len(length.bins), step)]
    sums = [(sum(part.white for part in group), sum(part.black for part in group)) for group in groups]
    scale = _PLOT_WIDTH / max(map(sum, sums))
    rows = [("Plies", "Games", "")]
    for group, (white, black) in zip(groups, sums, strict=True):
        first, last = group[0].first, group[-1].last
        share = f"{'~' * group[-1].estimated}{white + black:.1%}"
        bar = "W" * round(scale * white) + "B" * round(scale * black)
        rows.append(
            (f"{first:.7g}-{last:.7g}" if last > first else str(first), share, bar.ljust(_PLOT_WIDTH + 1))
        )
    return table(rows, left=0)
