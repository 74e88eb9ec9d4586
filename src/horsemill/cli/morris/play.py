"""`horsemill morris play`"""

import random
from itertools import islice
from pathlib import Path

import click

from horsemill.cli.morris.inputs import read_game_file, read_one_game
from horsemill.cli.morris.limits import DrawChoice, draw_options, seconds_option
from horsemill.cli.morris.options import record_rules_option, tables_option
from horsemill.cli.morris.saving import check_pgn_out, out_option
from horsemill.cli.options import encoding_option, examples
from horsemill.errors import InputError
from horsemill.morris.analysis.player import LEVELS
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.rule_set import Rules

_DEFAULT_LEVEL = "casual"


@click.command(
    "play",
    epilog=examples(
        "horsemill morris play",
        "horsemill morris play --colour black --level perfect --out game.pgn",
        'horsemill morris play ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"',
        "horsemill morris play --file game.pgn",
    ),
)
@click.argument("position", nargs=-1, metavar="[POSITION]")
@click.option("--file", metavar="FILE", help="Go on with the game saved in FILE.")
@click.option(
    "--colour",
    "--color",
    type=click.Choice(["white", "black", "random"], case_sensitive=False),
    help="Your side.  [default: the one you had in FILE, else the side to move]",
)
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help=f"The opponent's strength.  [default: the one in FILE, else {_DEFAULT_LEVEL}]",
)
@out_option("Save the game here after every move.")
@record_rules_option
@draw_options
@tables_option
@seconds_option(1.0, "The longest that the opponent, or a hint, may think.")
@click.option(
    "--seed", type=click.IntRange(min=0), metavar="S", help="Seed for random choices.  [default: a new one]"
)
@encoding_option
def command(
    position: tuple[str, ...],
    file: str | None,
    colour: str | None,
    level: str | None,
    out: Path | None,
    rules: Rules | None,
    draws: DrawChoice,
    tables: Path | None,
    seconds: float,
    seed: int | None,
    encoding: str | None,
) -> int:
    """Play against the computer at the terminal.

    The level `perfect` is perfect where tables exist, and the engine at full strength elsewhere. Ctrl-C saves
    the game and stops.
    """
    from horsemill.cli.morris.sitting import Sitting, seating
    from horsemill.morris.tables import Tablebase

    text = " ".join(position)
    if text and file:
        raise click.UsageError("give POSITION or --file, not both")
    if "-" in (text, file):
        raise click.UsageError(
            "play reads your moves from standard input, so it cannot read a game from there"
        )
    check_pgn_out(out, text)
    if out and out.exists() and not (file and Path(file).exists() and out.samefile(file)):
        raise InputError(f"{out} exists: go on with it by adding --file {out}, or choose another name")
    game = _saved_game(file, rules, encoding) if file else _new_game(text, rules, encoding)
    if game is None:
        return 2
    game.draws = draws.over(game.draws)
    saved_colour, saved_level = seating(game)
    if colour == "random":
        colour = random.Random(seed).choice(["white", "black"])
    with Tablebase.open(tables) as tablebase:
        sitting = Sitting(game, colour or saved_colour or game.position.turn, tablebase, seconds, seed, out)
        sitting.run(level or saved_level or _DEFAULT_LEVEL)
    return 0


def _new_game(position: str, rules: Rules | None, encoding: str | None) -> Game:
    return read_one_game(position, rules, encoding) if position else Game(rules=rules)


def _saved_game(file: str, rules: Rules | None, encoding: str | None) -> Game | None:
    """The only game in the file, or None if its fault has been reported."""
    inputs = read_game_file(file, rules, encoding)
    games = list(islice(inputs, 2))
    if inputs.status:
        return None
    if len(games) != 1:
        raise InputError(f"{file} must hold exactly one game to go on with")
    return games[0]
