"""`horsemill morris analyze`"""

import textwrap
from pathlib import Path

import click

from horsemill.cli.morris.advice import ESTIMATES, note_compiling
from horsemill.cli.morris.inputs import position_arguments, read_pasted_games
from horsemill.cli.morris.limits import DrawChoice, draw_options, seconds_option
from horsemill.cli.morris.options import record_rules_option, tables_option
from horsemill.cli.morris.painting import painted, spelled
from horsemill.cli.options import encoding_option, examples, json_option
from horsemill.cli.output import note, print_json
from horsemill.morris.analysis.analyze import LINE_PLIES, MOST_LINE_PLIES, Analysis, analyze
from horsemill.morris.analysis.values import MoveValue, Subject
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.rule_set import Rules

_WIDTH = 80


@click.command(
    "analyze",
    epilog=examples(
        'horsemill morris analyze ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"',
        "horsemill morris analyze d6 d2 f4 b4",
        "horsemill morris analyze game.pgn --quiet-plies 50",
        "horsemill morris analyze --file positions.txt --seconds 0.2 --json",
    ),
)
@position_arguments
@record_rules_option
@draw_options
@tables_option
@seconds_option(1.0, "How long to search a position that no table covers.")
@click.option(
    "--line",
    type=click.IntRange(0, MOST_LINE_PLIES),
    default=LINE_PLIES,
    show_default=True,
    metavar="PLIES",
    help="How much of the main line to give.",
)
@encoding_option
@json_option
def command(
    position: str | None,
    file: str | None,
    rules: Rules | None,
    draws: DrawChoice,
    tables: Path | None,
    seconds: float,
    line: int,
    encoding: str | None,
    as_json: bool,
) -> int:
    """The value of a position and of every move.

    POSITION may also be a list of moves or a record, whose end is analysed under the game's draw rules, with
    its count of quiet plies and its repetitions. So is a FEN with a count. A bare position is valued without
    draw rules, unless --quiet-plies or --repetitions is given.

    The answer is exact where the tables cover the position, and comes from a search elsewhere.
    """
    from horsemill.morris.tables import Tablebase

    games = read_pasted_games(position, file, rules, encoding)
    hinted = set()
    with Tablebase.open(tables) as tablebase:
        for index, each in enumerate(games):
            analysis = analyze(
                _subject(each, draws), tablebase, seconds=seconds, line_plies=line, on_compile=note_compiling
            )
            if as_json:
                print_json(analysis.to_json())
            else:
                click.echo("\n" * (index > 0) + "\n".join(_report(analysis)))
            if analysis.hint and analysis.hint not in hinted:
                hinted.add(analysis.hint)
                note(f"horsemill: {analysis.hint}")
    return games.status


def _subject(game: Game, draws: DrawChoice) -> Subject:
    if not (game.moves or game.root.quiet_plies or draws or game.draws != DrawRules()):
        return game.position
    game.draws = draws.over(game.draws)
    return game


def _report(analysis: Analysis) -> list[str]:
    position = analysis.position
    lines = [position.diagram(), ""]
    if analysis.ending:
        winner = position.winner()
        return [*lines, f"{f'{winner.capitalize()} has won' if winner else 'A draw'}: {analysis.ending}."]
    source = "from the tables" if analysis.value else "an estimate"
    if analysis.depth is not None:
        source = f"from a search to depth {analysis.depth}"
    side = f"{position.turn.capitalize()} to move"
    if analysis.caveat:
        lines.append(f"{side}: {analysis.caveat}.")
        side = "As the game stands" if analysis.draws else "Without the limit"
    lines.append(f"{side}: {painted(analysis)}, {source}.")
    if analysis.draws and (limit := analysis.draws.limit(position)) and (analysis.count or analysis.caveat):
        lines.append(f"Quiet plies: {analysis.count} of {limit}.")
    if analysis.line:
        lines += textwrap.wrap(
            f"Main line: {spelled(analysis.line)}", _WIDTH, subsequent_indent="  ", break_on_hyphens=False
        )
    if analysis.double_mills:
        lines.append(f"Double mills: {spelled(analysis.double_mills)}")
    lines += ["", *(_row(each) for each in analysis.moves)]
    if any(each.value is None for each in analysis.moves):
        lines += ["", ESTIMATES]
    return lines


def _row(each: MoveValue) -> str:
    remarks = [each.caveat] if each.caveat else []
    if each.value and each.plies is None and (each.plies_to_capture or 0) > 1:
        remarks.append(f"a capture or the end within {each.plies_to_capture} plies")
    if each.traps:
        remarks.append(f"losing replies: {each.traps} of {each.replies}")
    return f"  {each.move!s:10}  {painted(each)}  {'; '.join(remarks)}".rstrip()
