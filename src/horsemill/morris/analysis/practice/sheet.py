"""Puzzles to print: six to a page, and the answers on a last page of their own."""

from collections.abc import Iterable

from horsemill.errors import InputError
from horsemill.morris.analysis.practice.mistakes import MistakePuzzle
from horsemill.morris.analysis.puzzles.puzzle import Puzzle
from horsemill.morris.analysis.report.paper import document, element
from horsemill.morris.rules.rule_set import CLASSIC

_ON_A_PAGE = 6
# Three rows and the title fit on both A4 and US Letter.
_STYLE = """
@page { margin: 12mm }
section { display: grid; grid-template-columns: 1fr 1fr; gap: 3mm 10mm; break-after: page }
figure { margin: 0 0 2mm; break-inside: avoid; text-align: center; font-size: 13px; line-height: 1.3 }
figure svg { max-width: 58mm; margin: 0 auto 1mm }
li { margin: .4em 0; break-inside: avoid }
@media print { svg rect { fill: none } h1 { font-size: 1.2em; margin-bottom: 2mm }
  h2 { margin-top: 0 } ol { font-size: 12px } }
"""


def puzzle_sheet(puzzles: Iterable[Puzzle | MistakePuzzle], title: str = "Morris puzzles") -> str:
    """An HTML page that needs no other file and runs no script."""
    puzzles = list(puzzles)
    if not puzzles:
        raise InputError("there are no puzzles to put on a sheet")
    figures = [_figure(number, puzzle) for number, puzzle in enumerate(puzzles, start=1)]
    pages = [
        f"<section>{''.join(figures[first : first + _ON_A_PAGE])}</section>"
        for first in range(0, len(figures), _ON_A_PAGE)
    ]
    answers = "".join(element("li", _answer(puzzle)) for puzzle in puzzles)
    return document(title, _STYLE, [*pages, element("h2", "Answers"), f"<ol>{answers}</ol>"])


def _figure(number: int, puzzle: Puzzle | MistakePuzzle) -> str:
    rules = puzzle.position.rules
    notes = [f"Rules: {rules}." * (rules != CLASSIC), f"From {puzzle.origin}." * bool(puzzle.origin)]
    caption = element("b", f"{number}. {puzzle.task}") + element("div", " ".join(notes).strip(), "aside")
    return f"<figure>{puzzle.position.svg()}<figcaption>{caption}</figcaption></figure>"


def _answer(puzzle: Puzzle | MistakePuzzle) -> str:
    line = " ".join(map(str, puzzle.line))
    if isinstance(puzzle, Puzzle):
        return f"{line}. {puzzle.claim}"
    return f"{puzzle.lesson} The line: {line}." if len(puzzle.line) > 1 else puzzle.lesson
