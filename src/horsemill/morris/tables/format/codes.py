"""The byte that a table holds for a position. A greater code is better for the side to move.

Under a limit of quiet plies the distance is that to the next capture. A side may be forced to take a stone
and lose by it, so such a distance can be odd or even for either value.
"""

from functools import cache

from horsemill.errors import LimitError
from horsemill.morris.rules.outcome import Counted, Outcome

ABSENT = 0  # Padding, or a position that is left to look-ahead.
LOST = 1  # A loss in 2n plies is LOST + n; under a limit, one with n plies to the capture.
DRAWN = 128
WON_IN_ONE = 255  # A win in 2n + 1 plies is WON_IN_ONE - n; under a limit, one with n + 1 to the capture.

MOST_PLIES = 2 * (DRAWN - 1 - LOST)

# In an overlay. A draw takes no room in a file, so its code stands for the commonest entry.
AS_USUAL = DRAWN
DRAWN_BY_COUNT = ABSENT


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


@cache
def outcome_of(code: int) -> Outcome:
    if code == DRAWN:
        return Outcome("draw", None)
    return Outcome("win" if code > DRAWN else "loss", plies_of(code))


def plies_to_capture(code: int) -> int:
    return code - LOST if code < DRAWN else WON_IN_ONE - code + 1


def counted_earlier(code: int, quiet: bool, limit: int) -> int:
    """`one_ply_earlier` under a limit."""
    plies = plies_to_capture(code) + 1 if quiet else 1
    if code == DRAWN or plies > limit:
        return DRAWN
    return WON_IN_ONE + 1 - plies if code < DRAWN else LOST + plies


@cache
def counted_of(code: int) -> Counted:
    if code == DRAWN:
        return Counted("draw", None)
    return Counted("win" if code > DRAWN else "loss", plies_to_capture(code))


def too_long(plies: int, limit: int | None) -> LimitError:
    if limit:
        return LimitError(
            f"under a limit of {limit}, some wins take more than {plies} plies to the next capture, which "
            "the tables cannot hold: a limit of at most 100 always fits"
        )
    return LimitError(f"some wins take more than {plies} plies, which the tables cannot hold")


def usual(unlimited: int, sliding: bool) -> int:
    """The likeliest code under a limit: a winner captures at once, and a loser waits if it can."""
    if unlimited in (ABSENT, DRAWN):
        return unlimited
    return WON_IN_ONE if unlimited > DRAWN else LOST + 1 + sliding
