"""Solving puzzles at the terminal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from horsemill.cli.morris.advice import note_compiling
from horsemill.cli.morris.painting import paint, spelled
from horsemill.cli.morris.prompt import ask, explain, move_help, typed_move
from horsemill.errors import InputError
from horsemill.morris.analysis.puzzles.grading import Grade, Grader
from horsemill.morris.analysis.puzzles.puzzle import Puzzle
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

_COMMANDS = "Or: hint, skip (shows the solution), quit."


def heading(number: int, puzzle: Puzzle) -> str:
    lines = [paint(f"Puzzle {number}: {puzzle.task}.", bold=True)]
    if puzzle.themes:
        lines.append(f"Themes: {', '.join(puzzle.themes)}.")
    if not puzzle.only_move:
        lines.append(puzzle.claim)
    if puzzle.origin:
        lines.append(f"From {puzzle.origin}.")
    return "\n".join(lines)


class Quiz:
    """Sets one puzzle after another, defends as well as can be, and keeps the score."""

    def __init__(self, tables: Tablebase) -> None:
        self._tables = tables
        self._unaided = True

    def run(self, puzzles: Iterable[Puzzle]) -> bool:
        """Whether the solver stayed to the end."""
        done = clean = 0
        try:
            for number, puzzle in enumerate(puzzles, start=1):
                if number == 1:
                    click.echo(_help(puzzle.position))
                click.echo(f"\n{heading(number, puzzle)}")
                self._unaided = True
                self._pose(puzzle)
                done, clean = number, clean + self._unaided
        except EOFError:
            click.echo()
            return False
        finally:
            click.echo(f"\nSolved at the first try: {clean} of {done}.")
        return True

    def _pose(self, puzzle: Puzzle) -> None:
        grader = Grader(puzzle, self._tables, on_compile=note_compiling)
        position, played = puzzle.position, list[Move]()
        while True:
            click.echo(f"\n{position.diagram()}\n")
            if (found := self._right_move(grader, position, played)) is None:
                self._unaided = False
                click.echo(f"The solution: {spelled([*played, *grader.answer(played)])}")
                return
            move, grade = found
            if grade.reply is None:
                click.echo(paint(grade.text, "green"))
                return
            click.echo(grade.text)
            played += [move, grade.reply]
            position = position.play(move).play(grade.reply)

    def _right_move(
        self, grader: Grader, position: Position, played: list[Move]
    ) -> tuple[Move, Grade] | None:
        """Ask until a move is as good as the best one. None if the solver gives up."""
        while (answer := ask(f"{position.turn.capitalize()}> ").lower()) not in ("skip", "solution"):
            if answer in ("quit", "exit", "q"):
                raise EOFError
            if answer in ("", "help", "?"):
                click.echo(_help(position))
            elif answer == "hint":
                self._unaided = False
                click.echo(grader.hint(played))
            elif move := _read(answer, position):
                grade = grader.grade(played, move)
                if grade.verdict in ("solved", "right"):
                    return move, grade
                # A slower win is no blemish: the puzzle only wants the fastest.
                self._unaided &= grade.verdict == "slower"
                click.echo(f"{grade.text} Try again.")
        return None


def _help(position: Position) -> str:
    return f"{move_help(position.rules)} {_COMMANDS}"


def _read(answer: str, position: Position) -> Move | None:
    try:
        return typed_move(answer, position)
    except InputError as error:
        explain(error)
        return None
