"""`horsemill morris convert`"""

import json
import sys
from collections.abc import Iterable, Iterator

import click

from horsemill.cli.morris.inputs import read_game_file
from horsemill.cli.morris.options import record_rules_option
from horsemill.cli.options import encoding_option, examples, json_option
from horsemill.cli.output import check_out, note, warn
from horsemill.files import save_partial, write_atomically
from horsemill.morris.formats import WRITERS
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import listed


@click.command(
    "convert",
    epilog=examples(
        "horsemill morris convert playok.txt --to pgn --out games.pgn",
        "horsemill morris convert games.pgn --json",
    ),
)
@click.argument("file")
@click.option(
    "--to",
    "format",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    metavar="FORMAT",
    help="The whole game as pgn (the default), playok, moves (numbered) or bare; or its last position as "
    "position, grid or fen (fen11, fen12, fen16, fen17 or fen18 picks the dialect).",
)
@click.option("--out", metavar="FILE", help="Write to FILE.  [default: standard output]")
@record_rules_option
@encoding_option
@json_option
def command(
    file: str, format: str | None, out: str | None, rules: Rules | None, encoding: str | None, as_json: bool
) -> int:
    """Check the games in FILE and write them in another format.

    FILE holds PGN, PlayOK records, move lists or positions; - is standard input, and a position or moves
    may be typed in its place. A bad game is reported, the others are converted, and the exit status is 2.
    """
    check_out(out, file, suffixes=_suffixes(format, as_json))
    inputs = read_game_file(file, rules, encoding)
    texts = (_json_line(game, format) for game in inputs) if as_json else _texts(inputs, format or "pgn")
    if out is None or out == "-":
        for text in texts:
            # A file made by redirection is UTF-8 whatever the console's encoding, so that no name is lost.
            click.echo(text if sys.stdout.isatty() else text.encode(), nl=False)
    elif data := b"".join(text.encode() for text in texts):
        # A pipe may carry the very file that --out names, and its bad games would be gone.
        if file == "-" and inputs.status:
            note(f"horsemill: the good games are in {save_partial(out, data)}")
        else:
            write_atomically(out, data)
    return inputs.status


def _suffixes(format: str | None, as_json: bool) -> list[str]:
    if as_json:
        return [".jsonl", ".json"]
    return (
        [".pgn"]
        if format in (None, "pgn")
        else [".txt", ".pgn"]
        if format in ("playok", "moves", "bare")
        else []
    )


def _texts(games: Iterable[Game], format: str) -> Iterator[str]:
    writer = WRITERS[format]
    told: set[str] = set()
    if format in ("fen11", "fen12", "fen16"):
        warn(f"Sanmill no longer reads {format}: --to fen writes what it does")
    for number, game in enumerate(games):
        if untold := [part for part in writer.left_out(game) if part not in told]:
            warn(f"the {format} format cannot hold {listed(untold)}")
            told.update(untold)
        yield (writer.between if number else "") + writer.write(game)


def _json_line(game: Game, format: str | None) -> str:
    result = game.result()
    fields = {
        "rules": game.rules.name,
        "start": str(game.start),
        "moves": [str(move) for move in game.moves],
        "final": str(game.position),
        "result": result.score,
        "reason": result.reason,
        "tags": game.tags,
        "warnings": game.warnings,
    }
    if format:
        fields |= {"text": game.write(format), "left_out": game.left_out(format)}
    return json.dumps(fields) + "\n"
