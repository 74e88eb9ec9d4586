"""Where a chase command's document goes, and in which format."""

import json
from collections.abc import Callable
from pathlib import Path

import click

from horsemill.chase.reports.fields import Report
from horsemill.cli.chase.options import Callback
from horsemill.errors import InputError
from horsemill.files import write_atomically


def out_option(what: str, name: str = "--out") -> Callable[[Callback], Callback]:
    return click.option(name, callback=_as_path, metavar="FILE", help=f"Write {what}.")


def _as_path(context: click.Context, option: click.Parameter, name: str | None) -> Path | None:
    if name is None or name == "-":
        return None
    if not Path(name).name or name.endswith(("/", "\\")):
        raise InputError(f"{option.opts[0]} needs a file name")
    return Path(name)


def format_option(formats: dict[str, str]) -> Callable[[Callback], Callback]:
    return click.option(
        "--format",
        "asked",
        type=click.Choice(list(dict.fromkeys(formats.values())), case_sensitive=False),
        help="[default: by the ending of --out, else text]",
    )


def choose_format(asked: str | None, as_json: bool, out: Path | None, formats: dict[str, str]) -> str:
    """The format asked for, else the one that the file's ending stands for in `formats`, else text."""
    if as_json and asked not in (None, "json"):
        raise InputError(f"--json and --format {asked} do not go together")
    asked = "json" if as_json else asked
    if out is None:
        return asked or "text"
    implied = formats.get(out.suffix.lower())
    if asked and implied not in (None, "text", asked):
        raise InputError(f"{out}: the name ends in {out.suffix}, but the format asked for is {asked}")
    if chosen := asked or implied:
        return chosen
    raise InputError(f"{out}: end the name in one of {', '.join(formats)}, or give --format")


def deliver(content: str | bytes, out: Path | None) -> None:
    """Print a finished document, or write it to `out`."""
    if out is None:
        click.echo(content, nl=False)
    else:
        write_atomically(out, content.encode() if isinstance(content, str) else content)
        click.echo(f"Wrote {out}", err=True)


def deliver_json(report: Report, out: Path | None) -> None:
    deliver(json.dumps(report.to_json(), allow_nan=False) + "\n", out)
