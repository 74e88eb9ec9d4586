"""The options that describe a game, which every chase command takes."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from horsemill import chase
from horsemill.chase.model.game import POLICIES, SIDES, Game
from horsemill.chase.reports.wording import split_start, start_names
from horsemill.cli.options import threads_option
from horsemill.cli.output import progress_bar, warn
from horsemill.errors import InputError

if TYPE_CHECKING:
    from pathlib import Path

    from horsemill.chase.reports.fields import Report
    from horsemill.chase.solution import Solution

Callback = Callable[..., None]

cap_option = click.option("--cap", type=int, metavar="PLIES", help="Call the game off after so many plies.")


@dataclass(frozen=True)
class Setup:
    """A game and its starts, as given on the command line."""

    game: Game
    white: str | None
    black: str | None
    threads: int | None

    def solve(self, *, exact: bool = False) -> Solution:
        with progress_bar() as progress:
            solution = chase.solve(self.game, exact=exact, threads=self.threads, progress=progress)
        if solution.near_ties:
            warn("some best moves are too close to tell apart; the length holds for the ones chosen here")
        return solution


def read_setup(
    white: str, black: str, board: str, holes: tuple[str, ...], threads: int | None, **rules: Any
) -> Setup:
    (white_piece, white_start), (black_piece, black_start) = split_start(white), split_start(black)
    game = Game(white_piece, black_piece, board, holes=",".join(holes), **rules)
    return Setup(game, *start_names(game, white_start, black_start), threads)


def add_game_options(callback: Callback, *, several: bool) -> Callback:
    """With `several`, the pieces and the board may be repeated, and each arrives as a tuple."""
    more = " Repeat it, or list several with commas." if several else ""
    pieces = [
        click.option(
            f"--{side}",
            required=True,
            multiple=several,
            metavar="PIECE[@SQUARE]",
            help=f"{side.title()}'s piece, a name or a Betza string, and its start unless open.{more}",
        )
        for side in SIDES
    ]
    policies = [
        click.option(
            f"--{side}-policy",
            type=click.Choice(POLICIES, case_sensitive=False),
            default="random",
            show_default=True,
            help=f"How {side.title()} chooses a move.",
        )
        for side in SIDES
    ]
    board = click.option(
        "--board",
        multiple=several,
        default=["8x8"] if several else "8x8",
        show_default=True,
        metavar="FILESxRANKS",
        help=f"The board's size.{more}",
    )
    torus = click.option("--torus", is_flag=True, help="Join the board's opposite edges.")
    holes = click.option("--holes", multiple=True, metavar="c3,d4", help="Squares that nobody may land on.")
    for option in reversed([*pieces, board, torus, holes, *policies, threads_option]):
        callback = option(callback)
    return callback


def game_options(callback: Callback) -> Callback:
    """Add the game options, and hand them to the command as one `Setup`, its first argument."""
    names = ("white", "black", "board", "torus", "holes", "white_policy", "black_policy", "threads")

    @functools.wraps(callback)
    def with_setup(**options: Any) -> None:
        setup = read_setup(**{name: options.pop(name) for name in names})
        callback(setup, **options)

    return add_game_options(with_setup, several=False)


def out_option(what: str) -> Callable[[Callback], Callback]:
    from pathlib import Path  # Not at the top, as `odds` writes no file and is timed as a whole process.

    return click.option(
        "--out",
        type=click.Path(dir_okay=False, allow_dash=True, readable=False, path_type=Path),
        callback=_check_folder,
        metavar="FILE",
        help=f"Write {what}.",
    )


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
        from horsemill.files import write_atomically

        write_atomically(out, content.encode() if isinstance(content, str) else content)
        click.echo(f"Wrote {out}", err=True)


def deliver_json(report: Report, out: Path | None) -> None:
    deliver(json.dumps(report.to_json(), allow_nan=False) + "\n", out)


def _check_folder(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Find a missing folder before a long solve, and not after it."""
    if path is None or str(path) == "-":
        return None
    if not path.name:
        raise InputError("--out needs a file name")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    return path
