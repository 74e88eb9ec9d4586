"""Options shared by the Morris commands."""

from pathlib import Path

import click

tables_option = click.option(
    "--tables",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the tables live.  [default: HORSEMILL_TABLES, else the user's data folder]",
)
