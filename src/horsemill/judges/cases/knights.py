"""Horsemeet cases: starts where distance, a first-move capture or an edge tempts a wrong answer."""

from collections.abc import Iterable, Iterator
from itertools import permutations, product, zip_longest
from random import Random
from typing import TypeVar

from horsemill.judges.horsemeet import solve
from horsemill.judges.knight_starts import SIDE, Square, square_name

_SQUARES = [(first, second) for first, second in product(range(1, SIDE + 1), repeat=2)]
PAIRS = len(_SQUARES) * (len(_SQUARES) - 1)

_Item = TypeVar("_Item")


def generate(random: Random) -> Iterator[tuple[str, str, str]]:
    """Every start once, taking the answers in turn, and within an answer the kinds."""
    solution = solve()
    pairs = list(permutations(_SQUARES, 2))
    random.shuffle(pairs)
    groups: dict[str, dict[str, list[tuple[str, str, str]]]] = {}
    for white, black in pairs:
        answer = solution.odds(square_name(white), square_name(black)).verdict
        kind = _kind(white, black)
        text = f"{white[0]} {white[1]}\n{black[0]} {black[1]}"
        groups.setdefault(answer, {}).setdefault(kind, []).append((kind, text, answer))
    return _in_turn(
        _in_turn(kinds[kind] for kind in sorted(kinds)) for _, kinds in sorted(groups.items(), reverse=True)
    )


def _kind(white: Square, black: Square) -> str:
    near, far = sorted(abs(one - other) for one, other in zip(white, black, strict=True))
    if (near, far) == (1, 2):
        return "knight-move-apart"
    if far == 1:
        return "touching"
    if far == 2:
        return "nearly-a-knight-move"
    if set(white) <= {1, SIDE} or set(black) <= {1, SIDE}:
        return "corner"
    return "same-line" if near == 0 else "apart"


def _in_turn(groups: Iterable[Iterable[_Item]]) -> Iterator[_Item]:
    return (item for row in zip_longest(*groups) for item in row if item is not None)
