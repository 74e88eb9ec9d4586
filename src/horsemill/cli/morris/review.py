"""`horsemill morris review`"""

from __future__ import annotations

from pathlib import Path

import click

from horsemill.cli.morris.advice import estimates_note, note_compiling
from horsemill.cli.morris.inputs import read_game_file
from horsemill.cli.morris.limits import seconds_option
from horsemill.cli.morris.options import record_rules_option, tables_option
from horsemill.cli.morris.painting import paint, painted
from horsemill.cli.morris.saving import STANDARD_OUTPUT, check_pgn_out, out_option, write_pgn
from horsemill.cli.options import examples, json_option
from horsemill.cli.output import note, print_json, progress_bar
from horsemill.morris.analysis.review.judgement import ReviewedMove, doubt, numbered
from horsemill.morris.analysis.review.reviewer import Review, Summary, review
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import counted

_COLOURS = {"mistake": "red", "inaccuracy": "yellow", "slower win": "yellow"}


@click.command(
    "review",
    epilog=examples(
        "horsemill morris review games.pgn", "horsemill morris review games.pgn --faults --out annotated.pgn"
    ),
)
@click.argument("file")
@record_rules_option
@tables_option
@seconds_option(0.1, "How long to search each position that no table covers.")
@click.option("--faults", is_flag=True, help="List only the moves that are remarked on.")
@out_option("Also write the games as annotated PGN (- is standard output).")
@json_option
def command(
    file: str,
    rules: Rules | None,
    tables: Path | None,
    seconds: float,
    faults: bool,
    out: Path | None,
    as_json: bool,
) -> int:
    """Judge every move of every game in FILE.

    With tables, a move is a mistake only if it changes the game's value. Without them, judgements are
    estimates. FILE may be PGN, a PlayOK record or a list of moves; - is standard input.
    """
    from horsemill.morris.tables import Tablebase

    check_pgn_out(out, file, output_is_taken=as_json)
    games = read_game_file(file, rules)
    annotated: list[str] = []
    estimated: Rules | None = None
    try:
        with Tablebase.open(tables) as tablebase:
            for number, game in enumerate(games, start=1):
                with progress_bar() as progress:
                    result = review(
                        game, tablebase, seconds=seconds, progress=progress, on_compile=note_compiling
                    )
                estimated = estimated if result.proven else game.rules
                if out:
                    annotated.append(result.annotated().pgn())
                if as_json:
                    print_json(result.to_json())
                elif out != STANDARD_OUTPUT:
                    click.echo("\n" * (number > 1) + "\n".join(_report(result, number, faults)))
    finally:
        # A long file that is stopped midway keeps the games that were done.
        if out and annotated:
            write_pgn(out, annotated, "annotated game")
    if estimated:
        note(estimates_note(tables, estimated))
    return games.status


def _report(result: Review, number: int, faults_only: bool) -> list[str]:
    game = result.game
    names = {side: _printable(game.tags.get(side, "?")) for side in ("White", "Black")}
    players = "" if set(names.values()) == {"?"} else f"{names['White']} - {names['Black']}, "
    title = paint(f"Game {number}: {players}{result.result}, {game.rules} rules", bold=True)
    if not result.moves:
        return [title, "It has no moves."]
    rows = [_row(each) for each in result.moves if _remarks(each) or not faults_only]
    heading = f"{'Move':18}{'Before':19}{'After':19}{'Best':11}Judgement"
    return [
        title,
        *(["", heading, *rows] if rows else []),
        "",
        _verdict(result),
        _summary("white", result.white, result.moves),
        _summary("black", result.black, result.moves),
    ]


def _row(each: ReviewedMove) -> str:
    number, move = numbered(each.ply, each.position, each.move).split()
    judgement = each.judgement + doubt(each.proven)
    if each.missed_double_mill:
        judgement += f", missed the double mill {each.missed_double_mill}"
    values = painted(each.before, 19) + painted(each.after, 19)
    return f"{number:7}{move:11}{values}{each.best!s:11}{paint(judgement, _COLOURS.get(each.judgement))}"


def _remarks(each: ReviewedMove) -> bool:
    return each.is_fault or each.missed_double_mill is not None


def _verdict(result: Review) -> str:
    if result.deciding_ply is None:
        last = result.moves[-1]
        return (
            f"No move decided the result{doubt(result.proven)}. "
            f"At the end, {last.side.capitalize()} stood at: {last.after}."
        )
    each = result.moves[result.deciding_ply - 1]
    move = numbered(each.ply, each.position, each.move)
    # A proven mistake is surely the deciding one only if no later move changed the value.
    is_sure = all(later.before.value and later.after.value for later in result.moves[each.ply - 1 :])
    return (
        f"Deciding move{doubt(is_sure)}: {move} by {each.side.capitalize()}, "
        f"from {each.before} to {each.after}. Best was {each.best}."
    )


def _summary(side: str, summary: Summary, moves: tuple[ReviewedMove, ...]) -> str:
    player = side.capitalize() + doubt(all(each.proven for each in moves if each.side == side))
    if summary.accuracy is None:
        return f"{player}: no moves."
    parts = [counted(summary.moves, "move"), counted(summary.mistakes, "mistake")]
    extras = {
        "inaccurate move": summary.inaccuracies,
        "slower win": summary.slower_wins,
        "missed double mill": summary.missed_double_mills,
    }
    parts += [counted(count, noun) for noun, count in extras.items() if count]
    return f"{player}: {', '.join(parts)}; accuracy {summary.accuracy:.0%}."


def _printable(name: str) -> str:
    """A name from a record must not carry escape sequences to the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)
