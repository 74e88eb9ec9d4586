"""`horsemill chase map`: the odds from every start of one piece."""

import shutil
import sys
from pathlib import Path

import click

from horsemill.chase.documents import start_map
from horsemill.chase.reports.render.shading import QUANTITIES, Colour, ink
from horsemill.chase.reports.render.text_map import map_text
from horsemill.chase.reports.start_map import open_piece
from horsemill.cli.chase.documents import choose_format, deliver, deliver_json, format_option, out_option
from horsemill.cli.chase.options import Setup, game_options
from horsemill.cli.options import examples, json_option
from horsemill.cli.output import check_out, use_colour
from horsemill.errors import InputError

_FORMATS = {".txt": "text", ".json": "json", ".csv": "csv", ".svg": "svg", ".png": "png"}


@click.command(
    "map",
    epilog=examples(
        "horsemill chase map --white king@a1 --black knight",
        "horsemill chase map --white queen --black knight@d4 --show plies --out map.svg",
        "horsemill chase map --game cat-and-mouse.toml --open black",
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

    Exactly one piece has an open start: leave out its @SQUARE, or name it with --open.
    """
    if setup.file and None not in setup.game.placing():
        raise InputError(
            "a map needs one open start: name a piece by its square, as in --open "
            + setup.game.board.squares[setup.game.placing()[-1] or 0]
        )
    open_piece(setup.game)
    form = choose_format(asked, as_json, out, _FORMATS)
    if form == "png" and out is None and sys.stdout.isatty():
        raise InputError("a PNG cannot be shown in a terminal: give --out FILE")
    check_out(out, setup.file, suffixes=_FORMATS)
    found = start_map(setup.solve())
    if form == "text":
        paint = _paint if out is None and use_colour() else None
        deliver(map_text(found, show, paint, shutil.get_terminal_size().columns), out)
    elif form == "json":
        deliver_json(found, out)
    else:
        deliver(found.csv() if form == "csv" else found.svg(show) if form == "svg" else found.png(show), out)


def _paint(text: str, colour: Colour) -> str:
    return click.style(text, fg=ink(colour), bg=colour)
