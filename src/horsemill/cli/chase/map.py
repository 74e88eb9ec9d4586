"""`horsemill chase map`: the odds from every start of one piece."""

import shutil
import sys
from pathlib import Path

import click

from horsemill.chase.model.board import file_name
from horsemill.chase.reports.shading import QUANTITIES, Colour, Shading, blend, ink, shade
from horsemill.chase.reports.start_map import StartMap, check_one_start, start_map
from horsemill.chase.reports.wording import describe
from horsemill.cli.chase.options import (
    Setup,
    choose_format,
    deliver,
    deliver_json,
    format_option,
    game_options,
    out_option,
)
from horsemill.cli.options import examples, json_option
from horsemill.cli.output import use_colour
from horsemill.errors import InputError

_FORMATS = {".txt": "text", ".json": "json", ".csv": "csv", ".svg": "svg", ".png": "png"}
_LEGEND_STEP = 10  # characters from one label of the legend to the next


@click.command(
    "map",
    epilog=examples(
        "horsemill chase map --white king@a1 --black knight",
        "horsemill chase map --white queen --black knight@d4 --show plies --out map.svg",
    ),
)
@game_options
@click.option(
    "--show",
    type=click.Choice(list(QUANTITIES), case_sensitive=False),
    default="white",
    show_default=True,
    help="The number on each square. CSV and JSON have all four.",
)
@format_option(_FORMATS)
@out_option("the map to a file")
@json_option
def command(setup: Setup, show: str, asked: str | None, out: Path | None, as_json: bool) -> None:
    """The odds from every start of one piece, as a coloured board.

    Give one piece a start, and leave the other's open.
    """
    check_one_start(setup.white, setup.black)
    form = choose_format(asked, as_json, out, _FORMATS)
    if form == "png" and out is None and sys.stdout.isatty():
        raise InputError("a PNG cannot be shown in a terminal: give --out FILE")
    found = start_map(setup.solve(), setup.white, setup.black)
    if form == "text":
        deliver(_text(found, shade(found, show), coloured=out is None and use_colour()), out)
    elif form == "json":
        deliver_json(found, out)
    else:
        deliver(found.csv() if form == "csv" else found.svg(show) if form == "svg" else found.png(show), out)


def _text(found: StartMap, shading: Shading, coloured: bool) -> str:
    board = found.game.board
    margin = len(str(board.ranks)) + 1
    width = max(4, *(len(label) for label, _ in shading.squares.values())) + 2
    # Numbers that would wrap round the terminal give way to colour alone.
    labelled = not coloured or margin + width * board.files <= shutil.get_terminal_size().columns
    width = width if labelled else 2

    def cell(file: int, rank: int) -> str:
        square = board.at(file, rank)
        if square is None or board.squares[square] not in shading.squares:
            return ("#" if square is None else "W" if found.white_start else "B").center(width)
        label, colour = shading.squares[board.squares[square]]
        text = f"{label} ".rjust(width) if labelled else " " * width
        return _paint(text, colour) if coloured else text

    files = range(board.files)
    lines = [describe(found.game, found.white_start, found.black_start), shading.caption, ""]
    lines += [
        f"{rank + 1} ".rjust(margin) + "".join(cell(file, rank) for file in files)
        for rank in reversed(range(board.ranks))
    ]
    names = (file_name(file) if labelled or board.files <= 26 or file % 2 == 0 else "" for file in files)
    lines.append(" " * margin + "".join(name.center(width) for name in names))
    if coloured:
        lines += ["", *_legend(shading)]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _legend(shading: Shading) -> list[str]:
    length = _LEGEND_STEP * (len(shading.legend) - 1)
    ramp = "".join(_paint(" ", blend(shading.ramp, step / (length - 1))) for step in range(length))
    labels = "".join(label.center(_LEGEND_STEP) for label in shading.legend)
    return [f"{' ' * (_LEGEND_STEP // 2)}{ramp}  {shading.legend_title}", labels]


def _paint(text: str, colour: Colour) -> str:
    return click.style(text, fg=ink(colour), bg=colour)
