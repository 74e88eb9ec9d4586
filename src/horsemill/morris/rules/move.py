"""A whole turn: a placement, slide or flight, with the stones that it takes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import index

from horsemill.errors import IllegalMoveError, ParseError
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.rule_set import CLASSIC, RULE_SETS, Rules
from horsemill.morris.rules.stones import Symmetry, mask_of
from horsemill.morris.rules.wording import plain, quote

MOST_CAPTURES = 2


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Move:
    """An immutable turn. Moves are equal if they name the same points, with two captures in either order."""

    origin: int | None = field(compare=False)  # None for a placement
    target: int = field(compare=False)
    captures: tuple[int, ...] = field(compare=False)  # in the order of taking
    board: Board = field(compare=False)  # which gives the points their names
    key: str  # the text, with the captures sorted

    def __init__(
        self, origin: int | None, target: int, captures: Iterable[int] = (), board: Board = NINE
    ) -> None:
        fill = object.__setattr__
        fill(self, "origin", None if origin is None else _point(origin, board))
        fill(self, "target", _point(target, board))
        fill(self, "captures", tuple([_point(point, board) for point in captures]))
        fill(self, "board", board)
        fill(self, "key", self._text(sorted(self.captures)))
        if self.origin == self.target:
            raise IllegalMoveError(f"{self} is illegal: a stone must move to another point")
        if len(self.captures) > MOST_CAPTURES:
            raise IllegalMoveError(f"{quote(str(self))} is illegal: no turn takes more than two stones")
        if len(set(self.captures)) < len(self.captures):
            raise IllegalMoveError(f"{self} is illegal: it takes the same stone twice")

    @classmethod
    def parse(cls, text: str, rules: Rules | Board | str = CLASSIC) -> Move:
        """Read WMD notation, such as `d6`, `d6-d5`, `d6-d5xc3` or `d6xa1xg7`, in any case and spacing."""
        board = rules if isinstance(rules, Board) else Rules.named(rules).board
        step, *captures = "".join(plain(text).lower().split()).split("x")
        ends = step.split("-")
        if len(ends) > 2 or not all(_looks_like_point(name) for name in ends + captures):
            raise ParseError(f"{quote(text.strip())} is not a move: write it like {examples_of_moves(board)}")
        for name in ends + captures:
            if name not in board.numbers:
                raise ParseError(f"{quote(text.strip())} is not a move: the board has no point {name}")
        origin = board.numbers[ends[0]] if len(ends) == 2 else None
        return cls(origin, board.numbers[ends[-1]], [board.numbers[name] for name in captures], board)

    @property
    def step(self) -> Move:
        """The move without its captures."""
        return Move(self.origin, self.target, (), self.board) if self.captures else self

    @property
    def touched(self) -> int:
        """The set of the origin and the target."""
        return 1 << self.target if self.origin is None else 1 << self.origin | 1 << self.target

    @property
    def taken(self) -> int:
        """The set of the captures."""
        return mask_of(self.captures) if self.captures else 0

    @property
    def quiet(self) -> bool:
        """Whether it neither places nor takes a stone, so that the count of quiet plies goes on."""
        return self.origin is not None and not self.captures

    def image(self, symmetry: Symmetry) -> Move:
        """The same move on the board turned or mirrored by one of its symmetries."""
        origin = None if self.origin is None else symmetry[self.origin]
        return Move(origin, symmetry[self.target], [symmetry[point] for point in self.captures], self.board)

    def _text(self, captures: Iterable[int]) -> str:
        names = self.board.names
        leaves = "" if self.origin is None else names[self.origin] + "-"
        return leaves + "x".join([names[point] for point in (self.target, *captures)])

    def __hash__(self) -> int:
        return hash(self.key)

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (self.origin, self.target, self.captures, self.board)

    def __str__(self) -> str:
        return self._text(self.captures) if len(self.captures) > 1 else self.key

    def __repr__(self) -> str:
        if self.board.names == NINE.names:
            return f"Move.parse({str(self)!r})"
        named = next((rules.name for rules in RULE_SETS if rules.board == self.board), self.board)
        return f"Move.parse({str(self)!r}, {named!r})"


def _point(number: int, board: Board) -> int:
    if index(number) not in board.points:
        raise IllegalMoveError(f"there is no point {number}: points are numbered 0 to {board.points[-1]}")
    return index(number)


def _looks_like_point(name: str) -> bool:
    return 2 <= len(name) <= 3 and name.isascii() and name[0].isalpha() and name[1:].isdigit()


def examples_of_moves(board: Board) -> str:
    if board.names == NINE.names:
        return "d6, d6-d5 or d6-d5xc3"
    origin, target, taken = (board.names[point] for point in (*board.edges[0], -1))
    return f"{origin}, {origin}-{target} or {origin}-{target}x{taken}"
