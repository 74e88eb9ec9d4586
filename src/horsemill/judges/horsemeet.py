"""Horsemeet (CTU Open Contest 2018): which of two randomly moving knights is likelier to take the other."""

from __future__ import annotations

import gc
import os
import sys
from functools import cache
from textwrap import fill

from horsemill import chase
from horsemill.chase.reports.render.digits import supported
from horsemill.judges.knight_starts import SIDE, Square, read_starts, square_name
from horsemill.judges.program import Program


@cache
def solve() -> chase.Solution:
    return chase.solve(chase.Game(white="knight", black="knight", board=f"{SIDE}x{SIDE}"))


def odds_of(white: Square, black: Square) -> chase.Odds:
    return solve().odds(square_name(white), square_name(black))


def respond(text: str, name: str, explain: bool) -> str:
    white, black = read_starts(text, name)
    verdict = odds_of(white, black).verdict
    return f"{verdict}\n\n{explanation(white, black)}" if explain else verdict


def explanation(white: Square, black: Square) -> str:
    odds = odds_of(white, black)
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
    # Starting a pool of threads takes longer than so small a solve. `chase` has not loaded NumPy yet.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Left alone, the collector walks NumPy's objects while they are imported and again at exit.
    gc.disable()
    status = PROGRAM.run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
