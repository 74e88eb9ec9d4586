"""Sets of stones: an int in which bit n stands for point n."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")

MOST_POINTS = 24  # A set is three bytes, here and in the kernels.
FEWEST_STONES = 3  # A side flies with this many, and has lost with fewer.

Symmetry = tuple[int, ...]
"""Where each point goes."""


def mask_of(points: Iterable[int]) -> int:
    mask = 0
    for point in points:
        mask |= 1 << point
    return mask


def points_of(stones: int) -> list[int]:
    points = []
    while stones:
        lowest = stones & -stones
        points.append(lowest.bit_length() - 1)
        stones ^= lowest
    return points


def image_of(stones: int, symmetry: Symmetry) -> int:
    return mask_of([symmetry[point] for point in points_of(stones)])


def letter_on(point: int, white: int, black: int, letters: str = ".WB") -> str:
    """The letter for what stands on a point: the first for nothing, then White's, then Black's."""
    return letters[(white >> point & 1) + 2 * (black >> point & 1)]


def by_byte(items: Sequence[_Item], join: Callable[[_Item, _Item], _Item], none: _Item) -> list[list[_Item]]:
    """Given an item for each point: for each byte of a set, the joined items that each value selects.

    Three look-ups then replace a loop over the bits, and the tables stay in the processor's cache.
    """
    tables = []
    for first in range(0, MOST_POINTS, 8):
        table = [none]
        for item in items[first : first + 8]:
            table += [join(selected, item) for selected in table]
        tables.append(table)
    return tables
