"""`horsemill morris mistakes`"""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import click

from horsemill.cli.morris.advice import note_compiling
from horsemill.cli.morris.coaching import (
    asked_move,
    check_can_talk,
    files_argument,
    player_option,
    practice_help,
    read_game_files,
)
from horsemill.cli.morris.limits import DrawChoice, draw_options, seconds_option
from horsemill.cli.morris.options import record_rules_option, tables_option
from horsemill.cli.morris.painting import paint
from horsemill.cli.morris.saving import check_page_out, out_option, write_text
from horsemill.cli.options import encoding_option, examples, json_option, threads_option
from horsemill.cli.output import note, print_json, progress_bar
from horsemill.machine import thread_count
from horsemill.morris.analysis.instinct import hint_at
from horsemill.morris.analysis.practice.mistakes import MistakePuzzle, mistake_puzzles
from horsemill.morris.analysis.practice.sheet import puzzle_sheet
from horsemill.morris.analysis.reasons.refutation import KINDS
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import counted


@click.command(
    "mistakes",
    epilog=examples(
        "horsemill morris mistakes games.pgn --player Ada --solve",
        "horsemill morris mistakes games.pgn --player Ada --reason two-open-mills --out sheet.html",
    ),
)
@files_argument
@player_option
@click.option(
    "--reason",
    type=click.Choice(KINDS, case_sensitive=False),
    metavar="KIND",
    help=f"Only one of: {', '.join(KINDS)}.",
)
@click.option(
    "--count", type=click.IntRange(min=1), default=12, show_default=True, metavar="N", help="How many."
)
@click.option("--solve", is_flag=True, help="Solve them at the terminal.")
@out_option("Write them as an HTML sheet to print, with the answers on the last page (- is standard output).")
@record_rules_option
@draw_options
@tables_option
@seconds_option(0.1, "How long to search each position that no table covers.")
@threads_option
@encoding_option
@json_option
def command(
    files: tuple[str, ...],
    player: str | None,
    reason: str | None,
    count: int,
    solve: bool,
    out: Path | None,
    rules: Rules | None,
    draws: DrawChoice,
    tables: Path | None,
    seconds: float,
    threads: int | None,
    encoding: str | None,
    as_json: bool,
) -> int:
    """Puzzles made from your own mistakes.

    Each is the position before a mistake, and any move that keeps its value solves it. Those that went wrong
    most often come first, and then the plainest.
    """
    from horsemill.morris.tables import Tablebase

    if solve:
        check_can_talk("--solve", files, as_json=as_json)
    check_page_out(out, *files, output_is_taken=as_json or solve)
    games, status = read_game_files(files, rules, draws, encoding)
    with Tablebase.open(tables) as tablebase, progress_bar() as progress:
        found = mistake_puzzles(
            games,
            tablebase,
            player=player,
            reason=reason,
            seconds=seconds,
            processes=thread_count(threads),
            progress=progress,
            on_compile=note_compiling,
        )
        puzzles = list(islice(found, count))
    if not puzzles:
        note(f"These games have no {'such ' * bool(reason)}mistake to make a puzzle of.")
        return status
    if out:
        write_text(out, puzzle_sheet(puzzles, "Puzzles from your own games"), counted(len(puzzles), "puzzle"))
    if solve:
        _quiz(puzzles)
    elif as_json:
        for puzzle in puzzles:
            print_json(puzzle.to_json())
    elif not out:
        for number, puzzle in enumerate(puzzles, start=1):
            _show(number, puzzle)
        click.echo(
            "\n".join(
                ["Solutions", *(f"{number:3}. {each.lesson}" for number, each in enumerate(puzzles, 1))]
            )
        )
    return status


def _show(number: int, puzzle: MistakePuzzle) -> None:
    task = paint(f"Puzzle {number}: {puzzle.task}.", bold=True)
    click.echo(f"{task}\nFrom {puzzle.origin}.\n\n{puzzle.position.diagram()}\n")


def _quiz(puzzles: Sequence[MistakePuzzle]) -> None:
    results: list[bool] = []
    click.echo(practice_help(puzzles[0].position.rules))
    try:
        for number, puzzle in enumerate(puzzles, start=1):
            click.echo()
            _show(number, puzzle)
            results.append(_pose(puzzle))
    except EOFError:
        click.echo()
    finally:
        click.echo(f"\nSolved at the first try: {sum(results)} of {len(results)}.")


def _pose(puzzle: MistakePuzzle) -> bool:
    """Whether it was solved unaided."""
    aids: list[str] = []

    def aid(text: str) -> str:
        aids.append(text)
        return text

    while move := asked_move(puzzle.position, lambda: aid(hint_at(puzzle.solutions[0]))):
        if not (objection := puzzle.objection(move)):
            click.echo(paint("Solved.", "green"))
            break
        click.echo(aid(f"{objection} Try again."))
    click.echo(f"{puzzle.lesson}\n{puzzle.refutation.lines}")
    return move is not None and not aids
