"""The byte that a table holds for a position. A greater code is better for the side to move."""

from horsemill.morris.rules.outcome import Outcome

ABSENT = 0  # Padding, or a position that is left to look-ahead.
LOST = 1  # A loss in 2n plies is LOST + n.
DRAWN = 128
WON_IN_ONE = 255  # A win in 2n + 1 plies is WON_IN_ONE - n.


def code_of(plies: int) -> int:
    """The code of a forced end: an even number of plies is a loss, an odd one a win."""
    return WON_IN_ONE - plies // 2 if plies % 2 else LOST + plies // 2


def plies_of(code: int) -> int:
    """The plies to the end, for a code that is not a draw."""
    return 2 * (code - LOST) if code < DRAWN else 2 * (WON_IN_ONE - code) + 1


def one_ply_earlier(code: int) -> int:
    """The code of a move that leads to a position with this code."""
    return 256 - code + (code > DRAWN)


def one_ply_later(code: int) -> int:
    return 256 - code + (code < DRAWN)


def outcome_of(code: int) -> Outcome:
    if code == DRAWN:
        return Outcome("draw", None)
    return Outcome("win" if code > DRAWN else "loss", plies_of(code))
