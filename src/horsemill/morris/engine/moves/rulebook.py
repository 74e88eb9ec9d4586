"""A rule set as a record that kernels read, so that none is compiled for one rule set."""

from collections.abc import Sequence
from functools import lru_cache
from operator import or_

import numpy as np

from horsemill.morris.rules.board import MOST_MILLS_THROUGH, Board
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.stones import MOST_POINTS, by_byte, points_of

#: The shape of a table that is looked up once for each byte of a set of stones.
BY_BYTE = (MOST_POINTS // 8, 256)
SECOND_PARTNER_SHIFT = 32
_SWITCHES = ("flying", "double_capture", "take_from_mills", "slide_early", "swing_back")

RULEBOOK = np.dtype(
    [
        ("full", np.int64),
        ("most_mills_through", np.int64),
        *((switch, np.int64) for switch in _SWITCHES),
        ("full_board_draws", np.int64),
        ("neighbours", np.int32, (MOST_POINTS,)),
        ("mills_through", np.int32, (MOST_POINTS, MOST_MILLS_THROUGH)),  # Filled up with every bit set.
        ("next_to", np.int32, BY_BYTE),
        # For the nth mill through each point, two sets: the points whose first partner in that mill is among
        # the stones, and those whose second is.
        ("partners", np.int64, (MOST_MILLS_THROUGH, *BY_BYTE)),
    ]
)


@lru_cache(32)
def rulebook_of(rules: Rules) -> np.void:
    """Shared by all callers, so it must not be changed."""
    board = rules.board
    book: np.void = np.zeros(1, RULEBOOK)[0]
    for switch in _SWITCHES:
        book[switch] = getattr(rules, switch)
    book["full"], book["full_board_draws"] = board.full, rules.full_board == "draw"
    book["most_mills_through"] = max(map(len, board.mills_through))
    book["neighbours"][: len(board.points)] = board.neighbours
    book["mills_through"] = -1
    for point, mills in enumerate(board.mills_through):
        book["mills_through"][point, : len(mills)] = mills
    book["next_to"] = tabulated(board.neighbours)
    book["partners"] = [tabulated(_partner_marks(board, nth)) for nth in range(MOST_MILLS_THROUGH)]
    return book


def tabulated(marks: Sequence[int]) -> list[list[int]]:
    """Given some bits for each point, the table `BY_BYTE` of their unions."""
    return by_byte([*marks, *[0] * (MOST_POINTS - len(marks))], or_, 0)


def _partner_marks(board: Board, nth: int) -> list[int]:
    marks = [0] * len(board.points)
    for point, mills in enumerate(board.mills_through):
        if nth < len(mills):
            first, second = points_of(mills[nth] ^ 1 << point)
            marks[first] |= 1 << point
            marks[second] |= 1 << SECOND_PARTNER_SHIFT + point
    return marks
