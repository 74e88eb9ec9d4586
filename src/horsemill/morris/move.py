"""A whole turn: a placement, slide or flight, with the stones that it takes."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index

from horsemill.errors import IllegalMoveError, ParseError
from horsemill.morris.board import MILLS_THROUGH, NEIGHBOURS, POINT_NAMES, POINT_NUMBERS, POINTS, mask_of
from horsemill.morris.wording import plain, quote

MOST_CAPTURES = 2
#: The kinds of step, as bits, so that a position can say which kinds it allows.
PLACEMENT, SLIDE, FLIGHT = 1, 2, 4


class Move:
    """An immutable turn. The same two captures in either order make the same move."""

    __slots__ = (
        "_across",
        "_captures",
        "_down",
        "_leaves",
        "_origin",
        "_quiet_kind",
        "_taken",
        "_target",
        "_touched",
    )

    def __init__(self, origin: int | None, target: int, captures: Iterable[int] = ()) -> None:
        self._origin = None if origin is None else _point(origin)
        self._target = _point(target)
        self._captures = tuple(map(_point, captures))
        # The same as sets of stones, worked out once, because moves are shared and tested many times.
        self._leaves = 0 if self._origin is None else 1 << self._origin
        self._touched = self._leaves | 1 << self._target
        self._taken = mask_of(self._captures)
        kind = SLIDE if self._leaves & NEIGHBOURS[self._target] else FLIGHT if self._leaves else PLACEMENT
        self._quiet_kind = 0 if self._captures else kind
        # What else each line through the target needs to be a mill. One through the origin cannot become
        # one: it keeps the target's bit, which no side has before the move.
        self._across, self._down = (
            mill if mill & self._leaves else mill ^ 1 << self._target for mill in MILLS_THROUGH[self._target]
        )
        if self._origin == self._target:
            raise IllegalMoveError(f"{self} is illegal: a stone must move to another point")
        if len(self._captures) > MOST_CAPTURES:
            raise IllegalMoveError(f"{quote(str(self))} is illegal: no turn takes more than two stones")
        if self._taken.bit_count() < len(self._captures):
            raise IllegalMoveError(f"{self} is illegal: it takes the same stone twice")

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read WMD notation, such as `d6`, `d6-d5`, `d6-d5xc3` or `d6xa1xg7`, in any case and spacing."""
        step, *captures = "".join(plain(text).lower().split()).split("x")
        ends = step.split("-")
        if len(ends) > 2 or not all(_looks_like_point(name) for name in ends + captures):
            raise ParseError(f"{quote(text.strip())} is not a move: write it like d6, d6-d5 or d6-d5xc3")
        for name in ends + captures:
            if name not in POINT_NUMBERS:
                raise ParseError(f"{quote(text.strip())} is not a move: the board has no point {name}")
        origin = POINT_NUMBERS[ends[0]] if len(ends) == 2 else None
        return cls(origin, POINT_NUMBERS[ends[-1]], [POINT_NUMBERS[name] for name in captures])

    @property
    def origin(self) -> int | None:
        """The point that the stone leaves, or None for a placement."""
        return self._origin

    @property
    def target(self) -> int:
        return self._target

    @property
    def captures(self) -> tuple[int, ...]:
        """The points of the stones taken, in the order of taking."""
        return self._captures

    @property
    def step(self) -> Move:
        """The move without its captures."""
        return Move(self._origin, self._target) if self._captures else self

    def image(self, symmetry: tuple[int, ...]) -> Move:
        """The same move on the board turned or mirrored by one of `SYMMETRIES`."""
        origin = None if self._origin is None else symmetry[self._origin]
        return Move(origin, symmetry[self._target], [symmetry[point] for point in self._captures])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return (
            self._touched == other._touched and self._target == other._target and self._taken == other._taken
        )

    def __hash__(self) -> int:
        return hash((self._touched, self._target, self._taken))

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (self._origin, self._target, self._captures)

    def __str__(self) -> str:
        leaves = "" if self._origin is None else POINT_NAMES[self._origin] + "-"
        return leaves + "x".join([POINT_NAMES[point] for point in (self._target, *self._captures)])

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


def _point(number: int) -> int:
    if index(number) not in POINTS:
        raise IllegalMoveError(f"there is no point {number}: points are numbered 0 to {POINTS[-1]}")
    return index(number)


def _looks_like_point(name: str) -> bool:
    return 2 <= len(name) <= 3 and name.isascii() and name[0].isalpha() and name[1:].isdigit()
