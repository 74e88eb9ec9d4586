"""`horsemill morris review`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from horsemill.cli.morris.advice import ESTIMATES, estimates_note, note_compiling
from horsemill.cli.morris.inputs import read_game_file
from horsemill.cli.morris.limits import DrawChoice, draw_options, seconds_option
from horsemill.cli.morris.options import record_rules_option, tables_option
from horsemill.cli.morris.painting import paint, painted
from horsemill.cli.morris.saving import STANDARD_OUTPUT, check_pgn_out, out_option, write_pgn
from horsemill.cli.options import encoding_option, examples, json_option
from horsemill.cli.output import note, print_json, progress_bar, warn
from horsemill.morris.analysis.review.judgement import ReviewedMove, doubt
from horsemill.morris.analysis.review.reviewer import Review, Summary, review
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import counted

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

_COLOURS = {"mistake": "red", "inaccuracy": "yellow", "slower win": "yellow"}


@click.command(
    "review",
    epilog=examples(
        "horsemill morris review games.pgn", "horsemill morris review games.pgn --faults --out annotated.pgn"
    ),
)
@click.argument("file")
@record_rules_option
@draw_options
@tables_option
@seconds_option(0.1, "How long to search each position that no table covers.")
@click.option("--faults", is_flag=True, help="List only the moves that are remarked on.")
@out_option("Also write the games as annotated PGN (- is standard output).")
@encoding_option
@json_option
def command(
    file: str,
    rules: Rules | None,
    draws: DrawChoice,
    tables: Path | None,
    seconds: float,
    faults: bool,
    out: Path | None,
    encoding: str | None,
    as_json: bool,
) -> int:
    """Judge every move of every game in FILE.

    With tables, a move is a mistake only if it changes the game's value, under its draw rules. Without them,
    judgements are estimates. FILE may be PGN, a PlayOK record or a list of moves; - is standard input.
    """
    from horsemill.morris.tables import Tablebase

    check_pgn_out(out, file, output_is_taken=as_json)
    games = read_game_file(file, rules, encoding)
    annotated: list[str] = []
    advice: dict[str, None] = {}
    is_whole = False
    try:
        with Tablebase.open(tables) as tablebase:
            for number, game in enumerate(games, start=1):
                game.draws = draws.over(game.draws)
                with progress_bar() as progress:
                    result = review(
                        game, tablebase, seconds=seconds, progress=progress, on_compile=note_compiling
                    )
                for warning in result.warnings[len(game.warnings) :]:
                    warn(f"game {number}: {warning}")
                if not result.proven:
                    advice |= dict.fromkeys(_advice(result, tablebase, tables).splitlines())
                if out:
                    annotated.append(result.annotated().pgn())
                if as_json:
                    print_json(result.to_json())
                elif out != STANDARD_OUTPUT:
                    click.echo("\n" * (number > 1) + "\n".join(_report(result, number, faults)))
        is_whole = True
    finally:
        # A long file that is stopped midway keeps the games that were done.
        if out and annotated:
            write_pgn(out, annotated, "annotated game", is_whole=is_whole)
    for line in advice:
        note(line)
    return games.status


def _advice(result: Review, tablebase: Tablebase, folder: Path | None) -> str:
    """What would prove more: the tables, or else those under the game's count."""
    if all(tablebase.covers(each.position) for each in result.moves):
        return "\n".join(filter(None, [ESTIMATES, result.hint and f"horsemill: {result.hint}"]))
    return estimates_note(folder, result.game.rules, result.game.draws)


def _report(result: Review, number: int, faults_only: bool) -> list[str]:
    game = result.game
    names = {side: _printable(game.tags.get(side, "?")) for side in ("White", "Black")}
    players = "" if set(names.values()) == {"?"} else f"{names['White']} - {names['Black']}, "
    title = paint(f"Game {number}: {players}{result.result}, {game.rules} rules", bold=True)
    if not result.moves:
        return [title, result.verdict]
    rows = [_row(each) for each in result.moves if _remarks(each) or not faults_only]
    heading = f"{'Move':18}{'Before':19}{'After':19}{'Best':11}Judgement"
    return [
        title,
        *(["", heading, *rows] if rows else []),
        "",
        *([result.draw.text] if result.draw else []),
        result.verdict,
        _summary("white", result.white, result.moves),
        _summary("black", result.black, result.moves),
    ]


def _row(each: ReviewedMove) -> str:
    number, move = each.numbered.split()
    judgement = each.judgement + doubt(each.proven)
    if each.missed_double_mill:
        judgement += f", missed the double mill {each.missed_double_mill}"
    values = painted(each.before, 19) + painted(each.after, 19)
    row = f"{number:7}{move:11}{values}{each.best!s:11}{paint(judgement, _COLOURS.get(each.judgement))}"
    if each.refutation:
        row += f"\n{'':7}It {each.refutation.reason}.\n{'':7}{each.refutation.lines}"
    return row


def _remarks(each: ReviewedMove) -> bool:
    return each.is_fault or each.missed_double_mill is not None


def _summary(side: str, summary: Summary, moves: tuple[ReviewedMove, ...]) -> str:
    player = side.capitalize() + doubt(all(each.proven for each in moves if each.side == side))
    if not summary.moves:
        return f"{player}: no moves."
    parts = [counted(summary.moves, "move"), counted(summary.mistakes, "mistake")]
    extras = {
        "inaccurate move": summary.inaccuracies,
        "slower win": summary.slower_wins,
        "missed double mill": summary.missed_double_mills,
    }
    parts += [counted(count, noun) for noun, count in extras.items() if count]
    skill = "no move could go wrong"
    if summary.accuracy is not None:
        skill = f"accuracy {summary.accuracy:.0%} in {counted(summary.decisions, 'decision')}"
    return f"{player}: {', '.join(parts)}; {skill}."


def _printable(name: str) -> str:
    """A name from a record must not carry escape sequences to the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)
