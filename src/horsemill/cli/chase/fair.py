"""`horsemill chase fair`: the most even starts, or the most even pairings."""

import itertools
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from horsemill.chase.odds import Odds
from horsemill.chase.reports.digits import percent, supported
from horsemill.chase.reports.fairness import (
    MAX_STARTS,
    RANKINGS,
    Pairing,
    check_pairing_count,
    fair_starts,
    rank_pairings,
)
from horsemill.chase.reports.wording import describe, describe_board, table
from horsemill.cli.chase.options import Setup, add_game_options, read_setup
from horsemill.cli.options import examples, json_option
from horsemill.cli.output import note, print_json, progress_bar

_DEFAULT_STARTS = 10


@click.command(
    "fair",
    epilog=examples(
        "horsemill chase fair --white king --black knight",
        "horsemill chase fair --white king,rook --black knight,camel --board 6x6,8x8",
    ),
)
@partial(add_game_options, several=True)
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
@json_option
def command(
    white: tuple[str, ...],
    black: tuple[str, ...],
    board: tuple[str, ...],
    count: int | None,
    rank_by: str,
    as_json: bool,
    **shared: Any,
) -> None:
    """The start pairs nearest to even, or a ranked table of pairings.

    For one game, lists one start of each symmetry class. Given several pieces or boards, ranks every
    pairing of them. The imbalance is |white - black| / (white + black); starts that nobody can win are
    left out.
    """
    whites, blacks, boards = (_listed(values) for values in (white, black, board))
    check_pairing_count(len(whites) * len(blacks) * len(boards))
    setups = [read_setup(*choice, **shared) for choice in itertools.product(whites, blacks, boards)]
    if len(setups) == 1:
        _show_starts(setups[0], count or _DEFAULT_STARTS, as_json)
        return
    with progress_bar() as progress:
        entries = [(setup.game, setup.white, setup.black) for setup in setups]
        pairings = rank_pairings(entries, by=rank_by, threads=setups[0].threads, progress=progress)[:count]
    if as_json:
        for pairing in pairings:
            print_json(pairing.to_json())
    else:
        click.echo(_pairing_table(pairings))


def _listed(values: tuple[str, ...]) -> list[str]:
    items = [item.strip() for value in values for item in value.split(",")]
    return list(dict.fromkeys(filter(None, items))) or [""]


def _show_starts(setup: Setup, count: int, as_json: bool) -> None:
    starts = fair_starts(setup.solve(), setup.white, setup.black, count=count)
    if not starts:
        note("Nobody can win from any of these starts.")
    elif as_json:
        for start in starts:
            print_json(start.to_json())
    else:
        rows: list[Sequence[str]] = [
            ("White", "Black", "White wins", "Black wins", "Never ends", "Imbalance", "Plies", "Starts")
        ]
        for start in starts:
            odds = start.odds
            chances = [
                percent(chance, odds.error_bound, 4) for chance in (odds.white, odds.black, odds.never)
            ]
            numbers = *chances, _imbalance(start.imbalance, odds), _plies(odds), str(start.equivalent_starts)
            rows.append((start.white_start, start.black_start, *numbers))
        click.echo(f"{describe(setup.game, setup.white, setup.black)}\n\n{table(rows, left=2)}")


def _pairing_table(pairings: Sequence[Pairing]) -> str:
    rows = [["White", "Black", "Board", "Fairest", "Imbalance", "Plies", "White*", "Black*", "Never*"]]
    for pairing in pairings:
        game, start, odds = pairing.game, pairing.fairest, pairing.odds
        pieces = zip((game.white, game.black), (pairing.white_start, pairing.black_start), strict=True)
        row = [*(f"{piece}@{at}" if at else str(piece) for piece, at in pieces), describe_board(game)]
        if start:
            squares = f"{start.white_start} {start.black_start}"
            row += [squares, _imbalance(start.imbalance, start.odds), _plies(start.odds)]
        else:
            row += ["none", "-", "-"]
        rows.append(
            row + [percent(chance, odds.error_bound) for chance in (odds.white, odds.black, odds.never)]
        )
    return f"{table(rows, left=4)}\n\n* The chances when open starts are drawn at random."


def _imbalance(value: float, odds: Odds) -> str:
    decided = float(odds.white + odds.black) - 2 * odds.error_bound
    return percent(value, 4 * odds.error_bound / max(decided, 1e-300), 4)


def _plies(odds: Odds) -> str:
    return supported(odds.expected_plies, odds.plies_error_bound, most=1)
