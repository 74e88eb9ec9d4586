"""Boards that are no grid: a hexagon of hexagons, and a map of named places."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from horsemill.chase.model.arguments import expect, names, whole
from horsemill.chase.model.board import MAX_SQUARES, Board, Places, Point, Rides, file_name, quote
from horsemill.chase.model.layout import distances, lay_out
from horsemill.chase.model.piece import Piece
from horsemill.errors import InvalidGameError, LimitError, ParseError

MAX_HEXAGON = 64
_HEXAGON_STEPS = ((1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1))
_NAME = r"([^\s>@,]{1,40})"


class _Network(Places):
    """A board without directions, on which a piece goes by its distance in steps."""

    _PIECES: str
    _HAS_LINES: bool

    @property
    @abstractmethod
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """The squares one step on from each square."""

    def check_piece(self, piece: Piece) -> None:
        for (right, forward), reach in piece.rides:
            rides = reach > 1 and not (self._HAS_LINES and abs(right + forward) == 1)
            if (right and forward) or rides or ((-forward, right), reach) not in piece.rides:
                raise InvalidGameError(f"piece {quote(piece.name)}: {self._PIECES}")

    def routes(self, rides: Rides, square: int, turn: int = 1, falls: bool = False) -> Iterator[list[int]]:
        lengths = {right for (right, _), reach in rides if right > 0 and reach == 1}
        for place, steps in distances(self.neighbours, square, max(lengths, default=0)).items():
            if steps in lengths:
                yield [place]


@dataclass(frozen=True, init=False)
class Hexagon(_Network):
    """A hexagon with `side` cells a side: the squares of a grid whose file and rank differ by less."""

    side: int
    holes: tuple[str, ...]

    _PIECES = "on a hexagon, W is one step, (n,0) is exactly n steps, and R rides along the six lines"
    _HAS_LINES = True

    def __init__(self, side: int, holes: str | Iterable[str] = ()) -> None:
        side = whole(side, "side")
        if side < 2:
            raise InvalidGameError(f"board hex {side}: it needs at least two cells a side")
        if side > MAX_HEXAGON:
            raise LimitError(f"board hex {side}: the limit is {MAX_HEXAGON} cells a side")
        vars(self).update(side=side, holes=())
        cells = sorted({self._locate(name, "hole")[::-1] for name in names(holes, "holes")})
        vars(self).update(holes=tuple(f"{file_name(file)}{rank + 1}" for rank, file in cells))
        if 3 * side * (side - 1) + 1 - len(cells) < 2:
            raise InvalidGameError(f"board {self}: the holes leave fewer than two cells")

    @property
    def squares(self) -> tuple[str, ...]:
        return self._grid.squares

    @property
    def coordinates(self) -> tuple[tuple[int, int], ...]:
        """The file and the rank of each cell, both counted from 0."""
        return self._grid.coordinates

    @cached_property
    def points(self) -> tuple[Point, ...]:
        return tuple(self._point(*cell) for cell in self.coordinates)

    @cached_property
    def hole_points(self) -> tuple[Point, ...]:
        return tuple(self._point(*self._locate(name, "hole")) for name in self.holes)

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(cell for line in self._lines(at, 1) for cell in line) for at in range(self.size))

    def routes(self, rides: Rides, square: int, turn: int = 1, falls: bool = False) -> Iterator[list[int]]:
        yield from super().routes(rides, square)
        if (reach := dict(rides).get((1, 0), 0)) > 1:
            yield from self._lines(square, reach)

    def __str__(self) -> str:
        return f"hex {self.side}"

    @cached_property
    def _whole_grid(self) -> Board:
        return Board(2 * self.side - 1, 2 * self.side - 1)

    @cached_property
    def _grid(self) -> Board:
        grid = self._whole_grid
        named = zip(grid.squares, grid.coordinates, strict=True)
        corners = [name for name, (file, rank) in named if abs(file - rank) >= self.side]
        return Board(grid.files, grid.ranks, holes=[*corners, *self.holes])

    def _lines(self, square: int, reach: int) -> Iterator[list[int]]:
        return self._grid.routes(tuple((step, reach) for step in _HEXAGON_STEPS), square)

    def _point(self, file: int, rank: int) -> Point:
        return file + (self.side - 1 - rank) / 2, rank * 3**0.5 / 2

    def _locate(self, name: str, role: str) -> tuple[int, int]:
        grid = self._whole_grid
        try:
            file, rank = grid.coordinates[grid.index(name, role)]
            if abs(file - rank) < self.side:
                return file, rank
        except InvalidGameError:
            pass
        raise InvalidGameError(
            f"{role} {name.strip().lower()} is off the {self} board, which runs from a1 to "
            f"{grid.squares[-1]} with file and rank at most {self.side - 1} apart"
        )

    def _number(self, name: str, role: str) -> int:
        self._locate(name, role)
        return self._grid.index(name, role)


@dataclass(frozen=True, init=False)
class Map(_Network):
    """Places joined both ways, as `a b`, or one way, as `a > b`. They are numbered as they first appear."""

    edges: tuple[str, ...]
    holes: tuple[str, ...]

    _PIECES = "on a map, W is one step and (n,0) is exactly n steps"
    _HAS_LINES = False

    def __init__(self, edges: Iterable[str], holes: str | Iterable[str] = ()) -> None:
        expect(edges, (list, tuple), "edges", 'a list such as ["a b", "b > c"]')
        vars(self).update(edges=tuple(map(_read_edge, edges)))
        if len(self._places) > MAX_SQUARES:
            raise LimitError(f"a map of {len(self._places):,} places: the limit is {MAX_SQUARES:,}")
        closed = {self._place(name, "hole") for name in names(holes, "holes")}
        vars(self).update(holes=tuple(name for name in self._places if name in closed))
        if self.size < 2:
            raise InvalidGameError(f"a map needs two places, and this one has {self.size}")

    @cached_property
    def squares(self) -> tuple[str, ...]:
        holes = set(self.holes)
        return tuple(name for name in self._places if name not in holes)

    @cached_property
    def links(self) -> tuple[tuple[int, int], ...]:
        """Each step from one square to another. An edge that goes both ways gives two."""
        numbers, links = self._numbers, set()
        for first, *arrow, second in map(str.split, self.edges):
            if first in numbers and second in numbers:
                link = numbers[first], numbers[second]
                links.update([link] if arrow else [link, link[::-1]])
        return tuple(sorted(links))

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        found: list[list[int]] = [[] for _ in self.squares]
        for first, second in self.links:
            found[first].append(second)
        return tuple(map(tuple, found))

    @cached_property
    def points(self) -> tuple[Point, ...]:
        return tuple(self._layout[self._places[name]] for name in self.squares)

    @cached_property
    def hole_points(self) -> tuple[Point, ...]:
        return tuple(self._layout[self._places[name]] for name in self.holes)

    def __str__(self) -> str:
        return f"a map of {len(self._places):,} places"

    @cached_property
    def _places(self) -> dict[str, int]:
        """Every name, those of holes included."""
        found = dict.fromkeys(name for edge in self.edges for name in edge.split() if name != ">")
        return {name: number for number, name in enumerate(found)}

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.squares)}

    @cached_property
    def _layout(self) -> list[Point]:
        joined: list[set[int]] = [set() for _ in self._places]
        for first, *_, second in map(str.split, self.edges):
            joined[self._places[first]].add(self._places[second])
            joined[self._places[second]].add(self._places[first])
        return lay_out([sorted(near) for near in joined])

    def _place(self, name: str, role: str) -> str:
        """The name as the edges spell it. Letter case matters only between places that differ by it."""
        name = name.strip()
        if name in self._places:
            return name
        alike = [place for place in self._places if place.casefold() == name.casefold()]
        if len(alike) != 1:
            raise InvalidGameError(f"{role} {quote(name)} is not on the map: no edge has that name")
        return alike[0]

    def _number(self, name: str, role: str) -> int:
        place = self._place(name, role)
        if place not in self._numbers:
            raise InvalidGameError(f"{role} {place} is a hole")
        return self._numbers[place]


def _read_edge(text: str) -> str:
    expect(text, str, "edge", 'text such as "a b"')
    match = re.fullmatch(rf"\s*{_NAME}(\s*>\s*|\s+){_NAME}\s*", text)
    if not match or not (match[1] + match[3]).isprintable():
        raise ParseError(
            f'edge {quote(text)}: expected two places, as "a b" or "a > b"; '
            "a name has at most 40 characters, and no space, comma or @"
        )
    if match[1] == match[3]:
        raise InvalidGameError(
            f"edge {quote(text)} joins a place to itself; to wait, give a die the face stay"
        )
    return f"{match[1]} {'> ' if match[2].strip() else ''}{match[3]}"


AnyBoard = Board | Hexagon | Map
