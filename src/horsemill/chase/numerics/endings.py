"""A Markov chain followed step by step, in whole numbers over one denominator."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import TypeVar

_State = TypeVar("_State", bound=Hashable)


def follow_exactly(
    start: Mapping[_State, int], step: Callable[[_State], Mapping[_State, int]], ends: tuple[_State, _State]
) -> Iterator[tuple[Fraction, Fraction]]:
    """After each step, the chance of having reached each of two ends. Weights need not add up to 1."""

    @cache
    def row(state: _State) -> tuple[Mapping[_State, int], int]:
        weights = {state: 1} if state in ends else step(state)
        return weights, sum(weights.values())

    mass, whole = dict(start), sum(start.values())
    while True:
        unit = math.lcm(*{row(state)[1] for state in mass})
        moved: dict[_State, int] = defaultdict(int)
        for state, amount in mass.items():
            weights, total = row(state)
            share = amount * (unit // total)
            for target, weight in weights.items():
                moved[target] += share * weight
        mass, whole = moved, whole * unit
        yield Fraction(mass.get(ends[0], 0), whole), Fraction(mass.get(ends[1], 0), whole)
