"""`--out` for the commands that write games as PGN, or a page as HTML."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import click

from horsemill.cli.output import check_out, note
from horsemill.files import save_partial, write_atomically
from horsemill.morris.rules.wording import counted

_Command = TypeVar("_Command", bound=Callable[..., object])

STANDARD_OUTPUT = Path("-")
PAGE_SUFFIXES = (".html", ".htm")


def out_option(help: str) -> Callable[[_Command], _Command]:
    return click.option("--out", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help=help)


def check_pgn_out(out: Path | None, *sources: str | None, output_is_taken: bool = True) -> None:
    """Refuse, before any work is done, an `--out` that could not take the games."""
    _check(out, sources, [".pgn"], output_is_taken)


def check_page_out(out: Path | None, *sources: str | None, output_is_taken: bool = True) -> None:
    _check(out, sources, PAGE_SUFFIXES, output_is_taken)


def write_pgn(out: Path, games: Sequence[str], noun: str, *, is_whole: bool = True) -> None:
    write_text(out, "\n".join(games), counted(len(games), noun), is_whole=is_whole)


def write_text(out: Path, text: str, what: str, *, is_whole: bool = True) -> None:
    """Work that was cut short goes beside an earlier file, and not over it."""
    if out == STANDARD_OUTPUT:
        click.echo(text, nl=False)
        return
    if is_whole:
        write_atomically(out, text.encode())
    else:
        out = save_partial(out, text.encode())
    note(f"Wrote {what} to {out}.")


def _check(
    out: Path | None, sources: Sequence[str | None], suffixes: Sequence[str], output_is_taken: bool
) -> None:
    if out == STANDARD_OUTPUT and output_is_taken:
        raise click.UsageError("standard output is in use here, so --out needs the name of a file")
    check_out(out, *sources, suffixes=suffixes)
