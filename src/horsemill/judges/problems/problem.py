"""What the package writer and the checker need to know of a problem."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from random import Random

from horsemill.errors import LimitError


@dataclass(frozen=True)
class Case:
    kind: str
    """What the case tests, in a word or two."""
    input: str
    answer: str


@dataclass(frozen=True)
class Problem:
    name: str
    answers: tuple[str, ...]
    """All that the statement allows a program to print."""
    time_limit: float
    """Seconds of CPU time for one case."""
    most_cases: int
    generate: Callable[[Random], tuple[list[Case], Iterator[Case]]]
    """The default data, and the cases that come after it."""
    smaller: Callable[[str], Iterable[Case]]
    """The cases to try in place of an input, the most promising first."""
    draw: Callable[[str], str]
    explain: Callable[[str], str]

    def cases(self, seed: int = 0, count: int | None = None, further: int = 0) -> tuple[list[Case], int]:
        """`count` different cases, the two answers in turn, and how many the default data has.

        Without a count, they are that data and `further` more. A larger count only adds cases at the end.
        """
        if count is not None and count > self.most_cases:
            raise LimitError(f"{count:,} cases: the limit for {self.name} is {self.most_cases:,}")
        data, later = self.generate(Random(seed))
        return list(islice(chain(data, later), count or len(data) + further)), len(data)
