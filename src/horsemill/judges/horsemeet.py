"""Horsemeet (CTU Open Contest 2018): which of two randomly moving knights is likelier to take the other."""

import os
import sys

from horsemill import chase
from horsemill.judges.knight_starts import SIDE, Square, read_starts, square_name
from horsemill.judges.program import Program


def solve() -> "chase.Solution":
    return chase.solve(chase.Game(white="knight", black="knight", board=f"{SIDE}x{SIDE}"))


def respond(text: str, name: str, explain: bool) -> str:
    white, black = read_starts(text, name)
    odds = solve().odds(square_name(white), square_name(black))
    return f"{odds.verdict}\n\n{_explanation(white, black, odds)}" if explain else odds.verdict


def _explanation(white: Square, black: Square, odds: "chase.Odds") -> str:
    from textwrap import fill

    from horsemill.chase.reports.digits import supported

    lines = [
        f"White starts on {_describe(white)}, and Black on {_describe(black)}.",
        f"Chance that White wins: {supported(odds.white, odds.error_bound, most=9)}",
        f"Chance that Black wins: {supported(odds.black, odds.error_bound, most=9)}",
        f"Expected length: {supported(odds.expected_plies, odds.plies_error_bound, most=9)} plies"
        " (a ply is one knight's move)",
    ]
    if _shade(white) == _shade(black):
        loser, winner, start = "White", "Black", "the same colour"
    else:
        loser, winner, start = "Black", "White", "opposite colours"
    reason = (
        f"{loser} can never win. A knight changes square colour on every move, so it can only take a knight "
        f"that stands on the other colour. These two start on {start}, so they share a colour whenever "
        f"{loser} is to move. {winner} is always on the right colour, and is sure to capture in the end."
    )
    return "\n".join([*lines, "", fill(reason, width=78)])


def _shade(square: Square) -> str:
    return "light" if sum(square) % 2 else "dark"


def _describe(square: Square) -> str:
    return f"{square[0]} {square[1]} ({square_name(square)}, {_shade(square)})"


PROGRAM = Program(
    "horsemeet",
    respond,
    description="""\
  Two knights on an 8x8 board move in turn, White first, each at random. The
  first to land on the other wins. Reads White's square and then Black's, each
  as two numbers from 1 to 8, and prints who is likelier to win: white, black,
  or draw if the two chances differ by less than 1e-6.""",
    example="echo 1 1 4 7 | horsemeet --explain",
    what_to_type="Type White's square and then Black's, each as two numbers from 1 to 8, such as 1 1 4 7.",
)


def main() -> None:
    # Starting a pool of threads takes longer than so small a solve.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.exit(PROGRAM.run(sys.argv[1:]))


if __name__ == "__main__":
    main()
