"""Solving puzzles at the terminal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from horsemill.cli.morris.advice import note_compiling
from horsemill.cli.morris.painting import paint, spelled
from horsemill.cli.morris.prompt import ask, explain, typed_move
from horsemill.errors import InputError
from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.puzzles.puzzle import UNPROVEN_PART, Puzzle
from horsemill.morris.analysis.values import MoveValue
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

POINT_NAMES = NINE.names

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

_HELP = "Type a move, such as d6, d6-d5 or d6-d5xc3. Or: hint, skip (shows the solution), quit."


def heading(number: int, puzzle: Puzzle) -> str:
    lines = [paint(f"Puzzle {number}: {puzzle.task}.", bold=True)]
    if puzzle.themes:
        lines.append(f"Themes: {', '.join(puzzle.themes)}.")
    if not puzzle.only_move:
        lines.append(UNPROVEN_PART)
    if puzzle.origin:
        lines.append(f"From {puzzle.origin}.")
    return "\n".join(lines)


class Quiz:
    """Sets one puzzle after another, defends as well as can be, and keeps the score."""

    def __init__(self, tables: Tablebase) -> None:
        self._analyst = Analyst(tables, note_compiling)
        self._unaided = True

    def run(self, puzzles: Iterable[Puzzle]) -> None:
        done = clean = 0
        click.echo(_HELP)
        try:
            for number, puzzle in enumerate(puzzles, start=1):
                click.echo(f"\n{heading(number, puzzle)}")
                self._unaided = True
                self._pose(puzzle)
                done, clean = number, clean + self._unaided
        except EOFError:
            click.echo()
        finally:
            click.echo(f"\nSolved at the first try: {clean} of {done}.")

    def _pose(self, puzzle: Puzzle) -> None:
        position, plies = puzzle.position, puzzle.plies
        while True:
            click.echo(f"\n{position.diagram()}\n")
            move = self._right_move(position, self._analyst.exact_moves(position, plies or 1))
            if move is None:
                self._unaided = False
                click.echo(f"The solution: {spelled(puzzle.line)}")
                return
            position = position.play(move)
            if plies is None or position.is_over():
                ending = position.ending() or "that is the only move that holds the draw"
                click.echo(paint(f"Solved: {ending}.", "green"))
                return
            reply = self._analyst.exact_moves(position, plies - 1)[0].move
            click.echo(f"Right. {position.turn.capitalize()} answers {reply}.")
            position, plies = position.play(reply), plies - 2

    def _right_move(self, position: Position, moves: list[MoveValue]) -> Move | None:
        """Ask until a move is as good as the best one. None if the solver gives up."""
        best = moves[0]
        while (answer := ask(f"{position.turn.capitalize()}> ").lower()) not in ("skip", "solution"):
            if answer in ("quit", "exit", "q"):
                raise EOFError
            if answer in ("", "help", "?"):
                click.echo(_HELP)
            elif answer == "hint":
                self._unaided = False
                click.echo(_hint(best.move))
            elif tried := _read(answer, position, moves):
                if (tried.value, tried.plies) == (best.value, best.plies):
                    return tried.move
                # A slower win is no blemish: the puzzle only wants the fastest.
                self._unaided &= tried.value == "win"
                click.echo(f"{_objection(tried)} Try again.")
        return None


def _read(answer: str, position: Position, moves: list[MoveValue]) -> MoveValue | None:
    try:
        move = typed_move(answer, position)
    except InputError as error:
        explain(error)
        return None
    return next((each for each in moves if each.move == move), None)


def _hint(move: Move) -> str:
    if move.origin is None:
        return f"Place a stone on the {POINT_NAMES[move.target][0]}-file."
    return f"Move the stone on {POINT_NAMES[move.origin]}."


def _objection(tried: MoveValue) -> str:
    if tried.value == "win":
        return f"{tried.move} wins too, but there is a faster way."
    if tried.value is None:
        return f"{tried.move} does not win in time."
    return f"{tried.move} is a {tried}."
