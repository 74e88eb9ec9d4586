"""What `report`, `openings`, `mistakes` and `drill` share: a player's games, and asking for a move."""

from collections.abc import Callable, Sequence

import click

from horsemill.cli.morris.inputs import read_game_file
from horsemill.cli.morris.limits import DrawChoice
from horsemill.cli.morris.prompt import ask, explain, move_help, typed_move
from horsemill.errors import InputError
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules

files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")
player_option = click.option(
    "--player", metavar="NAME", help="Only this player, as the White and Black tags name them."
)


def read_game_files(
    files: Sequence[str], rules: Rules | None, draws: DrawChoice, encoding: str | None
) -> tuple[list[Game], int]:
    """The good games, and the exit status. If there is no good one, the command ends."""
    inputs = [read_game_file(file, rules, encoding) for file in files]
    games = [game for each in inputs for game in each]
    for game in games:
        game.draws = draws.over(game.draws)
    status = max((each.status for each in inputs), default=0)
    if status and not games:
        raise click.exceptions.Exit(status)
    return games, status


def check_can_talk(option: str, files: Sequence[str | None], *, as_json: bool) -> None:
    if as_json or "-" in files:
        other = "--json" if as_json else "games on standard input"
        raise click.UsageError(f"{option} talks with you, so it cannot go with {other}")


def practice_help(rules: Rules) -> str:
    return f"{move_help(rules)} Or: hint, skip, quit."


def asked_move(position: Position, hint: Callable[[], str]) -> Move | None:
    """A legal move, or None to skip. Raises EOFError to quit."""
    while (answer := ask(f"{position.turn.capitalize()}> ").lower()) not in ("skip", "solution"):
        if answer in ("quit", "exit", "q"):
            raise EOFError
        if answer in ("", "help", "?"):
            click.echo(practice_help(position.rules))
        elif answer == "hint":
            click.echo(hint())
        else:
            try:
                if move := typed_move(answer, position):
                    return move
            except InputError as error:
                explain(error)
    return None
