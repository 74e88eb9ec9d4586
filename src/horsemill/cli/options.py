"""Options and help text that mean the same on every command."""

import click

from horsemill.errors import InputError
from horsemill.text import check_encoding


def _known_encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    try:
        return name if name is None else check_encoding(name)
    except InputError as error:
        raise click.BadParameter(error.cause) from None


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="The input's encoding, such as utf-8, cp1251 or gbk.  [default: detected]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
seed_option = click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    show_default=True,
    metavar="S",
    help="Seed for random choices.",
)
threads_option = click.option(
    "--threads",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Threads to use.  [default: OMP_NUM_THREADS, else every core]",
)


def examples(*lines: str) -> str:
    """An epilog that shows each command line as it is typed."""
    title = "Examples:" if len(lines) > 1 else "Example:"
    return "\n".join(["\b", title, *(f"  {line}" for line in lines)])
