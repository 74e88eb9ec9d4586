"""`horsemill morris analyze`"""

import textwrap
from pathlib import Path

import click

from horsemill.cli.morris.advice import ESTIMATES, note_compiling
from horsemill.cli.morris.inputs import position_arguments, read_pasted_games
from horsemill.cli.morris.limits import seconds_option
from horsemill.cli.morris.options import rules_option, tables_option
from horsemill.cli.morris.painting import painted, spelled
from horsemill.cli.options import examples, json_option
from horsemill.cli.output import note, print_json
from horsemill.morris.analysis.analyze import LINE_PLIES, MOST_LINE_PLIES, Analysis, analyze
from horsemill.morris.analysis.values import MoveValue
from horsemill.morris.rules.rule_set import Rules

_WIDTH = 80


@click.command(
    "analyze",
    epilog=examples(
        'horsemill morris analyze ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"',
        "horsemill morris analyze --file positions.txt --seconds 0.2 --json",
    ),
)
@position_arguments
@rules_option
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
@json_option
def command(
    position: str | None,
    file: str | None,
    rules: Rules,
    tables: Path | None,
    seconds: float,
    line: int,
    as_json: bool,
) -> int:
    """The value of a position and of every move.

    The answer is exact where the tables cover the position, and comes from a search elsewhere. Values ignore
    draws by repetition and by move count.
    """
    from horsemill.morris.tables import Tablebase

    positions = read_pasted_games(position, file, rules)
    hinted = set()
    with Tablebase.open(tables) as tablebase:
        for index, each in enumerate(positions):
            analysis = analyze(
                each.position, tablebase, seconds=seconds, line_plies=line, on_compile=note_compiling
            )
            if as_json:
                print_json(analysis.to_json())
            else:
                click.echo("\n" * (index > 0) + "\n".join(_report(analysis)))
            if analysis.hint and analysis.hint not in hinted:
                hinted.add(analysis.hint)
                note(f"horsemill: {analysis.hint}")
    return positions.status


def _report(analysis: Analysis) -> list[str]:
    position = analysis.position
    lines = [position.diagram(), ""]
    if winner := position.winner():
        return [*lines, f"{winner.capitalize()} has won: {position.ending()}."]
    source = "the tables" if analysis.depth is None else f"a search to depth {analysis.depth}"
    lines.append(f"{position.turn.capitalize()} to move: {painted(analysis)}, from {source}.")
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
    traps = f"  losing replies: {each.traps} of {each.replies}" if each.traps else ""
    return f"  {each.move!s:10}  {painted(each)}{traps}"
