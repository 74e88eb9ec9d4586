"""`horsemill chase simulate`: play-outs beside the computed odds."""

import textwrap

import click

from horsemill.chase.reports.digits import percent, supported
from horsemill.chase.reports.length import check_memory, check_plies
from horsemill.chase.reports.playout import PlayOut
from horsemill.chase.reports.simulation import Simulation, check_games, simulate
from horsemill.chase.reports.wording import counted, headline, table
from horsemill.cli.chase.options import Setup, cap_option, game_options
from horsemill.cli.options import examples, json_option, seed_option
from horsemill.cli.output import print_json, progress_bar

_MOST_MOVES_SHOWN = 200  # numbered moves, of two plies each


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
        result = simulate(
            solution, setup.white, setup.black, games=games, seed=seed, cap=cap, progress=progress
        )
    if as_json:
        print_json(result.to_json())
        return
    click.echo(headline(result.game, result.white_start, result.black_start))
    limit = counted(result.cap, "ply", "plies")
    click.echo(f"{counted(games, 'game', 'games')} from seed {seed}, each of at most {limit}\n")
    click.echo(f"{_comparison(result)}\n\n{_story(result.sample, in_full=games == 1)}")


def _comparison(result: Simulation) -> str:
    rows = [("", "Simulated", f"{result.confidence:.0%} interval", "Computed")]
    for name, share in (
        ("White wins", result.white),
        ("Black wins", result.black),
        ("Undecided", result.undecided),
    ):
        computed = percent(share.computed or 0.0, result.error_bound)
        rows.append((name, f"{share.simulated:.2%}", f"{share.low:.2%} to {share.high:.2%}", computed))
    if plies := result.plies:
        mean = (
            "-"
            if plies.computed is None
            else supported(plies.computed, plies.computed * result.error_bound, 2)
        )
        rows.append(
            ("Plies, if decided", f"{plies.simulated:.2f}", f"{plies.low:.2f} to {plies.high:.2f}", mean)
        )
    return table(rows)


def _story(game: PlayOut, in_full: bool) -> str:
    plies = ["pass" if ply.origin == ply.target else f"{ply.origin}-{ply.target}" for ply in game.moves]
    if game.winner:
        plies[-1] = plies[-1].replace("-", "x")
    # Joined by a mark that is no space, so that a line never breaks inside a move.
    moves = ["_".join([f"{start // 2 + 1}.", *plies[start : start + 2]]) for start in range(0, len(plies), 2)]
    if len(moves) > _MOST_MOVES_SHOWN and not in_full:
        moves[20:-10] = ["(--games_1_shows_every_move)"]
    listing = textwrap.fill("  ".join(moves), 78, break_on_hyphens=False).replace("_", " ")
    length = counted(len(plies), "ply", "plies")
    end = f"{game.winner.title()} wins after {length}." if game.winner else f"Called off after {length}."
    return f"The first game, from {game.white_start} and {game.black_start}:\n{listing}\n{end}"
