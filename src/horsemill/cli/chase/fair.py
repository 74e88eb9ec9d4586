"""`horsemill chase fair`: the most even starts, or the most even pairings."""

from collections.abc import Sequence

import click

from horsemill.chase.model.game import SIDES, Side
from horsemill.chase.reports.aim import Aim, parse_edge
from horsemill.chase.reports.bets import parse_payout
from horsemill.chase.reports.fairness import (
    MAX_STARTS,
    RANKINGS,
    check_pairing_count,
    fair_starts,
    rank_pairings,
)
from horsemill.chase.reports.fields import Report
from horsemill.chase.reports.length import check_memory
from horsemill.chase.reports.render.text_fair import pairings_text, starts_text
from horsemill.cli.chase.options import Setup, several_games_options
from horsemill.cli.options import examples, json_option
from horsemill.cli.output import note, print_json, progress_bar
from horsemill.errors import InputError

_DEFAULT_STARTS = 10


@click.command(
    "fair",
    epilog=examples(
        "horsemill chase fair --white king --black knight",
        "horsemill chase fair --white king,rook --black knight,camel --board 6x6,8x8",
        "horsemill chase fair --white king --black knight --edge 2% --median 40",
        "horsemill chase fair --game fox-and-hounds.toml --open black",
    ),
)
@several_games_options(check_pairing_count)
@click.option(
    "--count",
    type=click.IntRange(1, MAX_STARTS),
    metavar="N",
    help=f"Rows to list.  [default: {_DEFAULT_STARTS} starts, or every pairing]",
)
@click.option(
    "--rank-by",
    type=click.Choice(RANKINGS, case_sensitive=False),
    default=RANKINGS[0],
    show_default=True,
    help="Rank pairings by their fairest start, or by their odds from random starts.",
)
@click.option(
    "--edge", metavar="SHARE", help="Look for this house edge, as 2% or 0.02, in place of even chances."
)
@click.option(
    "--bet",
    type=click.Choice(SIDES, case_sensitive=False),
    help="The side that --edge is about.  [default: white]",
)
@click.option("--payout", metavar="X", help="What that bet pays, as 0.95 or 3:2.  [default: 1]")
@click.option("--median", type=int, metavar="PLIES", help="Look for this median length too.")
@json_option
def command(
    setups: list[Setup],
    count: int | None,
    rank_by: str,
    edge: str | None,
    bet: Side | None,
    payout: str | None,
    median: int | None,
    as_json: bool,
) -> None:
    """The starts nearest to even or to a wanted house edge, or a ranked table of pairings.

    For one game, lists one start of each symmetry class; only open starts vary. Given several pieces, boards
    or files, ranks every pairing of them. The imbalance is |white - black| / (white + black); starts that
    nobody can win are left out.
    """
    if edge is None and (bet or payout):
        raise InputError("--bet and --payout describe the bet that --edge is about: give --edge too")
    aim = Aim(None if edge is None else parse_edge(edge), median, bet or "white", parse_payout(payout or "1"))
    for setup in setups if median else ():
        check_memory(setup.game, by_winner=False)
    if len(setups) == 1:
        _show_starts(setups[0], count or _DEFAULT_STARTS, aim, as_json)
        return
    with progress_bar() as progress:
        games = [setup.game for setup in setups]
        pairings = rank_pairings(games, by=rank_by, aim=aim, threads=setups[0].threads, progress=progress)[
            :count
        ]
    _show(pairings, pairings_text(pairings, aim), as_json)


def _show_starts(setup: Setup, count: int, aim: Aim, as_json: bool) -> None:
    solution = setup.solve()
    with progress_bar() as progress:
        starts = fair_starts(solution, count=count, aim=aim, progress=progress)
    if starts:
        _show(starts, starts_text(setup.game, starts, aim), as_json)
    elif aim.median:
        note(f"None of these starts can be won, with a median of at most {aim.longest_median:,} plies.")
    else:
        note("Nobody can win from any of these starts.")
    if setup.file and None not in setup.game.placing():
        note("The file fixes every start. To try others, add --open white, --open black or --open SQUARE.")


def _show(rows: Sequence[Report], text: str, as_json: bool) -> None:
    if as_json:
        for row in rows:
            print_json(row.to_json())
    else:
        click.echo(text)
