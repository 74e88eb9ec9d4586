"""`horsemill morris verify`: check the tables."""

from dataclasses import asdict
from pathlib import Path

import click

from horsemill.cli.morris.options import any_rules_option, tables_option
from horsemill.cli.options import examples, json_option, seed_option
from horsemill.cli.output import print_json, progress_bar
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import counted


@click.command("verify", epilog=examples("horsemill morris verify", "horsemill morris verify --samples 500"))
@any_rules_option
@tables_option
@click.option(
    "--samples",
    type=click.IntRange(0, 1_000_000),
    default=40,
    show_default=True,
    metavar="N",
    help="Positions to check in each table.",
)
@seed_option
@json_option
def command(rules: Rules | None, tables: Path | None, samples: int, seed: int, as_json: bool) -> int:
    """Check every checksum, then random positions of each table against their moves.

    One fault gives exit status 1. A deleted table is a fault, and so is a folder without any.
    """
    from horsemill.morris.tables.build.verification import verify

    with progress_bar() as progress:
        result = verify(tables, rules=rules, samples=samples, seed=seed, progress=progress)
    if as_json:
        print_json({"ok": result.ok, **asdict(result)})
    else:
        for fault in result.faults:
            click.echo(fault)
        found = counted(len(result.faults), "fault") if result.faults else "no fault"
        click.echo(f"Checked {counted(result.files, 'file')} and {result.positions:,} positions: {found}.")
    return 0 if result.ok else 1
