"""How the Morris commands get their positions and games: from an argument, a file or standard input."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Generic, TypeVar

import click

from horsemill.cli.output import message_of, note, warn
from horsemill.errors import InputError, ParseError
from horsemill.morris import formats
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.wording import quote
from horsemill.text import opened, read_lines, source_name

_Item = TypeVar("_Item")
_Command = TypeVar("_Command", bound=Callable[..., Any])
_OnError = Callable[[InputError], None]

_TYPED_MOVES = re.compile(
    r"""[\s\["']*+(?:position\s|startpos\s|\w+\s"|\(\d,|\d\d?[\s,]+\d|\d+\.+\s*\d"""
    r"""|(?:\d+\.+\s*)?[a-i]\d(?:[-x]?[a-i]\d)*+["']?(?:[\s,]|$))""",
    re.IGNORECASE,
)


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
        note(f"horsemill: {message_of(_named(error, self._name))}")


def position_arguments(command: _Command) -> _Command:
    """POSITION and --file, for `read_pasted_games`."""
    file = click.option(
        "--file", metavar="F", help="Read the positions, one a line, or the games in F (- is standard input)."
    )
    return click.argument("position", required=False, nargs=-1, callback=_joined, metavar="POSITION")(
        file(command)
    )


def _joined(context: click.Context, parameter: click.Parameter, words: tuple[str, ...]) -> str | None:
    """A position typed without quotation marks arrives in pieces."""
    return " ".join(words) if words else None


def read_pasted_games(
    position: str | None, file: str | None, rules: Rules | None, encoding: str | None = None
) -> Inputs[Game]:
    """The positions, move lists or records that POSITION is, or that the file named by it or --file holds.

    A position is a game without moves, and a FEN's count of quiet plies is in its `standing()`.
    """
    if position is not None and file is not None:
        raise click.UsageError("give POSITION or --file, not both")
    if position is not None and not _names_file(position):
        typed = _typed(position, rules)
        return Inputs(lambda on_error: _warned(typed, None))
    path = file if position is None else position
    if path is None:
        raise click.UsageError(f'give a POSITION, such as "{Position.start(rules or CLASSIC)}", or --file')

    def read(on_error: _OnError) -> Iterator[Game]:
        # A program that feeds --file through a pipe waits for each answer before it sends the next line.
        return _warned(
            formats.read_pasted(_lines(path, encoding), rules, on_error, at_once=file == "-"), path
        )

    return Inputs(read, source_name(path))


def read_one_game(text: str, rules: Rules | None, encoding: str | None = None) -> Game:
    """The position or game typed, or the only one in the file of that name."""
    path = text if _names_file(text) else None
    try:
        games = formats.read_pasted(_lines(path, encoding), rules) if path else _typed(text, rules)
        first, *others = _warned(islice(games, 2), path)
        if others:
            raise ParseError("holds more than one position or game")
    except InputError as error:
        raise _named(error, path and source_name(path)) from None
    return first


def read_game_file(path: str, rules: Rules | None, encoding: str | None = None) -> Inputs[Game]:
    """The games in a file of any format, as a stream. Their warnings go to standard error.

    A position or a list of moves may be typed in place of the file's name.
    """
    if not _names_file(path) and _is_notation(path):
        return Inputs(lambda on_error: _warned(_typed(path, rules), None))
    return Inputs(
        lambda on_error: _warned(formats.read_games(_lines(path, encoding), rules, on_error), path),
        source_name(path),
    )


def _warned(games: Iterable[Game], path: str | None) -> Iterator[Game]:
    for game in games:
        for warning in game.warnings:
            warn(f"{source_name(path)}, {warning}" if path else warning)
        yield game


def _named(error: InputError, name: str | None) -> InputError:
    """The error inside its file, unless it came from reading that file and so names it already."""
    is_named = name is None or f"{error.place},".startswith(f"{name},")
    return error if is_named else error.at(str(name))


def _names_file(text: str) -> bool:
    # Windows ignores dots at the end of a name, so a position could pass for a folder.
    exists = os.path.isfile if formats.is_position(text) else os.path.exists
    return text == "-" or exists(text)


def _is_notation(text: str) -> bool:
    """Whether the text is meant as a position or as moves, and is no mistyped name of a file."""
    return formats.is_entry(text, CLASSIC.board) or "\n" in text or bool(_TYPED_MOVES.match(text))


def _typed(text: str, rules: Rules | None) -> list[Game]:
    is_notation = _is_notation(text)
    try:
        if is_notation or " " in text:
            return list(formats.read_pasted(text, rules))
    except InputError:
        if is_notation:
            raise
    start = Position.start(rules or CLASSIC)
    raise InputError(f"{quote(text)} is neither a file nor a position like '{start}' or moves")


def _lines(path: str, encoding: str | None) -> Iterator[str]:
    with opened(path) as file:
        if path == "-" and sys.stdin.isatty():
            note(f"Paste the text, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'}.")
        yield from read_lines(file, source_name(path), formats.MAX_LINE, encoding)
