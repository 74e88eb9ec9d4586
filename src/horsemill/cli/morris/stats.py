"""`horsemill morris stats`: the census of the tables."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from horsemill.cli.morris.limits import read_limit
from horsemill.cli.morris.options import rules_option, tables_option
from horsemill.cli.options import examples, json_option
from horsemill.cli.output import note, print_json, print_table
from horsemill.errors import InputError, MissingTableError
from horsemill.morris.rules.rule_set import Rules

if TYPE_CHECKING:
    from horsemill.morris.tables.format.census import Census


@click.command("stats", epilog=examples("horsemill morris stats", "horsemill morris stats --double-mills"))
@click.option("--double-mills", is_flag=True, help="Count only where the side to move has a double mill.")
@click.option(
    "--quiet-plies",
    default="off",
    show_default=True,
    metavar="N|off",
    help="Count under a draw after N plies without a placement or capture, and measure to the next of those.",
)
@rules_option
@tables_option
@json_option
def command(double_mills: bool, quiet_plies: str, rules: Rules, tables: Path | None, as_json: bool) -> None:
    """Count the wins, draws and losses of each subspace, for the side to move.

    Positions that are images of each other under the board's symmetries count once.
    """
    from horsemill.morris.tables import Tablebase
    from horsemill.morris.tables.format.folder import no_tables, solve_command
    from horsemill.morris.tables.format.subspace import Subspace

    limit = read_limit("--quiet-plies", quiet_plies, 1)
    if double_mills and limit:
        raise InputError("--double-mills counts without a limit: leave out --quiet-plies")
    tablebase = Tablebase.open(tables)
    rows = tablebase.census(rules, limit)
    if not rows:
        # Whoever has only endings is not sent to solve the whole game.
        largest = None
        if unlimited := tablebase.census(rules):
            row = unlimited[-1]
            largest = Subspace(row.mover, row.other, row.mover_in_hand, row.other_in_hand, rules, limit)
        raise MissingTableError(no_tables(tablebase.folder, rules, limit, largest))
    if double_mills and not any(row.double_mills and sum(row.double_mills) for row in rows):
        if rules.stones < 5:
            raise InputError(
                f"a double mill takes five stones, and a side has {rules.stones} under {rules} rules"
            )
        command = solve_command(tablebase.folder, Subspace(5, 5, rules=rules))
        note(f"A double mill takes five stones: `{command}` builds such tables.")
    elif double_mills:
        _print_double_mills(rows, as_json)
    elif as_json:
        for row in rows:
            print_json(row.to_json())
    else:
        _print_census(rows)


def _print_census(rows: list[Census]) -> None:
    lines = [
        [
            f"{row.mover} v {row.other}",
            f"{row.mover_in_hand} v {row.other_in_hand}",
            *(f"{count:,}" for count in (row.wins, row.draws, row.losses)),
            str(row.longest_win or "-"),
            str(row.longest_win_position or ""),
        ]
        for row in rows
    ]
    totals = [
        f"{sum(counts):,}"
        for counts in zip(*((row.wins, row.draws, row.losses) for row in rows), strict=True)
    ]
    heads = ["on board", "in hand", "wins", "draws", "losses", "longest win", "in position"]
    print_table(heads, [*lines, ["all", "", *totals, "", ""]], "<<>>>><")


def _print_double_mills(rows: list[Census], as_json: bool) -> None:
    tallies = [(row, row.double_mills) for row in rows if row.double_mills and sum(row.double_mills)]
    if as_json:
        for row, tally in tallies:
            hands = {"mover_in_hand": row.mover_in_hand, "other_in_hand": row.other_in_hand}
            print_json({"mover": row.mover, "other": row.other, **hands, **tally._asdict()})
    else:
        total = tuple(map(sum, zip(*(tally for _, tally in tallies), strict=True)))
        lines = [_tally_line(f"{row.mover} v {row.other}", tally) for row, tally in tallies]
        print_table(
            ["on board", "wins", "draws", "losses", "won"], [*lines, _tally_line("all", total)], "<>>>>"
        )


def _tally_line(name: str, tally: tuple[int, ...]) -> list[str]:
    # Rounded down, so that 100.0% means every one.
    return [name, *(f"{count:,}" for count in tally), f"{1000 * tally[0] // sum(tally) / 10:.1f}%"]
