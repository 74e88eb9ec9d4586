"""What the commands that think about positions share: analyze, review, puzzles and play."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import click

from horsemill.cli.morris.inputs import refuse_to_overwrite
from horsemill.cli.output import note, use_colour
from horsemill.errors import InputError, StorageError
from horsemill.files import write_atomically
from horsemill.morris.analysis.values import Evaluation, check_seconds
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import counted

_Command = TypeVar("_Command", bound=Callable[..., object])

STANDARD_OUTPUT = Path("-")
_COLOURS = {"win": "green", "loss": "red"}
ESTIMATES = "A value with 'about' is an estimate: 0 is drawn, +1 or more won, -1 or less lost."


def seconds_option(default: float, help: str) -> Callable[[_Command], _Command]:
    def checked(context: click.Context, parameter: click.Parameter, seconds: float) -> float:
        try:
            check_seconds(seconds)
        except InputError as error:
            raise click.BadParameter(str(error)) from None
        return seconds

    return click.option(
        "--seconds", type=float, default=default, show_default=True, callback=checked, metavar="S", help=help
    )


def out_option(help: str) -> Callable[[_Command], _Command]:
    return click.option("--out", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help=help)


def check_out(out: Path | None, source: str | None, *, output_is_taken: bool = True) -> None:
    """Refuse, before any work is done, an output that would replace the input or has no folder."""
    if out is None:
        return
    if out == STANDARD_OUTPUT and output_is_taken:
        raise click.UsageError("standard output is in use here, so --out needs the name of a file")
    refuse_to_overwrite(out, source)
    if not out.parent.is_dir():
        raise StorageError(f"cannot write {out}: there is no folder {out.parent}")


def write_pgn(out: Path, games: Sequence[str], noun: str) -> None:
    text = "\n".join(games)
    if out == STANDARD_OUTPUT:
        click.echo(text, nl=False)
    else:
        write_atomically(out, text.encode())
        note(f"Wrote {counted(len(games), noun)} to {out}.")


def note_compiling() -> None:
    note("Compiling the engine. This takes some seconds, on the first run only.")


def solve_command(tables: Path | None, rules: Rules) -> str:
    """What builds the whole game in the folder that `--tables` chose."""
    from horsemill.morris.tables import folder

    return folder.solve_command(folder.tables_folder(tables), rules=rules)


def estimates_note(tables: Path | None, rules: Rules) -> str:
    return f"{ESTIMATES}\nFor exact judgements, build the tables: {solve_command(tables, rules)}"


def paint(text: str, colour: str | None = None, *, bold: bool = False) -> str:
    return click.style(text, fg=colour, bold=bold or None) if use_colour() and (colour or bold) else text


def painted(known: Evaluation, width: int = 0) -> str:
    return paint(f"{known!s:{width}}", _COLOURS.get(known.value or ""))


def spelled(line: Sequence[Move]) -> str:
    return " ".join(map(str, line))
