"""A board as a value: its lines, and all that follows from them."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from operator import or_
from string import ascii_lowercase

from horsemill.errors import LimitError, ParseError
from horsemill.morris.rules.stones import MOST_POINTS, Symmetry, by_byte, mask_of, points_of
from horsemill.morris.rules.symmetry import symmetries_of
from horsemill.morris.rules.wording import plain, quote

MOST_MILLS_THROUGH = 4
_LINE = re.compile(r"[a-i][1-9](-[a-i][1-9]){1,2}")


@dataclass(frozen=True)
class Board:
    """`description` lists the lines, such as `a1-b1-c1 a1-a2`, separated by spaces or `/`.

    Stones slide along every line, and a line of three points is also a mill.
    """

    description: str

    def __post_init__(self) -> None:
        lines = plain(self.description).lower().replace("/", " ").split()
        for line in lines:
            _check_line(line)
        either_way = {min(line, "-".join(reversed(line.split("-")))) for line in lines}
        object.__setattr__(self, "description", "/".join(sorted(either_way)))
        if len(self.names) > MOST_POINTS:
            raise LimitError(f"a board has at most {MOST_POINTS} points, not {len(self.names)}")
        self._check_mills()

    def _check_mills(self) -> None:
        if not self.mills:
            raise ParseError("a board needs a line of three points, such as a1-b1-c1")
        for one, another in combinations(self.mills, 2):
            if (one & another).bit_count() > 1:
                raise ParseError(f"two mills share {' and '.join(self.names_of(one & another))}")
        for name, mills in zip(self.names, self.mills_through, strict=True):
            if len(mills) > MOST_MILLS_THROUGH:
                raise LimitError(f"at most {MOST_MILLS_THROUGH} mills meet at a point, but more do at {name}")

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each point, in reading order."""
        names = set(re.split("[-/]", self.description)) - {""}
        return tuple(sorted(names, key=lambda name: (-int(name[1]), name[0])))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: point for point, name in enumerate(self.names)}

    @cached_property
    def points(self) -> range:
        return range(len(self.names))

    @cached_property
    def full(self) -> int:
        return (1 << len(self.names)) - 1

    @cached_property
    def height(self) -> int:
        return int(self.names[0][1])

    @cached_property
    def files(self) -> str:
        return ascii_lowercase[: ascii_lowercase.index(max(self.names)[0]) + 1]

    @property
    def width(self) -> int:
        return len(self.files)

    @cached_property
    def cells(self) -> tuple[tuple[int, int], ...]:
        """Each point's row and column, from the top left."""
        return tuple(
            (self.height - int(rank), self.files.index(file)) for file, rank in map(list, self.names)
        )

    @cached_property
    def ranks(self) -> tuple[tuple[int, ...], ...]:
        """The points of each rank that has any, from the top."""
        rows = sorted({row for row, _ in self.cells})
        return tuple(tuple(point for point in self.points if self.cells[point][0] == row) for row in rows)

    @cached_property
    def paths(self) -> tuple[tuple[int, ...], ...]:
        """The points of every line, from end to end."""
        lines = (line.split("-") for line in self.description.split("/") if line)
        return tuple(sorted(tuple(sorted(self.numbers[name] for name in line)) for line in lines))

    @cached_property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        """The points of each line that is a mill."""
        return tuple(path for path in self.paths if len(path) == 3)

    @cached_property
    def mills(self) -> tuple[int, ...]:
        """The same lines as sets."""
        return tuple(map(mask_of, self.lines))

    @cached_property
    def mills_through(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(mill for mill in self.mills if mill >> point & 1) for point in self.points)

    @cached_property
    def edges(self) -> tuple[tuple[int, int], ...]:
        return tuple(dict.fromkeys(edge for path in self.paths for edge in pairwise(path)))

    @cached_property
    def neighbours(self) -> tuple[int, ...]:
        """The set of points next to each point."""
        return tuple(
            mask_of(sum(edge) - point for edge in self.edges if point in edge) for point in self.points
        )

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The ways to renumber the points that keep paths and mills. The identity is first."""
        return symmetries_of(self.cells, self.neighbours, self.mills)

    def names_of(self, stones: int) -> list[str]:
        return [self.names[point] for point in points_of(stones)]

    def completing(self, stones: int) -> int:
        """The points, empty or not, that have two of the stones beside them in one line."""
        low, middle, high = self._partners
        found = low[stones & 255] | middle[stones >> 8 & 255] | high[stones >> 16]
        found &= found >> 96
        found |= found >> 48
        return (found | found >> 24) & 0xFFFFFF

    def in_mills(self, stones: int) -> int:
        """Those of the stones that stand in a mill."""
        return self.completing(stones) & stones

    @cached_property
    def _partners(self) -> list[list[int]]:
        """Eight sets side by side: for each of a point's four mills, whether its first partner is there, and
        then whether its second is."""
        marks = [0] * len(self.names)
        for point, mills in enumerate(self.mills_through):
            for number, mill in enumerate(mills):
                for half, partner in enumerate(points_of(mill ^ 1 << point)):
                    marks[partner] |= 1 << (half * MOST_MILLS_THROUGH + number) * MOST_POINTS + point
        return by_byte(marks, or_, 0)

    def __reduce__(self) -> tuple[object, ...]:
        return Board, (self.description,)


def _check_line(line: str) -> None:
    if not _LINE.fullmatch(line):
        raise ParseError(
            f"{quote(line)} is not a line: join two or three points from a1 to i9, like a1-b1-c1"
        )
    cells = [complex(ord(file), int(rank)) for file, rank in map(list, line.split("-"))]
    steps = [to - start for start, to in pairwise(cells)]
    turn = steps[0] * steps[-1].conjugate()
    if turn.imag or turn.real <= 0:
        raise ParseError(f"the line {line} does not run straight from one point to the next")
