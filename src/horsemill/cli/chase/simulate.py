"""`horsemill chase simulate`: play-outs beside the computed odds."""

import click

from horsemill.chase.reports.length import check_memory, check_plies
from horsemill.chase.reports.render.text import simulation_text
from horsemill.chase.reports.simulation import check_games, simulate
from horsemill.cli.chase.options import Setup, cap_option, game_options
from horsemill.cli.options import examples, json_option, seed_option
from horsemill.cli.output import print_json, progress_bar


@click.command(
    "simulate", epilog=examples("horsemill chase simulate --white king@a1 --black knight@h8 --seed 7")
)
@game_options
@click.option("--games", type=int, default=10_000, show_default=True, metavar="N", help="Games to play.")
@cap_option
@seed_option
@json_option
def command(setup: Setup, games: int, cap: int | None, seed: int, as_json: bool) -> None:
    """Play games with dice, and compare them with the computed odds.

    Also shows the first game move by move. The play-outs use the rules alone, and a best player's moves;
    they share no arithmetic with the solver.
    """
    check_games(games)
    check_plies(cap, "cap")
    if cap is not None:
        check_memory(setup.game, by_winner=False)
    solution = setup.solve()
    with progress_bar() as progress:
        result = simulate(solution, games=games, seed=seed, cap=cap, progress=progress)
    if as_json:
        print_json(result.to_json())
    else:
        click.echo(simulation_text(result))
