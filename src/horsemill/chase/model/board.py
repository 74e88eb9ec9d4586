"""What every board offers, and the grid: a rectangle, flat or a torus, with holes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from horsemill.chase.model.arguments import expect, flag, names, whole
from horsemill.errors import InvalidGameError, LimitError, ParseError

MAX_SQUARES = 128 * 128

Square = str | int
"""A square's name, or its place in `Board.squares`."""

Leap = tuple[int, int]
"""Files to the right and ranks forward, as the piece's owner sees the board."""

Rides = tuple[tuple[Leap, int], ...]
"""Each leap of a piece, with the most times that it may be repeated in one move."""

Point = tuple[float, float]


def quote(text: str) -> str:
    """Text as a message shows it: on one line, and cut short if it is long."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def file_name(file: int) -> str:
    """The letters of a file counted from 0: a to z, then aa, ab and so on."""
    ahead, last = divmod(file, 26)
    return (file_name(ahead - 1) if ahead else "") + chr(ord("a") + last)


def _square_name(file: int, rank: int) -> str:
    return f"{file_name(file)}{rank + 1}"


class Places(ABC):
    """Any board: named squares, numbered from 0 with the holes left out, and the ways between them."""

    holes: tuple[str, ...]

    @property
    @abstractmethod
    def squares(self) -> tuple[str, ...]:
        """The name of each square."""

    @property
    @abstractmethod
    def points(self) -> tuple[Point, ...]:
        """Where to draw each square: to the right and upwards, with neighbours about 1 apart."""

    @property
    @abstractmethod
    def hole_points(self) -> tuple[Point, ...]:
        """Where to draw each hole."""

    @property
    def size(self) -> int:
        """The number of squares that a piece can stand on."""
        return len(self.squares)

    def index(self, square: Square, role: str = "square") -> int:
        """The number of a square. A refusal calls the square by its `role`."""
        if isinstance(square, str):
            return self._number(square, role)
        number = whole(square, role, "the name or the number of a square")
        if not 0 <= number < self.size:
            raise InvalidGameError(f"{role} {number}: squares are numbered from 0 to {self.size - 1}")
        return number

    @abstractmethod
    def routes(self, rides: Rides, square: int, turn: int = 1, falls: bool = False) -> Iterator[list[int]]:
        """For each way that a lone piece can go, the squares that it can touch down on, nearest first.

        `turn` is -1 for Black, who sees a grid from the other end. With `falls`, a route that leaves a grid
        ends in a negative number, which two routes share if they end on the same square off the board.
        """

    @abstractmethod
    def _number(self, name: str, role: str) -> int: ...


@dataclass(frozen=True, init=False, repr=False)
class Board(Places):
    """A grid. Its squares, holes left out, are numbered from 0 in the order a1, b1, ..., a2, ..."""

    files: int
    ranks: int
    torus: bool
    holes: tuple[str, ...]

    def __init__(self, files: int, ranks: int, torus: bool = False, holes: str | Iterable[str] = ()) -> None:
        files, ranks = whole(files, "files"), whole(ranks, "ranks")
        if files < 1 or ranks < 1:
            raise InvalidGameError(f"board {files}x{ranks}: it needs at least one file and one rank")
        if files * ranks > MAX_SQUARES:
            raise LimitError(
                f"board {files}x{ranks}: {files * ranks:,} squares make {(files * ranks) ** 2:,} pairs, "
                f"or {8e-9 * (files * ranks) ** 2:,.1f} GB for each array of odds; "
                f"the limit is {MAX_SQUARES:,} squares (128x128)"
            )
        vars(self).update(files=files, ranks=ranks, torus=flag(torus, "torus"))
        places = sorted({self._locate(name, "hole")[::-1] for name in names(holes, "holes")})
        vars(self).update(holes=tuple(_square_name(file, rank) for rank, file in places))
        if self.size < 2:
            raise InvalidGameError(
                f"board {files}x{ranks}: two pieces need two squares, and it has {self.size}"
            )

    @classmethod
    def parse(cls, text: str, torus: bool = False, holes: str | Iterable[str] = ()) -> "Board":
        """Read FILESxRANKS, such as `8x8`."""
        expect(text, str, "board", "text such as '8x8'")
        match = re.fullmatch(r"\s*([0-9]{1,12})\s*[xX×]\s*([0-9]{1,12})\s*", text)
        if not match:
            raise ParseError(f"board {quote(text)}: expected FILESxRANKS, such as 8x8")
        return cls(int(match[1]), int(match[2]), torus, holes)

    @property
    def size(self) -> int:
        """The number of squares that a piece can stand on."""
        return self.files * self.ranks - len(self.holes)

    @cached_property
    def hole_coordinates(self) -> tuple[tuple[int, int], ...]:
        """The file and the rank of each hole, both counted from 0."""
        return tuple(self._locate(name, "hole") for name in self.holes)

    @cached_property
    def coordinates(self) -> tuple[tuple[int, int], ...]:
        """The file and the rank of each square, both counted from 0."""
        holes = set(self.hole_coordinates)
        places = ((file, rank) for rank in range(self.ranks) for file in range(self.files))
        return tuple(place for place in places if place not in holes)

    @cached_property
    def squares(self) -> tuple[str, ...]:
        """The name of each square."""
        return tuple(_square_name(*place) for place in self.coordinates)

    @property
    def points(self) -> tuple[Point, ...]:
        return self.coordinates

    @property
    def hole_points(self) -> tuple[Point, ...]:
        return self.hole_coordinates

    def at(self, file: int, rank: int) -> int | None:
        """The number of the square at a place (wrapped, on a torus); None for a hole or off the board."""
        return self._numbers.get((file % self.files, rank % self.ranks) if self.torus else (file, rank))

    def routes(self, rides: Rides, square: int, turn: int = 1, falls: bool = False) -> Iterator[list[int]]:
        file, rank = self.coordinates[square]
        outside: dict[tuple[int, int], int] = {}
        for (right, forward), reach in rides:
            route = []
            for step in range(1, reach + 1):
                x, y = file + turn * step * right, rank + turn * step * forward
                target = self.at(x, y)
                if falls and not (0 <= x < self.files and 0 <= y < self.ranks):
                    route.append(outside.setdefault((x, y), -1 - len(outside)))
                if target is None or target == square:
                    break
                route.append(target)
            yield route

    def _number(self, name: str, role: str) -> int:
        place = self._locate(name, role)
        if place not in self._numbers:
            raise InvalidGameError(f"{role} {_square_name(*place)} is a hole")
        return self._numbers[place]

    def __str__(self) -> str:
        return f"{self.files}x{self.ranks}"

    def __repr__(self) -> str:
        torus = ", torus=True" if self.torus else ""
        holes = f", holes={','.join(self.holes)!r}" if self.holes else ""
        return f"Board({self.files}, {self.ranks}{torus}{holes})"

    @cached_property
    def _numbers(self) -> dict[tuple[int, int], int]:
        return {place: number for number, place in enumerate(self.coordinates)}

    def _locate(self, name: str, role: str) -> tuple[int, int]:
        match = re.fullmatch(r"([a-z]{1,9})([0-9]{1,9})", name.strip().lower())
        if not match:
            raise ParseError(f"{role} {quote(name)}: expected a file and a rank, such as a1")
        file = 0
        for letter in match[1]:
            file = 26 * file + ord(letter) - ord("a") + 1
        if file > self.files or not 1 <= int(match[2]) <= self.ranks:
            last = _square_name(self.files - 1, self.ranks - 1)
            raise InvalidGameError(f"{role} {match[0]} is off the {self} board, which runs from a1 to {last}")
        return file - 1, int(match[2]) - 1
