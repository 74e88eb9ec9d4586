"""How the Morris commands get their positions and games: from an argument, a file or standard input."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import click

from horsemill.cli.output import note, warn
from horsemill.errors import InputError, ParseError
from horsemill.morris.formats import positions
from horsemill.morris.formats.lines import MAX_LINE, located
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import quote
from horsemill.text import read_lines, source_name

if TYPE_CHECKING:
    from horsemill.morris.rules.game import Game

_Item = TypeVar("_Item")
_Command = TypeVar("_Command", bound=Callable[..., Any])
_OnError = Callable[[InputError], None]


class Inputs(Generic[_Item]):
    """The good items of an input. Each bad one is reported on standard error, and makes `status` 2."""

    def __init__(self, read: Callable[[_OnError], Iterable[_Item]], name: str | None = None) -> None:
        self.status = 0
        self._read = read
        self._name = name

    def __iter__(self) -> Iterator[_Item]:
        try:
            yield from self._read(self._report)
        except InputError as error:
            self._report(error)

    def _report(self, error: InputError) -> None:
        self.status = 2
        named = self._name is None or isinstance(error, _FileError)
        note(f"horsemill: {error if named else located(error, str(self._name))}")


class _FileError(InputError):
    """A file that cannot be read as text. The message already names it."""


def position_arguments(command: _Command) -> _Command:
    """POSITION and --file, for `read_positions`."""
    file = click.option("--file", metavar="F", help="Read one position a line from F (- is standard input).")
    return click.argument("position", required=False, nargs=-1, callback=_joined, metavar="POSITION")(
        file(command)
    )


def _joined(context: click.Context, parameter: click.Parameter, words: tuple[str, ...]) -> str | None:
    """A position typed without quotation marks arrives in pieces."""
    return " ".join(words) if words else None


def read_positions(position: str | None, file: str | None, rules: Rules) -> Inputs[Position]:
    """The position given, or those in the file that POSITION or --file names."""
    if position is not None and file is not None:
        raise click.UsageError("give POSITION or --file, not both")
    if position is not None and not _names_file(position):
        parsed = _parse(position, rules)
        return Inputs(lambda on_error: [parsed])
    path = file if position is None else position
    if path is None:
        raise click.UsageError(f'give a POSITION, such as "{Position.start()}", or --file')
    return Inputs(lambda on_error: positions.read_positions(_lines(path), rules, on_error), source_name(path))


def read_one_position(text: str, rules: Rules) -> Position:
    """The position given, or the only one in the file of that name."""
    if not _names_file(text):
        return _parse(text, rules)
    try:
        found = positions.read_positions(_lines(text), rules)
        position = next(found)
        if next(found, None):
            raise ParseError("holds more than one position")
    except _FileError:
        raise
    except InputError as error:
        raise located(error, source_name(text)) from None
    return position


def read_game_file(path: str, rules: Rules | None) -> Inputs[Game]:
    """The games in a file of any format, as a stream. Their warnings go to standard error.

    A position typed in place of the file's name is a game without moves.
    """
    from horsemill.morris.formats.games import read_games  # Commands that read no games start sooner.

    is_typed = positions.is_position(path) and not os.path.isfile(path)  # noqa: PTH113 - as in _exists

    def read(on_error: _OnError) -> Iterator[Game]:
        for game in read_games(path if is_typed else _lines(path), rules, on_error):
            for warning in game.warnings:
                warn(f"{source_name(path)}, {warning}")
            yield game

    return Inputs(read, None if is_typed else source_name(path))


def refuse_to_overwrite(out: str | os.PathLike[str], *sources: str | None) -> None:
    """Raise if the file to be written is one that is being read."""
    for source in sources:
        if source and _exists(source) and _exists(out) and Path(out).is_file() and Path(out).samefile(source):
            raise InputError(f"{source_name(os.fspath(out))} is the input: write to another file")


def _exists(path: str | os.PathLike[str]) -> bool:
    return os.path.exists(path)  # noqa: PTH110 - Path.exists raises for a name that is too long


def _names_file(text: str) -> bool:
    # Windows ignores dots at the end of a name, so a position could pass for a folder.
    return text == "-" or (not positions.is_position(text) and _exists(text))


def _parse(text: str, rules: Rules) -> Position:
    is_one_word = len(text.split()) == 1
    if is_one_word and not positions.is_position(text):
        raise InputError(f"{quote(text)} is neither a file nor a position like '{Position.start()}'")
    return Position.parse(text, rules)


def _lines(path: str) -> Iterator[str]:
    name = source_name(path)
    try:
        if path != "-":
            with Path(path).open("rb") as file:
                yield from read_lines(file, name, MAX_LINE)
        elif sys.stdin is None:
            raise InputError("standard input is closed")
        else:
            if sys.stdin.isatty():
                note(f"Paste the text, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'}.")
            yield from read_lines(sys.stdin.buffer, name, MAX_LINE)
    except OSError as error:
        raise _FileError(f"{name}: {(error.strerror or 'cannot be read').lower()}") from None
    except InputError as error:
        raise _FileError(str(error)) from None
