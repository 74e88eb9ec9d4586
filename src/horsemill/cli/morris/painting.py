"""Values and lines of moves as the terminal shows them."""

from collections.abc import Sequence

import click

from horsemill.cli.output import use_colour
from horsemill.morris.analysis.values import Evaluation
from horsemill.morris.rules.move import Move

_COLOURS = {"win": "green", "loss": "red"}


def paint(text: str, colour: str | None = None, *, bold: bool = False) -> str:
    return click.style(text, fg=colour, bold=bold or None) if use_colour() and (colour or bold) else text


def painted(known: Evaluation, width: int = 0) -> str:
    return paint(f"{known!s:{width}}", _COLOURS.get(known.value or ""))


def spelled(line: Sequence[Move]) -> str:
    return " ".join(map(str, line))
