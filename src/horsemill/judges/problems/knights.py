"""Horsemeet cases: starts where distance, a first-move capture or an edge tempts a wrong answer."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, permutations, product, zip_longest
from random import Random
from typing import TypeVar

from horsemill.judges.horsemeet import explanation, odds_of
from horsemill.judges.knight_starts import SIDE, Square, read_starts
from horsemill.judges.problems.problem import Case, Problem

_Start = tuple[Square, Square]
_Item = TypeVar("_Item")

_LINES = range(1, SIDE + 1)
_STARTS = [(white, black) for white, black in permutations(product(_LINES, _LINES), 2)]
_OPENING_CASES = 25  # of each answer


def _generate(random: Random) -> tuple[list[Case], Iterator[Case]]:
    """Every start once, taking the answers in turn, and within an answer the kinds."""
    groups: dict[str, dict[str, list[_Start]]] = {"white": {}, "black": {}}
    starts = _STARTS.copy()
    random.shuffle(starts)
    for start in starts:
        groups[odds_of(*start).verdict].setdefault(_kind(*start), []).append(start)
    halves = [_cover(list(_in_turn(kinds[kind] for kind in sorted(kinds)))) for kinds in groups.values()]
    cases = map(_case, _in_turn(chain(*half) for half in halves))
    return [next(cases) for _ in range(2 * max(len(needed) for needed, _ in halves))], cases


def _cover(starts: list[_Start]) -> tuple[list[_Start], list[_Start]]:
    """The first starts and enough others to have every feature that any has; and the rest."""
    needed, rest = starts[:_OPENING_CASES], {start: _features(*start) for start in starts[_OPENING_CASES:]}
    missing = set().union(*rest.values()).difference(*(_features(*start) for start in needed))
    while missing:
        needed.append(max(rest, key=lambda start: len(rest[start] & missing)))
        missing -= rest.pop(needed[-1])
    return needed, list(rest)


def _features(white: Square, black: Square) -> set[Hashable]:
    """What a slip may hang on: either knight's square, how far apart they are, and in which direction."""
    gaps = [to - start for start, to in zip(white, black, strict=True)]
    # The sign of an odd number matters to C's remainder, and single leaps to a table of them.
    near = [max(-3, min(3, gap)) for gap in gaps]
    return {("white", white), ("black", black), ("apart", *map(abs, gaps)), ("towards", *near)}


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


def _case(start: _Start) -> Case:
    return Case(_kind(*start), "\n".join(f"{file} {rank}" for file, rank in start), odds_of(*start).verdict)


def _size(start: _Start) -> tuple[int, _Start]:
    return sum(start[0] + start[1]), start


def _smaller(text: str) -> Iterator[Case]:
    """Every start whose numbers have a smaller sum, the least first."""
    size = _size(read_starts(text, "the case"))
    return (_case(start) for start in sorted(_STARTS, key=_size) if _size(start) < size)


def _draw(text: str) -> str:
    letters = dict(zip(read_starts(text, "the case"), "WB", strict=True))
    rows = [f"{rank}  " + " ".join(letters.get((file, rank), ".") for file in _LINES) for rank in _LINES]
    return "\n".join([*reversed(rows), "   " + " ".join(map(str, _LINES))])


HORSEMEET = Problem(
    "horsemeet",
    answers=("white", "black", "draw"),
    time_limit=2,
    most_cases=len(_STARTS),
    generate=_generate,
    smaller=_smaller,
    draw=_draw,
    explain=lambda text: explanation(*read_starts(text, "the case")),
)
