"""`horsemill morris match`"""

from __future__ import annotations

import os
import shlex
import shutil
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from horsemill.cli.morris.advice import estimates_note, note_compiling
from horsemill.cli.morris.limits import seconds_option
from horsemill.cli.morris.options import rules_option, tables_option
from horsemill.cli.morris.saving import check_pgn_out, out_option
from horsemill.cli.options import examples, json_option, seed_option
from horsemill.cli.output import note, print_json
from horsemill.errors import InputError
from horsemill.files import write_atomically
from horsemill.morris.analysis.player import LEVELS
from horsemill.morris.analysis.review.judgement import doubt, numbered
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import counted, quote

if TYPE_CHECKING:
    from horsemill.morris.protocol.match import MatchGame, MatchReport

_VERBS = {"win": "won", "draw": "drew", "loss": "lost"}


@click.command(
    "match",
    epilog=examples(
        'horsemill morris match "./my-engine --uci"',
        'horsemill morris match "tgf mill uci" --games 100 --option SkillLevel=10 --out sanmill.pgn',
    ),
)
@click.argument("program", metavar="COMMAND")
@click.option(
    "--games",
    type=click.IntRange(1, 10_000),
    default=10,
    show_default=True,
    metavar="N",
    help="Games to play.",
)
@seconds_option(0.1, "Each side's time for a move.")
@click.option(
    "--timeout",
    type=float,
    default=10.0,
    show_default=True,
    metavar="S",
    help="How long the other engine may take to start, or overstep its time, before it loses the game.",
)
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    default="perfect",
    show_default=True,
    help="How well horsemill plays. Without tables, perfect is its engine at full strength.",
)
@click.option(
    "--opening-plies",
    type=click.IntRange(0, 18),
    default=4,
    show_default=True,
    metavar="N",
    help="Start each pair of games with this many random plies that keep the game drawn.",
)
@click.option(
    "--option", "options", multiple=True, metavar="NAME=VALUE", help="Set an option of the other engine."
)
@rules_option
@tables_option
@seed_option
@out_option("Where to save the games as annotated PGN.  [default: match.pgn, or match-2.pgn and so on]")
@json_option
def command(
    program: str,
    games: int,
    seconds: float,
    timeout: float,
    level: str,
    opening_plies: int,
    options: tuple[str, ...],
    rules: Rules,
    tables: Path | None,
    seed: int,
    out: Path | None,
    as_json: bool,
) -> None:
    """Play the engine that COMMAND starts against horsemill, and list its mistakes.

    The engine speaks the protocol of `horsemill morris engine`. If it hangs, dies or moves illegally, it
    loses that game and is started again for the next. The score is given from its side.
    """
    from horsemill.morris.protocol.match import MatchReport, Terms, play_match
    from horsemill.morris.tables import Tablebase

    words = _split(program)
    terms = Terms(games, seconds, timeout, opening_plies, rules, level, seed, dict(map(_pair, options)))
    out = out or _unused_name()
    for word in words:
        check_pgn_out(out, word, output_is_taken=True)
    played: list[MatchGame] = []
    records: list[str] = []
    try:
        with Tablebase.open(tables) as base, closing(play_match(words, terms, base, note_compiling)) as match:
            for each in match:
                records.append(each.game.pgn())
                write_atomically(out, "\n".join(records).encode())
                played.append(each)
                if as_json:
                    note(_headline(each))
                else:
                    click.echo("\n".join([_headline(each), *_mistake_lines(each)]))
    finally:
        # A match that is stopped midway still reports the games that were played.
        if played:
            _report(MatchReport(tuple(played)), out, as_json, estimates_note(tables, rules))


def _split(program: str) -> list[str]:
    if shutil.which(program):
        return [program]  # A path with spaces needs no quotes of its own.
    try:
        # On Windows a backslash is part of a path, and escapes nothing.
        words = shlex.split(program.replace("\\", "\\\\") if os.name == "nt" else program)
    except ValueError as error:
        raise InputError(f"cannot read the command {quote(program)}: {str(error).lower()}") from None
    if not words:
        raise InputError("the command is empty: name the program that plays")
    return words


def _pair(option: str) -> tuple[str, str]:
    name, equals, value = option.partition("=")
    if not (name.strip() and equals and option.isprintable()):
        raise InputError(f"--option takes NAME=VALUE, not {quote(option)}")
    return name.strip(), value.strip()


def _unused_name() -> Path:
    names = (Path("match.pgn" if number == 1 else f"match-{number}.pgn") for number in count(1))
    return next(name for name in names if not name.exists())


def _headline(each: MatchGame) -> str:
    name, plies = each.game.tags[each.side.capitalize()], len(each.game.moves)
    return (
        f"Game {each.number}: {name} {_VERBS[each.outcome]} as {each.side.capitalize()} "
        f"after {plies} {'ply' if plies == 1 else 'plies'} ({each.reason})."
    )


def _mistake_lines(each: MatchGame) -> list[str]:
    return [
        f"  Mistake{doubt(move.proven)}: {numbered(move.ply, move.position, move.move)}, "
        f"from {move.before} to {move.after}. Best was {move.best} in {move.position}"
        for move in each.mistakes
    ]


def _report(report: MatchReport, out: Path, as_json: bool, advice: str) -> None:
    if as_json:
        print_json({**report.to_json(), "file": str(out)})
    else:
        forfeits = f" ({report.forfeits} by forfeit)" if report.forfeits else ""
        click.echo(
            f"The other engine won {report.wins}, drew {report.draws} and lost {report.losses}{forfeits}, "
            f"with {counted(report.mistakes, 'mistake')}{'' if report.proven else ' by estimate'}."
        )
    note(f"Wrote {counted(len(report.games), 'game')} to {out}.")
    if not report.proven:
        note(advice)
