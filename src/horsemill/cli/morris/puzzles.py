"""`horsemill morris puzzles`"""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from horsemill.cli.morris.advice import note_compiling, tables_advice
from horsemill.cli.morris.inputs import read_game_file
from horsemill.cli.morris.limits import DrawChoice, draw_options, seconds_option
from horsemill.cli.morris.options import record_rules_option, tables_option
from horsemill.cli.morris.painting import spelled
from horsemill.cli.morris.quiz import Quiz, heading
from horsemill.cli.morris.saving import (
    PAGE_SUFFIXES,
    check_page_out,
    check_pgn_out,
    out_option,
    write_pgn,
    write_text,
)
from horsemill.cli.options import encoding_option, examples, json_option, seed_option
from horsemill.cli.output import note, print_json, warn
from horsemill.machine import Progress
from horsemill.morris.analysis.practice.sheet import puzzle_sheet
from horsemill.morris.analysis.puzzles.hunt import (
    MAX_PLIES,
    MAX_PLIES_IF_RARE,
    MIN_PLIES,
    MOST_PUZZLES,
    find_puzzles,
)
from horsemill.morris.analysis.puzzles.puzzle import THEMES, Puzzle
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.wording import counted, listed

_QUIET_SECONDS = 5.0


def _as_stones(
    context: click.Context, parameter: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    if text is None:
        return None
    if match := re.fullmatch(r"\s*(\d{1,2})\s*(?:vs?\.?|against|[-,:x ])\s*(\d{1,2})\s*", text.lower()):
        return int(match[1]), int(match[2])
    raise click.BadParameter("give the solver's stones and the opponent's, like 7v4")


def _as_theme(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    name = "-".join(text.lower().replace("_", " ").replace("defense", "defence").split())
    return str(click.Choice(THEMES).convert(name, parameter, context))


def _as_plies(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[int, int | None]:
    if text is None:
        return MIN_PLIES, None
    if match := re.fullmatch(r"\s*(\d{1,3})\s*(?:(?:-|\.\.)\s*(\d{1,3})\s*)?", text):
        return int(match[1]), int(match[2] or match[1])
    raise click.BadParameter("give a length like 7, or a range like 5-11")


@click.command(
    "puzzles",
    epilog=examples(
        "horsemill morris puzzles --solve",
        "horsemill morris puzzles --theme double-mill --stones 7v4 --plies 5-11 --out sheet.pgn",
        "horsemill morris puzzles --file games.pgn --solve",
    ),
)
@click.option(
    "--count",
    type=click.IntRange(1, MOST_PUZZLES),
    default=10,
    show_default=True,
    metavar="N",
    help="How many.",
)
@click.option("--theme", callback=_as_theme, metavar="THEME", help=f"One of {', '.join(THEMES)}.")
@click.option(
    "--plies",
    callback=_as_plies,
    metavar="N[-M]",
    help="The length of the win, or of the longest loss that a defence avoids.  "
    f"[default: {MIN_PLIES}-{MAX_PLIES}; up to {MAX_PLIES_IF_RARE} for defences, placing and --file]",
)
@click.option(
    "--stones", callback=_as_stones, metavar="AvB", help="The solver's stones and the opponent's: 7v4."
)
@click.option("--file", metavar="FILE", help="Take the puzzles from these games, missed chances first.")
@click.option("--solve", is_flag=True, help="Solve them at the terminal.")
@out_option("Write them as PGN with diagrams (- is standard output), or to FILE.html as a sheet to print.")
@record_rules_option
@draw_options
@tables_option
@seed_option
@seconds_option(60.0, "How long to look for puzzles in all.")
@encoding_option
@json_option
def command(
    count: int,
    theme: str | None,
    plies: tuple[int, int | None],
    stones: tuple[int, int] | None,
    file: str | None,
    solve: bool,
    out: Path | None,
    rules: Rules | None,
    draws: DrawChoice,
    tables: Path | None,
    seed: int,
    seconds: float,
    encoding: str | None,
    as_json: bool,
) -> int:
    """Positions with one winning or saving move.

    They come from the tables, from your own games or, with no tables, from self-play. Each --seed gives
    other ones.
    """
    from horsemill.morris.tables import Tablebase

    if solve and (as_json or file == "-"):
        raise click.UsageError(
            f"--solve talks with you, so it cannot go with {'--json' if as_json else '--file -'}"
        )
    is_sheet = out is not None and out.suffix.lower() in PAGE_SUFFIXES
    (check_page_out if is_sheet else check_pgn_out)(out, file, output_is_taken=as_json or solve)
    games = None if file is None else read_game_file(file, rules, encoding)
    records = None if games is None else list(games)
    if games is not None and games.status and not records:
        return games.status
    for game in records or ():
        game.draws = draws.over(game.draws)
    found: list[Puzzle] = []
    is_whole = False
    with Tablebase.open(tables) as tablebase:
        puzzles = find_puzzles(
            tablebase,
            rules=rules or CLASSIC,
            count=count,
            theme=theme,
            min_plies=plies[0],
            max_plies=plies[1],
            stones=stones,
            games=records,
            seed=seed,
            seconds=seconds,
            progress=_reassurance(seconds),
            on_compile=note_compiling,
            draws=None if file else draws.over(),
        )
        remedies = ["more games" if file else "", "other --stones" if stones else "", "a wider --plies"]
        advice = f"try {listed([*filter(None, remedies), 'more --seconds'])}"
        used_rules = records[0].rules if records else rules or CLASSIC
        used_draws = records[0].draws if records else draws.over()
        if not tablebase.covers(Position.start(used_rules), used_draws.quiet_plies):
            advice += tables_advice(
                tables, used_rules, used_draws, "; or build the tables, which hold far more: "
            )
        kept = _kept(puzzles, found, count, advice)
        try:
            if solve:
                is_whole = Quiz(tablebase).run(kept) or len(found) == count
            else:
                _list(kept, as_json=as_json, quiet=out is not None)
                is_whole = True
        finally:
            if out and found and is_sheet:
                write_text(out, puzzle_sheet(found), counted(len(found), "puzzle"), is_whole=is_whole)
            elif out and found:
                write_pgn(out, [each.pgn() for each in found], "puzzle", is_whole=is_whole)
    return 0 if games is None else games.status


def _reassurance(seconds: float) -> Progress:
    """One note if the hunt drags on. A bar would cut into the puzzles, which come as they are found."""
    is_said = False

    def report(_: str, share: float) -> None:
        nonlocal is_said
        if not is_said and _QUIET_SECONDS < share * seconds < seconds:
            is_said = True
            note(f"Still looking, for at most {seconds:g} seconds in all. Ctrl-C keeps the puzzles so far.")

    return report


def _kept(puzzles: Iterator[Puzzle], found: list[Puzzle], count: int, advice: str) -> Iterator[Puzzle]:
    """The puzzles, each also added to `found`, and a warning at the end if they were too few."""
    for puzzle in puzzles:
        found.append(puzzle)
        yield puzzle
    if len(found) < count:
        warn(f"found {len(found)} of {counted(count, 'puzzle')}: {advice}")


def _list(puzzles: Iterator[Puzzle], *, as_json: bool, quiet: bool) -> None:
    solutions = []
    try:
        for number, puzzle in enumerate(puzzles, start=1):
            if as_json:
                print_json(puzzle.to_json())
            elif not quiet:
                click.echo(f"{heading(number, puzzle)}\n\n{puzzle.position.diagram()}\n")
                solutions.append(f"{number:3}. {spelled(puzzle.line)}")
    finally:
        # The puzzles shown before Ctrl-C get their solutions too.
        if solutions:
            click.echo("\n".join(["Solutions", *solutions]))
