"""Cowboy Checkers (Kattis `cowboycheckers`): whether White has a double mill."""

import sys
from functools import partial

from horsemill.errors import InputError
from horsemill.judges.program import Program
from horsemill.morris.formats.grid import read_stones
from horsemill.morris.rules import tactics
from horsemill.morris.rules.boards import NINE

LINES = NINE.lines
MILL_MASKS = NINE.mills
POINT_NAMES = NINE.names
double_mill_slides = partial(tactics.double_mill_slides, NINE)


def answer(white: int, black: int) -> str:
    return "double mill" if double_mill_slides(white, black) else "no double mill"


def respond(text: str, name: str, explain: bool) -> str:
    try:
        white, black = read_stones(text)
    except InputError as error:
        joint = "," if str(error).startswith("line ") else ":"
        raise type(error)(f"{name}{joint} {error}") from None
    if not explain:
        return answer(white, black)
    from horsemill.morris.formats.drawing import board_text

    return "\n".join([answer(white, black), "", board_text(white, black), "", *_reasons(white, black)])


def _reasons(white: int, black: int) -> list[str]:
    if slides := double_mill_slides(white, black):
        return [
            f"{POINT_NAMES[origin]}-{POINT_NAMES[target]} opens the mill {_spell(opened)}"
            f" and closes the mill {_spell(closed)}."
            for origin, target, opened, closed in slides
        ]
    mills = [line for line, mask in zip(LINES, MILL_MASKS, strict=True) if white & mask == mask]
    if not mills:
        return ["White has no mill to leave."]
    return [
        f"No stone of the mill {_spell(mill)} can slide to a point that closes another." for mill in mills
    ]


def _spell(line: tuple[int, ...]) -> str:
    return " ".join(sorted(POINT_NAMES[point] for point in line))


PROGRAM = Program(
    "cowboy-checkers",
    respond,
    description="""\
  Reads a Nine Men's Morris board as 7 lines of 7 characters: W and B are
  stones, . is an empty point, | and - are lines. Prints "double mill" if a
  White stone can slide to an adjacent empty point so that it leaves one mill
  and closes another, and otherwise "no double mill".""",
    example="cowboy-checkers --explain board.txt",
    what_to_type="Type the board as 7 lines of 7 characters, such as .--W--B for the top line.",
)


def main() -> None:
    sys.exit(PROGRAM.run(sys.argv[1:]))


if __name__ == "__main__":
    main()
