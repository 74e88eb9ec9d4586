"""Cowboy Checkers (Kattis `cowboycheckers`): whether White has a double mill."""

import sys

from horsemill.errors import InputError
from horsemill.judges.program import Program
from horsemill.morris.formats import board_text, read_stones
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.tactics import double_mill_slides, mills

YES, NO = "double mill", "no double mill"


def answer(white: int, black: int) -> str:
    return YES if double_mill_slides(NINE, white, black) else NO


def respond(text: str, name: str, explain: bool) -> str:
    try:
        white, black = read_stones(text)
    except InputError as error:
        raise error.at(name) from None
    if not explain:
        return answer(white, black)
    return "\n\n".join([answer(white, black), board_text(Position(white, black)), explanation(white, black)])


def explanation(white: int, black: int) -> str:
    lines = [
        f"{NINE.names[origin]}-{NINE.names[target]} opens the mill {_spell(opened)}"
        f" and closes the mill {_spell(closed)}."
        for origin, target, opened, closed in double_mill_slides(NINE, white, black)
    ] or [
        f"No stone of the mill {_spell(mill.points)} can slide to a point that closes another."
        for mill in mills(NINE, white)
    ]
    return "\n".join(lines) or "White has no mill to leave."


def _spell(line: tuple[int, ...]) -> str:
    return " ".join(sorted(NINE.names[point] for point in line))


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
