"""The placements, slides and flights of a board, made once and looked up by sets of stones."""

from functools import cache
from operator import add
from typing import NamedTuple, TypeVar

from horsemill.morris.rules.board import Board
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.stones import by_byte, points_of

_Item = TypeVar("_Item")

#: The kinds of step, as bits, so that a position can say which kinds it allows.
PLACEMENT, SLIDE, FLIGHT = 1, 2, 4


class Footprint(NamedTuple):
    """What a step needs of the stones, as sets."""

    kind: int
    leaves: int
    touched: int
    partners: int  # the other points of the mills that it can close
    mills: dict[int, int]  # how many it closes, by the mover's stones among the partners


class Steps:
    def __init__(self, board: Board) -> None:
        self.board, self._full = board, board.full
        self.move = cache(self._move)
        self._flights = cache(self._flights_from)
        self.taking_one = cache(self._taking_one)
        self._points = _selector(list(board.points))
        self._placements = _selector([self.move(None, target) for target in board.points])
        self._sliders = _selector(
            [(self._slides_from(origin), around) for origin, around in enumerate(board.neighbours)]
        )
        names = board.names
        #: By the step's text. Plain tuples, which unpack faster than named ones.
        self.footprints: dict[str, tuple[int, int, int, int, dict[int, int]]] = {
            (names[target] if origin is None else f"{names[origin]}-{names[target]}"): (
                *self._footprint(origin, target),
            )
            for origin in (None, *board.points)
            for target in board.points
        }

    def of(self, own: int, other: int, kinds: int) -> list[Move]:
        """Every step of these kinds, placements first."""
        empty = self._full ^ own ^ other
        found: list[Move] = []
        if kinds != SLIDE:
            first, second, third = empty.to_bytes(3, "little")
            if kinds & PLACEMENT:
                top, centre, bottom = self._placements
                found += top[first] + centre[second] + bottom[third]
            if kinds & FLIGHT:
                for origin in self.points(own):
                    top, centre, bottom = self._flights(origin)
                    found += top[first]
                    found += centre[second]
                    found += bottom[third]
            if kinds != PLACEMENT | SLIDE:
                return found
        low, middle, high = self._sliders
        for slides, neighbours in low[own & 255] + middle[own >> 8 & 255] + high[own >> 16]:
            found += slides[empty & neighbours]
        return found

    def points(self, stones: int) -> tuple[int, ...]:
        low, middle, high = self._points
        return low[stones & 255] + middle[stones >> 8 & 255] + high[stones >> 16]

    def mills_closed(self, own: int, move: Move) -> int:
        """How many mills a legal step closes."""
        _, _, _, partners, mills = self.footprints[move.key.partition("x")[0] if move.captures else move.key]
        return mills[own & partners]

    def _move(self, origin: int | None, target: int, captures: tuple[int, ...] = ()) -> Move:
        return Move(origin, target, captures, self.board)

    def _footprint(self, origin: int | None, target: int) -> Footprint:
        leaves = 0 if origin is None else 1 << origin
        kind = SLIDE if leaves & self.board.neighbours[target] else FLIGHT if leaves else PLACEMENT
        pairs = tuple(mill ^ 1 << target for mill in self.board.mills_through[target] if not mill & leaves)
        return Footprint(
            0 if origin == target else kind, leaves, leaves | 1 << target, sum(pairs), _filled(pairs)
        )

    def _slides_from(self, origin: int) -> dict[int, tuple[Move, ...]]:
        """The slides for each set of empty neighbours."""
        slides: dict[int, tuple[Move, ...]] = {0: ()}
        for target in points_of(self.board.neighbours[origin]):
            slide = self.move(origin, target)
            slides |= {empty | 1 << target: (*moves, slide) for empty, moves in slides.items()}
        return slides

    def _flights_from(self, origin: int) -> list[list[tuple[Move, ...]]]:
        # The origin is never empty, so what stands in its place is never selected.
        return _selector([self.move(None if to == origin else origin, to) for to in self.board.points])

    def _taking_one(self, origin: int | None, target: int) -> tuple[Move, ...]:
        """The step with a capture on each point."""
        return tuple(self.move(origin, target, (point,)) for point in self.board.points)


@cache
def steps_of(board: Board) -> Steps:
    return Steps(board)


@cache
def _filled(pairs: tuple[int, ...]) -> dict[int, int]:
    """For each set of the points of these pairs, how many pairs it fills."""
    counts = {0: 0}
    for pair in pairs:
        first = pair & -pair
        parts = 0, first, pair ^ first, pair
        counts = {stones | part: count + (part == pair) for stones, count in counts.items() for part in parts}
    return counts


def _selector(items: list[_Item]) -> list[list[tuple[_Item, ...]]]:
    alone: list[tuple[_Item, ...]] = [(item,) for item in items]
    return by_byte(alone, add, ())
