"""Cowboy Checkers solvers whose board has an edge or a mill too many, and the boards that expose them.

One with an edge or a mill too few needs no search: each slide is the only double mill of some case.
"""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.stones import mask_of, points_of

Step = tuple[int, int]
Mutant = Step | int
"""A step that is no slide, or a set of three points that is no mill."""

SLIDES = [(origin, target) for origin in NINE.points for target in points_of(NINE.neighbours[origin])]
FALSE_SLIDES = [(one, to) for one, to in permutations(NINE.points, 2) if (one, to) not in SLIDES]
FALSE_MILLS = [mill for mill in map(mask_of, combinations(NINE.points, 3)) if mill not in NINE.mills]


class Pattern(NamedTuple):
    """The stones that make a case what it is, and the points that must stay empty."""

    white: int
    black: int = 0
    empty: int = 0


def double_mills(steps: list[Step], false_mill: int = 0) -> list[Pattern]:
    """The stones that would make each step a double mill, if it were a slide and `false_mill` a mill."""

    def through(point: int) -> tuple[int, ...]:
        return NINE.mills_through[point] + (false_mill,) * (false_mill >> point & 1)

    return [
        Pattern(white=opened | closed & ~(1 << target), empty=1 << target)
        for origin, target in steps
        for opened in through(origin)
        for closed in through(target)
        if not opened >> target & 1 and not closed >> origin & 1 and false_mill in (0, opened, closed)
    ]


def baits(mutant: Mutant) -> list[Pattern]:
    """The patterns that the mutant takes for a double mill."""
    return double_mills(SLIDES, mutant) if isinstance(mutant, int) else double_mills([mutant])


def fooled(white: int, black: int) -> Iterator[Mutant]:
    """The mutants that find a double mill on a board that has none."""
    empty, in_mills = NINE.full & ~(white | black), NINE.in_mills(white)
    stones = [1 << point for point in points_of(white)]
    pairs = [one | another for one, another in combinations(stones, 2)]
    for origin in points_of(white):
        gaps = NINE.completing(white ^ 1 << origin) & empty
        if in_mills >> origin & 1:
            yield from ((origin, target) for target in points_of(gaps))
            false_mills_through = points_of(NINE.neighbours[origin] & empty)
        else:
            false_mills_through = [origin] if NINE.neighbours[origin] & gaps else []
        for point in false_mills_through:
            yield from [pair | 1 << point for pair in pairs if not pair >> origin & 1]
