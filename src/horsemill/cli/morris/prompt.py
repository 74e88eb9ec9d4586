"""Asking a person for moves at the terminal."""

import contextlib
import re
import sys

import click

from horsemill.errors import InputError, ParseError
from horsemill.morris.rules.move import Move, examples_of_moves
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import listed

_TWO_POINTS = re.compile(r"^([a-z]\d)\s*([a-z]\d)")


def ask(prompt: str) -> str:
    """One line of input. Raises EOFError when there is no more."""
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` its editing keys; Windows has its own)
    try:
        answer = input(prompt)
    except UnicodeDecodeError:
        answer = "?"
    if not sys.stdin.isatty():
        click.echo(answer)
    return answer.strip().lstrip("\ufeff")


def typed_move(text: str, position: Position) -> Move | None:
    """The legal move that was typed, after asking for its captures if they were left out. None to start over.

    Raises InputError, which names the rule, for anything else.
    """
    text = _TWO_POINTS.sub(r"\1-\2", text.lower())
    move = Move.parse(text, position.rules)
    while not position.is_legal(move):
        choices = [each for each in position.completions(move) if set(move.captures) < set(each.captures)]
        if not choices:
            break
        if len(choices) == 1:
            return choices[0]
        point = _ask_capture(move, choices)
        if point is None:
            return None
        move = Move(move.origin, move.target, (*move.captures, point), move.board)
    return position.check(move)


def _ask_capture(move: Move, choices: list[Move]) -> int | None:
    points = {
        move.board.names[point]: point
        for each in choices
        for point in each.captures
        if point not in move.captures
    }
    while answer := ask(f"A mill. Take {listed(sorted(points))}: ").lower().removeprefix("x").strip():
        if answer in points:
            return points[answer]
        click.echo("That stone cannot be taken. To choose another move, press Enter.")
    return None


def explain(error: InputError) -> None:
    click.echo(f"{error}. Type help for the commands." if isinstance(error, ParseError) else f"{error}.")


def move_help(rules: Rules) -> str:
    return f"Type a move, such as {examples_of_moves(rules.board)}."
