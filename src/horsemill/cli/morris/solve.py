"""`horsemill morris solve`: build the tables."""

from __future__ import annotations

import logging
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from horsemill.cli.morris.limits import read_limit
from horsemill.cli.morris.options import rules_option, tables_option
from horsemill.cli.options import examples, json_option, threads_option
from horsemill.cli.output import Stopped, note, print_json, progress_bar, warn
from horsemill.machine import format_bytes
from horsemill.morris.rules.draws import QUIET_PLIES
from horsemill.morris.rules.rule_set import MOST_STONES, Rules
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.rules.wording import counted

if TYPE_CHECKING:
    from horsemill.morris.tables.build.solver import SolvePlan


@click.command(
    "solve",
    epilog=examples(
        "horsemill morris solve --stones 5", "horsemill morris solve --rules six --quiet-plies 30"
    ),
)
@click.option(
    "--stones",
    type=click.IntRange(FEWEST_STONES, MOST_STONES),
    metavar="N",
    help="Only the endings: at most N stones a side, and none in hand unless stones may slide early.",
)
@click.option(
    "--quiet-plies",
    default=str(QUIET_PLIES),
    show_default=True,
    metavar="N|off",
    help="Also build the values of games that are drawn after N plies without a placement or capture.",
)
@rules_option
@tables_option
@threads_option
@click.option("--scheduler", metavar="ADDRESS", help="Share the work among the workers of this Dask cluster.")
@json_option
def command(
    stones: int | None,
    quiet_plies: str,
    rules: Rules,
    tables: Path | None,
    threads: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Build the tables of perfect play.

    A solve keeps the sound files that it finds and builds the rest, so it can be stopped at any time.
    """
    limit = read_limit("--quiet-plies", quiet_plies, 1)
    from horsemill.compiling import on_compile
    from horsemill.morris.tables.build.solver import solve

    if scheduler:
        # Dask logs a traceback when the scheduler goes or the user stops, and we say both in one line.
        logging.disable(logging.ERROR)
    try:
        with progress_bar() as progress, on_compile(_note_compiling):
            report = solve(
                tables,
                rules=rules,
                stones=stones,
                quiet_plies=limit,
                threads=threads,
                scheduler=scheduler,
                progress=progress,
                on_plan=_announce,
            )
    except KeyboardInterrupt:
        raise Stopped("the finished tables are kept, and the same command goes on from them") from None
    finally:
        logging.disable(logging.NOTSET)
    if as_json:
        print_json(asdict(report))
        return
    built = f"Built {counted(report.files_built, 'file')}" if report.files_built else "Checked every file"
    size = f"{report.positions:,} positions in {format_bytes(report.bytes)}"
    click.echo(f"{built} in {report.seconds:.1f} s. The tables for {rules} rules hold {size}.")


def _note_compiling() -> None:
    note("Compiling the solver. This takes up to half a minute, on the first run only.")


def _announce(plan: SolvePlan) -> None:
    for name in plan.damaged:
        warn(f"{name} is damaged or missing, and is built again")
    disk = format_bytes(plan.disk)
    if format_bytes(plan.peak_disk) != disk:
        disk += f" ({format_bytes(plan.peak_disk)} while it runs)"
    note(f"Building {counted(plan.files, 'file')} in {plan.folder} on {counted(plan.threads, 'thread')}.")
    note(f"This needs up to {disk} of disk and {format_bytes(plan.memory)} of memory.")
