"""A position between two turns."""

from __future__ import annotations

from operator import index

from horsemill.errors import IllegalMoveError, InvalidPositionError
from horsemill.morris.board import (
    CELLS,
    FEWEST_STONES,
    FULL,
    POINTS,
    SIZE,
    STONES_EACH,
    SYMMETRIES,
    image_of,
    letter_on,
    names_of,
)
from horsemill.morris.move import Move
from horsemill.morris.rules import CLASSIC, Rules
from horsemill.morris.turns import (
    capture_fault,
    in_legal_order,
    kinds_of_step,
    mills_closed,
    step_fault,
    steps,
    with_captures,
)
from horsemill.morris.wording import listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from horsemill.morris.tactics import DoubleMill, Mill, OpenMill

    Side = Literal["white", "black"]

#: The points of each rank, from the top.
RANKS = tuple(tuple(point for point in POINTS if CELLS[point][0] == row) for row in range(SIZE))

_new = object.__new__


class Position:
    """An immutable position under a rule set. `white` and `black` are sets of stones: bit n is point n."""

    __slots__ = (
        "_kinds",
        "_mover",
        "_mover_in_hand",
        "_other",
        "_other_in_hand",
        "_other_kinds",
        "_rules",
        "_white_to_move",
    )

    def __init__(
        self,
        white: int,
        black: int,
        white_to_move: bool = True,
        white_in_hand: int = 0,
        black_in_hand: int = 0,
        rules: Rules | str = CLASSIC,
    ) -> None:
        sides = [_checked("White", white, white_in_hand), _checked("Black", black, black_in_hand)]
        (self._mover, self._mover_in_hand), (self._other, self._other_in_hand) = (
            sides if white_to_move else sides[::-1]
        )
        if shared := self._mover & self._other:
            raise InvalidPositionError(f"both sides have a stone on {listed(names_of(shared), 'and')}")
        self._white_to_move = bool(white_to_move)
        self._rules = Rules.named(rules)
        # The kinds of step open to each side: none once either is short of stones.
        self._kinds = kinds_of_step(self._mover, self._mover_in_hand, self._rules)
        self._other_kinds = kinds_of_step(self._other, self._other_in_hand, self._rules)
        if not self._other_kinds:
            self._kinds = 0

    @classmethod
    def start(cls, rules: Rules | str = CLASSIC) -> Position:
        return cls(0, 0, True, STONES_EACH, STONES_EACH, rules)

    @staticmethod
    def parse(text: str, rules: Rules | str = CLASSIC) -> Position:
        """Read a one-line position, a Sanmill FEN or a contest grid, whichever the text is."""
        from horsemill.morris.formats.positions import read_position

        return read_position(text, Rules.named(rules))

    @property
    def white(self) -> int:
        return self._mover if self._white_to_move else self._other

    @property
    def black(self) -> int:
        return self._other if self._white_to_move else self._mover

    @property
    def white_in_hand(self) -> int:
        return self._mover_in_hand if self._white_to_move else self._other_in_hand

    @property
    def black_in_hand(self) -> int:
        return self._other_in_hand if self._white_to_move else self._mover_in_hand

    @property
    def mover(self) -> int:
        """The stones of the side to move."""
        return self._mover

    @property
    def other(self) -> int:
        return self._other

    @property
    def mover_in_hand(self) -> int:
        return self._mover_in_hand

    @property
    def other_in_hand(self) -> int:
        return self._other_in_hand

    @property
    def white_to_move(self) -> bool:
        return self._white_to_move

    @property
    def turn(self) -> Side:
        return "white" if self._white_to_move else "black"

    @property
    def rules(self) -> Rules:
        return self._rules

    def replace(
        self,
        *,
        white: int | None = None,
        black: int | None = None,
        white_to_move: bool | None = None,
        white_in_hand: int | None = None,
        black_in_hand: int | None = None,
        rules: Rules | str | None = None,
    ) -> Position:
        """A copy with the given parts changed."""
        return Position(
            self.white if white is None else white,
            self.black if black is None else black,
            self._white_to_move if white_to_move is None else white_to_move,
            self.white_in_hand if white_in_hand is None else white_in_hand,
            self.black_in_hand if black_in_hand is None else black_in_hand,
            self._rules if rules is None else rules,
        )

    def legal_steps(self) -> list[Move]:
        """Every placement, slide or flight, before any capture is chosen. None in a finished position."""
        return steps(self._mover, self._other, self._kinds)

    def completions(self, step: Move) -> list[Move]:
        """The legal moves that begin with this step: itself, or one for each choice of captures."""
        if self._is_quiet(step):
            return [step]
        if not self._kinds or step_fault(self._mover, self._other, self._mover_in_hand, self._rules, step):
            return []
        return with_captures(step, mills_closed(self._mover, step), self._other, self._rules)

    def legal_moves(self) -> list[Move]:
        """Every legal whole turn, once, in order of origin, target and captures."""
        own, moves = self._mover, []
        for step in steps(own, self._other, self._kinds):
            if own & step._across == step._across or own & step._down == step._down:
                moves += with_captures(step, mills_closed(own, step), self._other, self._rules)
            else:
                moves.append(step)
        return moves

    def is_legal(self, move: Move | str) -> bool:
        """Whether `play` would accept the move. Text that is no move at all raises ParseError."""
        try:
            self.check(move)
        except IllegalMoveError:
            return False
        return True

    def check(self, move: Move | str) -> Move:
        """The legal move meant, or an error that names the rule broken.

        Text must name two captures in an order in which they can be taken. A `Move` equals its twin with
        the other order, so it is returned in an order that is legal.
        """
        if isinstance(move, str):
            move = Move.parse(move)
        elif len(move._captures) > 1:
            move = in_legal_order(self._mover, self._other, self._rules, move)
        if fault := self._fault(move):
            raise IllegalMoveError(f"{move} is illegal: {fault}")
        return move

    def play(self, move: Move | str) -> Position:
        """The position after a move, which is checked."""
        if isinstance(move, str) or not self._is_quiet(move):
            move = self.check(move)
        # A legal move leads to a valid position, so the constructor's checks are skipped.
        after = _new(Position)
        after._mover, after._other = self._other, self._mover ^ move._touched
        after._mover_in_hand, after._other_in_hand = self._other_in_hand, self._mover_in_hand
        after._kinds, after._other_kinds = self._other_kinds, self._kinds
        after._white_to_move, after._rules = not self._white_to_move, self._rules
        if self._mover_in_hand:
            after._other_in_hand -= 1
            if not after._other_in_hand:
                after._other_kinds = kinds_of_step(after._other, 0, self._rules)
        if move._taken:
            after._mover ^= move._taken
            after._kinds = kinds_of_step(after._mover, after._mover_in_hand, self._rules)
        return after

    def _is_quiet(self, move: Move) -> bool:
        """The quick test that most moves pass: a legal step that closes no mill and takes nothing."""
        own = self._mover
        return (
            move._quiet_kind & self._kinds != 0
            and own & move._touched == move._leaves
            and not self._other & move._touched
            and own & move._across != move._across
            and own & move._down != move._down
        )

    def _fault(self, move: Move) -> str | None:
        if not self._kinds:
            return f"the game is over ({self.ending()})"
        if fault := step_fault(self._mover, self._other, self._mover_in_hand, self._rules, move):
            return fault if self.legal_steps() else f"the game is over ({self.ending()})"
        return capture_fault(self._mover, self._other, self._rules, move)

    def is_over(self) -> bool:
        """Whether a side is down to two stones or the side to move is blocked. `Game` knows of draws."""
        return not self.legal_steps()

    def winner(self) -> Side | None:
        """Who has won a finished position: the side that just moved, unless only it is short of stones."""
        if not self.is_over():
            return None
        mover_won = not self._kinds and self._mover.bit_count() + self._mover_in_hand >= FEWEST_STONES
        return "white" if self._white_to_move == mover_won else "black"

    def ending(self) -> str | None:
        """Why the position is finished, such as `Black cannot move`, or None if it is not."""
        winner = self.winner()
        if winner is None:
            return None
        loser = "Black" if winner == "white" else "White"
        return f"{loser} cannot move" if self._kinds else f"{loser} has fewer than three stones"

    def mills(self, side: Side | None = None) -> list[Mill]:
        """The closed mills of a side, by default of the side to move."""
        from horsemill.morris import tactics

        return tactics.mills(self, side)

    def open_mills(self, side: Side | None = None) -> list[OpenMill]:
        """The lines with two of the side's stones and an empty point."""
        from horsemill.morris import tactics

        return tactics.open_mills(self, side)

    def double_mills(self, side: Side | None = None) -> list[DoubleMill]:
        """The slides that leave one of the side's mills and close another, judged by the stones alone."""
        from horsemill.morris import tactics

        return tactics.double_mills(self, side)

    def threats(self, side: Side | None = None) -> list[Move]:
        """The steps with which the side would close a mill if it were its turn."""
        from horsemill.morris import tactics

        return tactics.threats(self, side)

    def blocked_stones(self, side: Side | None = None) -> list[int]:
        """The points of the side's stones that have no empty neighbour. A side that flies has none."""
        from horsemill.morris import tactics

        return tactics.blocked_stones(self, side)

    def image(self, symmetry: tuple[int, ...]) -> Position:
        """The position turned or mirrored by one of `SYMMETRIES`."""
        return self.replace(white=image_of(self.white, symmetry), black=image_of(self.black, symmetry))

    def images(self) -> list[Position]:
        """The 16 symmetric images, in the order of `SYMMETRIES`. A symmetric position has equal ones."""
        return [self.image(symmetry) for symmetry in SYMMETRIES]

    def canonical(self) -> Position:
        """The image with the least `(white, black)`, which all 16 images share."""
        return min(self.images(), key=lambda image: (image.white, image.black))

    def fen(self, fields: int = 17) -> str:
        """Sanmill's FEN, in the dialect of 11, 12, 16, 17 or 18 fields."""
        from horsemill.morris.formats.fen import write_fen

        return write_fen(self, fields)

    def grid(self) -> str:
        """The contest's 7×7 grid, which holds neither the hands nor the side to move."""
        from horsemill.morris.formats.grid import write_stones

        return write_stones(self.white, self.black)

    def diagram(self) -> str:
        """The board in plain ASCII, with its coordinates and the one-line form beneath."""
        from horsemill.morris.drawing import diagram

        return diagram(self)

    def svg(self, move: Move | None = None, size: int = 400) -> str:
        """The board as an SVG image `size` pixels wide, with a move marked if one is given."""
        from horsemill.morris.drawing import svg

        return svg(self, move, size)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _key(self) -> tuple[int, int, bool, int, int]:
        return self._mover, self._other, self._white_to_move, self._mover_in_hand, self._other_in_hand

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._key() == other._key() and self._rules is other._rules

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[object, ...]:
        hands = self.white_in_hand, self.black_in_hand
        return Position, (self.white, self.black, self._white_to_move, *hands, self._rules)

    def __str__(self) -> str:
        white, black = self.white, self.black
        board = "/".join("".join([letter_on(point, white, black) for point in rank]) for rank in RANKS)
        return f"{board} {self.turn[0]} {self.white_in_hand} {self.black_in_hand}"

    def __repr__(self) -> str:
        rules = "" if self._rules is CLASSIC else f", rules={self._rules.name!r}"
        return f"Position.parse({str(self)!r}{rules})"


def _checked(side: str, stones: int, in_hand: int) -> tuple[int, int]:
    stones, in_hand = index(stones), index(in_hand)
    if not 0 <= stones <= FULL:
        raise InvalidPositionError(f"{side}'s stones are not a set of the {len(POINTS)} points")
    if in_hand < 0:
        raise InvalidPositionError(f"{side} has a negative number of stones in hand ({in_hand})")
    if stones.bit_count() + in_hand > STONES_EACH:
        raise InvalidPositionError(
            f"{side} has {stones.bit_count() + in_hand} stones ({stones.bit_count()} on the board, "
            f"{in_hand} in hand), but a side has at most {STONES_EACH}"
        )
    return stones, in_hand
