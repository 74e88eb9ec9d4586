"""`horsemill morris match`"""

from __future__ import annotations

import os
import shlex
import shutil
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from horsemill.cli.morris.advice import estimates_note, note_compiling
from horsemill.cli.morris.limits import DrawChoice, draw_options, seconds_option
from horsemill.cli.morris.options import rules_option, tables_option
from horsemill.cli.morris.saving import check_pgn_out, out_option
from horsemill.cli.options import examples, json_option, seed_option
from horsemill.cli.output import note, print_json
from horsemill.errors import InputError
from horsemill.files import claim_new, save_partial, write_atomically
from horsemill.morris.analysis.player import LEVELS
from horsemill.morris.analysis.review.judgement import doubt, numbered
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import counted, quote

if TYPE_CHECKING:
    from horsemill.morris.protocol.match import Opponent, Terms
    from horsemill.morris.protocol.score import MatchGame, MatchReport

_VERBS = {"win": "won", "draw": "drew", "loss": "lost"}


@click.command(
    "match",
    epilog=examples(
        'horsemill morris match "./my-engine --uci"',
        "horsemill morris match --agent my_bot:choose --level club",
        'horsemill morris match "tgf mill uci" --games 100 --option SkillLevel=10 --out sanmill.pgn',
    ),
)
@click.argument("program", metavar="[COMMAND]", required=False)
@click.option(
    "--agent",
    metavar="MODULE:FUNCTION",
    help="In place of COMMAND: a Python function that takes a Position and returns a move.",
)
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
    help="How long the opponent may take to start, or overstep its time, before it loses the game.",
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
    type=click.IntRange(0, 24),
    default=4,
    show_default=True,
    metavar="N",
    help="Start each pair of games with this many random plies that keep the game's value.",
)
@click.option(
    "--option", "options", multiple=True, metavar="NAME=VALUE", help="Set an option of the other engine."
)
@rules_option
@draw_options
@tables_option
@seed_option
@out_option("Where to save the games as annotated PGN.  [default: match.pgn, or match-2.pgn and so on]")
@json_option
def command(
    program: str | None,
    agent: str | None,
    games: int,
    seconds: float,
    timeout: float,
    level: str,
    opening_plies: int,
    options: tuple[str, ...],
    rules: Rules,
    draws: DrawChoice,
    tables: Path | None,
    seed: int,
    out: Path | None,
    as_json: bool,
) -> None:
    """Play an engine or a Python function against horsemill, and list its mistakes.

    The engine that COMMAND starts speaks the protocol of `horsemill morris engine`. An opponent that hangs,
    dies, raises an exception or moves illegally loses that game. The score is given from its side.
    """
    from horsemill.morris.protocol.match import Terms, play_match
    from horsemill.morris.protocol.score import MatchReport
    from horsemill.morris.tables import Tablebase

    terms = Terms(games, seconds, timeout, opening_plies, rules, level, seed, draws.over())
    opponent = _opponent(program, agent, options, terms)
    for word in _split(program) if program else [None]:
        check_pgn_out(out, word)
    played: list[MatchGame] = []
    record = _Record(out)
    try:
        with (
            Tablebase.open(tables) as base,
            closing(play_match(opponent, terms, base, note_compiling)) as match,
        ):
            for each in match:
                played.append(each)
                record.add(each.game.pgn())
                _show(each, as_json)
    finally:
        # A match that is stopped midway still reports the games that were played.
        record.close(is_whole=len(played) == games)
        if played:
            subject = "The agent" if agent else "The other engine"
            advice = estimates_note(tables, rules, draws.over())
            _report(MatchReport(tuple(played)), subject, record.path, as_json, advice)


class _Record:
    """The games so far, on disk. An earlier file at `--out` gives way only to a whole match."""

    def __init__(self, out: Path | None) -> None:
        self._out = out
        self.path = out or claim_new("match.pgn")
        self._games: list[str] = []
        self._saved = 0

    def add(self, game: str) -> None:
        self._games.append(game)
        self._save()

    def close(self, is_whole: bool) -> None:
        if len(self._games) > self._saved:
            self._save()
        if self._out is None and not self._games:
            with suppress(OSError):
                self.path.unlink()
        elif is_whole and self._out not in (None, self.path):
            interim, self.path = self.path, self._out or self.path
            self._save()
            interim.unlink(missing_ok=True)

    def _save(self) -> None:
        content = "\n".join(self._games).encode()
        if self._saved:
            write_atomically(self.path, content)
        else:
            self.path = save_partial(self.path, content)
        self._saved = len(self._games)


def _opponent(program: str | None, agent: str | None, options: tuple[str, ...], terms: Terms) -> Opponent:
    from horsemill.morris.protocol.agent import Agent
    from horsemill.morris.protocol.guest import Guest
    from horsemill.morris.protocol.settings import rule_options

    if program is not None and agent is None:
        settings = rule_options(terms.rules, terms.draws) | dict(map(_pair, options))
        return Guest(_split(program), settings, terms.timeout)
    if program is not None or agent is None:
        raise click.UsageError("name one opponent: the COMMAND that starts an engine, or --agent")
    if options:
        raise click.UsageError("--option is for an engine, and an agent has none")
    return Agent(agent, terms.rules, terms.seed, terms.timeout)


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


def _show(each: MatchGame, as_json: bool) -> None:
    if as_json:
        note(_headline(each))
    else:
        click.echo("\n".join([_headline(each), *_mistake_lines(each)]))
    if each.traceback:
        note(each.traceback.rstrip())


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


def _report(report: MatchReport, subject: str, out: Path, as_json: bool, advice: str) -> None:
    if as_json:
        print_json({**report.to_json(), "file": str(out)})
    else:
        forfeits = f" ({report.forfeits} by forfeit)" if report.forfeits else ""
        click.echo(
            f"{subject} won {report.wins}, drew {report.draws} and lost {report.losses}{forfeits}, "
            f"with {counted(report.mistakes, 'mistake')}{'' if report.proven else ' by estimate'}."
        )
        if report.moves:
            kept = f"{report.moves - report.mistakes} of {report.moves} ({report.kept_value:.1%})"
            click.echo(f"Moves that kept the value{doubt(report.proven)}: {kept}.")
        click.echo(f"Elo difference: {report.elo}.")
    note(f"Wrote {counted(len(report.games), 'game')} to {out}.")
    if not report.proven:
        note(advice)
