"""One game at the terminal: the dialogue of `horsemill morris play`."""

from __future__ import annotations

import re
import textwrap
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from horsemill.cli.morris.advice import as_typed, note_compiling, tables_advice
from horsemill.cli.morris.painting import paint, painted, spelled
from horsemill.cli.morris.prompt import ask, explain, move_help, typed_move
from horsemill.cli.output import check_out, note, warn
from horsemill.errors import InputError, StorageError
from horsemill.files import write_atomically, write_new
from horsemill.morris.analysis.analyze import analyze
from horsemill.morris.analysis.player import LEVELS, Player
from horsemill.morris.formats import board_text, status
from horsemill.morris.rules.game import BLACK_WINS, WHITE_WINS, Game

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

_FEW_PLIES = 10
_COMMANDS = f"""\
  hint         the best move and its value
  back         take back your last move
  moves        list the legal moves
  board        show the board and the position as one line
  level NAME   {", ".join(LEVELS)}
  save [FILE]  save the game as PGN
  resign
  quit         Ctrl-C also quits, and saves the game first"""
_OPPONENT = re.compile(rf"horsemill \(({'|'.join(LEVELS)})\)")


def seating(game: Game) -> tuple[str | None, str | None]:
    """The person's side and the opponent's level, as far as a saved game's tags tell them."""
    for tag, person in (("White", "black"), ("Black", "white")):
        if match := _OPPONENT.fullmatch(game.tags.get(tag, "")):
            return person, match[1]
    return None, None


class _Quit(Exception):
    pass


class Sitting:
    def __init__(
        self, game: Game, person: str, tables: Tablebase, seconds: float, seed: int | None, out: Path | None
    ) -> None:
        self._game = game
        self._person = person
        self._tables = tables
        self._seconds = seconds
        self._seed = seed
        self._out = out
        self._saves_each_move = out is not None
        self._unsaved = False
        self._commands: dict[str, Callable[[str], None]] = {
            **dict.fromkeys(
                ["help", "?", ""], lambda _: click.echo(f"{move_help(game.rules)} Or:\n{_COMMANDS}")
            ),
            **dict.fromkeys(["back", "undo", "takeback"], self._take_back),
            **dict.fromkeys(["quit", "exit", "q"], self._quit),
            "hint": self._hint,
            "moves": self._list_moves,
            "board": lambda _: click.echo(f"\n{self._game.position.diagram()}\n"),
            "level": self._set_level,
            "save": self._save,
            "resign": self._resign,
        }

    def run(self, level: str) -> None:
        own_tag = self._person.capitalize()
        if _OPPONENT.fullmatch(self._game.tags.setdefault(own_tag, "Human")):
            self._game.tags[own_tag] = "Human"
        self._game.tags.setdefault("Date", time.strftime("%Y.%m.%d"))
        click.echo(f"You play {own_tag}, by the {self._game.rules} rules. Type help for the commands.")
        self._set_level(level)
        try:
            self._go_on()
            while True:
                self._obey(ask("Game over> " if self._game.is_over() else f"{own_tag}> "))
        except _Quit:
            if self._unsaved:
                click.echo(f"The game was not saved. Its moves:\n{self._game.move_list()}", nl=False)
        except BaseException as reason:
            # Ctrl-C, the end of the input or a damaged table: none of them may cost the game.
            self._rescue()
            if not isinstance(reason, EOFError):
                raise

    def _obey(self, answer: str) -> None:
        word, _, rest = answer.partition(" ")
        try:
            self._commands.get(word.lower(), lambda _: self._move(answer))(rest.strip())
        except InputError as error:
            explain(error)
        except StorageError as error:
            click.echo(f"Not saved: {error}.")

    def _move(self, text: str) -> None:
        self._require_play()
        if move := typed_move(text, self._game.position):
            self._game.push(move)
            self._changed()
            self._go_on()

    def _go_on(self) -> None:
        """Let the opponent move if it is its turn, and show where that leaves the game."""
        game = self._game
        if game.position.turn != self._person and not game.is_over():
            move = self._player.choose(game)
            game.push(move)
            self._changed()
            click.echo(paint(f"{self._opponent_tag()} plays {move}.", bold=True))
        click.echo(f"\n{board_text(game.position)}\n")
        if game.is_over():
            winner = game.result().winner
            verdict = "A draw" if winner is None else "You win" if winner == self._person else "You lose"
            click.echo(paint(f"{verdict}: {game.result()}.", bold=True) + " Type save, back or quit.")
        else:
            click.echo(status(game.position))
            left = game.standing().plies_left()
            if left and left <= _FEW_PLIES and not game.position.mover_in_hand:
                click.echo(
                    f"Without a capture, the game is drawn in {left} {'ply' if left == 1 else 'plies'}."
                )

    def _hint(self, _: str) -> None:
        self._require_play()
        analysis = analyze(
            self._game, self._tables, seconds=self._seconds, line_plies=0, on_compile=note_compiling
        )
        best = analysis.moves[0]
        remark = best.caveat or ("" if best.value else "an estimate: 0 is drawn, +1 won, -1 lost")
        click.echo(f"Try {best.move}: {painted(best)}{f' ({remark})' if remark else ''}.")
        if best.unlimited and not best.value and analysis.hint:
            note(f"horsemill: {analysis.hint}")

    def _take_back(self, _: str) -> None:
        game = self._game
        if game.is_over() and not game.result().by_rules:
            # A resignation is taken back by itself.
            del game.tags["Result"]
            game.tags.pop("Termination", None)
        elif any(position.turn == self._person for position in game.positions[:-1]):
            taken = [game.pop()]
            while game.position.turn != self._person:
                taken.insert(0, game.pop())
            click.echo(f"Took back {spelled(taken)}.")
        else:
            raise InputError("You have no move to take back")
        self._changed()
        self._go_on()

    def _list_moves(self, _: str) -> None:
        self._require_play()
        click.echo(textwrap.fill(spelled(self._game.position.legal_moves()), break_on_hyphens=False))

    def _set_level(self, name: str) -> None:
        level = name.lower()
        self._player = Player(
            level, self._tables, seconds=self._seconds, seed=self._seed, on_compile=note_compiling
        )
        self._game.tags[self._opponent_tag()] = f"horsemill ({level})"
        click.echo(f"The level is {level}.")
        if level == "perfect" and not self._tables.covers(self._game.position, self._game.draws.quiet_plies):
            until = tables_advice(
                self._tables.folder, self._game.rules, self._game.draws, ", until you run: "
            )
            click.echo(f"It may err here{until or ', since no tables cover the position.'}")

    def _resign(self, _: str) -> None:
        self._require_play()
        self._game.tags["Result"] = BLACK_WINS if self._person == "white" else WHITE_WINS
        self._game.tags["Termination"] = f"{self._person.capitalize()} resigned"
        self._changed()
        self._go_on()

    def _quit(self, _: str) -> None:
        raise _Quit

    def _save(self, name: str) -> None:
        if not name:
            self._write(self._out)
            self._say_saved()
            return
        path, is_taken = Path(name.strip("\"'")), False
        # A name that is too long, or is in nobody's home, is reported when the writing fails.
        with suppress(OSError, RuntimeError):
            path = path.expanduser()
            is_taken = path != self._out and path.is_file()
        try:
            check_out(path, suffixes=[".pgn"])
        except InputError as error:
            raise StorageError(str(error)) from None
        if is_taken and not ask(f"Replace {path}? [y/N] ").lower().startswith("y"):
            return
        self._write(path)
        self._say_saved()

    def _say_saved(self) -> None:
        name = as_typed([re.sub("^-", "./-", str(self._out))])
        advice = f"review {name}" if self._game.is_over() else f"play --file {name}"
        click.echo(f"Saved to {self._out}. Next: horsemill morris {advice}")

    def _write(self, path: Path | None) -> None:
        """Without a path, to a new file in the current folder."""
        content = self._game.pgn().encode()
        if path:
            write_atomically(path, content)
        self._out = path or write_new(f"morris-{time.strftime('%Y-%m-%d')}.pgn", content)
        self._unsaved = False

    def _changed(self) -> None:
        self._unsaved = True
        if self._saves_each_move and self._out:
            try:
                self._write(self._out)
            except StorageError as error:
                warn(str(error))

    def _rescue(self) -> None:
        if not self._unsaved and self._out is None:
            return
        try:
            # The file comes first, as the terminal may be gone.
            self._write(self._out)
            click.echo()
            self._say_saved()
        except StorageError as error:
            click.echo(f"\nNot saved: {error}. Here is the game:\n\n{self._game.pgn()}")

    def _require_play(self) -> None:
        if self._game.is_over():
            raise InputError("The game is over: type save, back or quit")

    def _opponent_tag(self) -> str:
        return "Black" if self._person == "white" else "White"
