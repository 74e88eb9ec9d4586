"""`horsemill morris openings`"""

import random
from collections import Counter
from pathlib import Path

import click

from horsemill.cli.morris.advice import estimates_note, note_compiling
from horsemill.cli.morris.coaching import (
    asked_move,
    check_can_talk,
    player_option,
    practice_help,
    read_game_files,
)
from horsemill.cli.morris.inputs import read_one_game
from horsemill.cli.morris.limits import DrawChoice, draw_options, seconds_option
from horsemill.cli.morris.options import record_rules_option, tables_option
from horsemill.cli.morris.painting import paint, spelled
from horsemill.cli.morris.saving import STANDARD_OUTPUT, check_pgn_out, out_option, write_pgn
from horsemill.cli.options import encoding_option, examples, json_option
from horsemill.cli.output import note, print_json, print_table, progress_bar
from horsemill.morris.analysis.instinct import hint_at
from horsemill.morris.analysis.openings import explorer, repertoire
from horsemill.morris.analysis.openings.recall import lines_of, twins
from horsemill.morris.analysis.report.sections import percent
from horsemill.morris.formats import status
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.node import GameNode
from horsemill.morris.rules.position import Side
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import counted

_TWINS_NAMED = 7


@click.command(
    "openings",
    epilog=examples(
        "horsemill morris openings d6 d2 --games games.pgn",
        "horsemill morris openings --repertoire white --out white.pgn",
        "horsemill morris openings d6 --repertoire black --drill",
    ),
)
@click.argument("moves", nargs=-1, metavar="[MOVES]")
@click.option(
    "--games", "files", multiple=True, metavar="FILE", help="Count the moves of these games. May be repeated."
)
@player_option
@click.option(
    "--plies",
    type=click.IntRange(2, explorer.MOST_PLIES),
    default=explorer.PLIES,
    show_default=True,
    metavar="N",
    help="How far the pressure looks ahead.",
)
@click.option(
    "--repertoire",
    "colour",
    type=click.Choice(["white", "black"], case_sensitive=False),
    help="Make a repertoire for this colour, as PGN with variations.",
)
@click.option(
    "--size",
    type=click.IntRange(1, repertoire.MOST_SIZE),
    default=repertoire.SIZE,
    show_default=True,
    metavar="N",
    help="The repertoire's moves to learn.",
)
@click.option(
    "--depth",
    type=click.IntRange(2, repertoire.MOST_DEPTH),
    default=repertoire.DEPTH,
    show_default=True,
    metavar="N",
    help="The plies of its longest line.",
)
@click.option("--drill", is_flag=True, help="Play its lines from memory.")
@out_option("Write the repertoire here.  [default: standard output]")
@record_rules_option
@draw_options
@tables_option
@seconds_option(explorer.SECONDS, "The most time for exploring.")
@encoding_option
@json_option
def command(
    moves: tuple[str, ...],
    files: tuple[str, ...],
    player: str | None,
    plies: int,
    colour: Side | None,
    size: int,
    depth: int,
    drill: bool,
    out: Path | None,
    rules: Rules | None,
    draws: DrawChoice,
    tables: Path | None,
    seconds: float,
    encoding: str | None,
    as_json: bool,
) -> int:
    """Explore the opening after MOVES, or make a repertoire from there.

    Symmetric moves share a row. A move's pressure is the chance, by a model of how players err, that the
    opponent soon makes a mistake. MOVES may also be a position or a record.
    """
    from horsemill.morris.tables import Tablebase

    if (out or drill) and not colour:
        raise click.UsageError(
            f"{'--out' if out else '--drill'} needs --repertoire white or --repertoire black"
        )
    if player and not files:
        raise click.UsageError("--player chooses among the games of --games FILE")
    if drill:
        check_can_talk("--drill", (*files, *moves), as_json=as_json)
    check_pgn_out(out, " ".join(moves) or None, *files, output_is_taken=as_json or drill)
    games, exit_status = read_game_files(files, rules, draws, encoding)
    if games and rules is None:
        rules = Counter(game.rules for game in games).most_common(1)[0][0]
    if others := sum(game.rules != rules for game in games):
        note(
            f"Left out {counted(others, 'game')} under other rules than {rules}: --rules reads all under one."
        )
    start = read_one_game(" ".join(moves), rules, encoding) if moves else Game(rules=rules)
    start.draws = draws.over(start.draws)
    with Tablebase.open(tables) as tablebase, progress_bar() as progress:
        if not tablebase.covers(start.position):
            note(estimates_note(tables, start.rules, start.draws))
        if colour is None:
            found = explorer.openings(
                start,
                tablebase,
                games=games or None,
                player=player,
                plies=plies,
                seconds=seconds,
                on_compile=note_compiling,
            )
            print_json(found.to_json()) if as_json else _print(found)
            return exit_status
        tree = repertoire.repertoire(
            colour,
            tablebase,
            start=start,
            games=games,
            player=player,
            size=size,
            depth=depth,
            progress=progress,
            on_compile=note_compiling,
        )
    if out or not (as_json or drill):
        write_pgn(out or STANDARD_OUTPUT, [tree.pgn()], "repertoire")
    if as_json:
        lines = [[str(node.move) for node in line] for line in lines_of(tree)]
        print_json({"colour": colour, "lines": lines, "pgn": tree.pgn()})
    if drill:
        _drill(tree, colour, len(start.moves))
    return exit_status


def _print(found: explorer.Openings) -> None:
    click.echo(f"{found.position.diagram()}\n\n{status(found.position)}: {found}.")
    if not found.moves:
        return
    has_games = found.moves[0].record is not None
    rows = []
    for each in found.moves:
        record = (str(each.record.games), str(each.record), percent(each.record.share)) if each.record else ()
        same = spelled(each.group[1 : _TWINS_NAMED + 1]) + " ..." * (len(each.group) > _TWINS_NAMED + 1)
        # The first moves differ by less than a percent.
        rows.append((str(each.move), str(each), percent(each.pressure, 2), *record, same))
    heads = ("Move", "Value", "Pressure", *("Played", "Results", "Score") * has_games, "The same by symmetry")
    click.echo()
    print_table(heads, rows, "<<>" + "><>" * has_games + "<")
    click.echo(
        f"\nPressure: the estimated chance that the opponent makes a mistake within {found.horizon} plies."
    )


def _drill(tree: Game, colour: Side, given: int) -> None:
    """Each line once, in a random order. A move that was recalled is not asked for again."""
    lines, recalled = lines_of(tree), dict[GameNode, bool]()
    random.shuffle(lines)
    click.echo(practice_help(tree.rules))
    try:
        for line in lines:
            for node in line[given:]:
                if node.position.turn != colour and node not in recalled:
                    recalled[node] = _recall(node, [each.move for each in line[: node.ply - 1] if each.move])
    except EOFError:
        click.echo()
    finally:
        click.echo(f"\nRecalled at the first try: {sum(recalled.values())} of {len(recalled)}.")


def _recall(node: GameNode, played: list[Move]) -> bool:
    assert node.parent is not None and node.move is not None
    position, wanted = node.parent.position, node.move
    click.echo(f"\n{f'After {spelled(played)}' if played else 'At the start'}:\n\n{position.diagram()}\n")
    is_right = asked_move(position, lambda: hint_at(wanted)) in twins(position, wanted)
    verdict = paint("Right:", "green") if is_right else "The repertoire has"
    click.echo(f"{verdict} {wanted} ({node.comment}).")
    return is_right
