"""A position between two turns."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from typing import Literal

from horsemill.errors import IllegalMoveError, InputError, InvalidPositionError
from horsemill.morris import formats
from horsemill.morris.rules import tactics
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.steps import PLACEMENT, steps_of
from horsemill.morris.rules.stones import FEWEST_STONES, Symmetry, image_of, letter_on, points_of
from horsemill.morris.rules.tactics import DoubleMill, Mill, OpenMill
from horsemill.morris.rules.turns import (
    capture_fault,
    flies,
    in_legal_order,
    kinds_of_step,
    step_fault,
    swings,
    whole_turns,
    with_captures,
)
from horsemill.morris.rules.wording import listed

Side = Literal["white", "black"]

_NO_STEP: tuple[int, int, int, int, dict[int, int]] = (0, 0, 0, 0, {0: 0})
_new = object.__new__


class Position:
    """An immutable position under a rule set. `white` and `black` are sets of stones: bit n is point n."""

    # Not a frozen dataclass, whose slow assignment would halve the speed of `play`.
    __slots__ = (
        "_barred",
        "_kinds",
        "_mover",
        "_mover_in_hand",
        "_other",
        "_other_in_hand",
        "_other_kinds",
        "_rules",
        "_steps",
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
        barred: Iterable[Move | str] = (),
    ) -> None:
        self._rules = rules = Rules.named(rules)
        self._steps = steps_of(rules.board)
        sides = [
            _checked("White", white, white_in_hand, rules),
            _checked("Black", black, black_in_hand, rules),
        ]
        (self._mover, self._mover_in_hand), (self._other, self._other_in_hand) = (
            sides if white_to_move else sides[::-1]
        )
        if shared := self._mover & self._other:
            points = listed(rules.board.names_of(shared), "and")
            raise InvalidPositionError(f"both sides have a stone on {points}")
        self._white_to_move = bool(white_to_move)
        # The kinds of step open to each side: none once either is short of stones.
        self._kinds = kinds_of_step(self._mover, self._mover_in_hand, self._rules)
        self._other_kinds = kinds_of_step(self._other, self._other_in_hand, self._rules)
        if not self._other_kinds:
            self._kinds = 0
        self._barred = self._checked_bars(barred) if barred else ()

    @classmethod
    def start(cls, rules: Rules | str = CLASSIC) -> Position:
        rules = Rules.named(rules)
        return cls(0, 0, True, rules.stones, rules.stones, rules)

    @staticmethod
    def parse(text: str, rules: Rules | str = CLASSIC) -> Position:
        """Read a one-line position, a Sanmill FEN or a contest grid, whichever the text is."""
        return formats.read_position(text, Rules.named(rules))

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

    @property
    def board(self) -> Board:
        return self._rules.board

    @property
    def barred(self) -> tuple[Move, ...]:
        """Under `swing-back=no`, the step that a side may not make on its next turn: at most one a side."""
        return self._barred

    def fewest_stones(self) -> int:
        """The stones of the side with fewer, board and hand together."""
        return min(
            self._mover.bit_count() + self._mover_in_hand, self._other.bit_count() + self._other_in_hand
        )

    def replace(
        self,
        *,
        white: int | None = None,
        black: int | None = None,
        white_to_move: bool | None = None,
        white_in_hand: int | None = None,
        black_in_hand: int | None = None,
        rules: Rules | str | None = None,
        barred: Iterable[Move | str] | None = None,
    ) -> Position:
        """A copy with the given parts changed. A bar that no longer applies is dropped."""
        rules = self._rules if rules is None else Rules.named(rules)
        if (
            (white is None or black is None)
            and self._mover | self._other
            and rules.board.names != self.board.names
        ):
            raise InvalidPositionError(f"{self._rules} and {rules} rules are played on different points")
        if barred is None:
            barred = () if rules.swing_back else self._barred
        return Position(
            self.white if white is None else white,
            self.black if black is None else black,
            self._white_to_move if white_to_move is None else white_to_move,
            self.white_in_hand if white_in_hand is None else white_in_hand,
            self.black_in_hand if black_in_hand is None else black_in_hand,
            rules,
            barred,
        )

    def legal_steps(self) -> list[Move]:
        """Every placement, slide or flight, before any capture is chosen. None in a finished position."""
        steps = self._steps.of(self._mover, self._other, self._kinds)
        return [step for step in steps if step not in self._barred] if self._barred else steps

    def completions(self, step: Move) -> list[Move]:
        """The legal moves that begin with this step: itself, or one for each choice of captures."""
        own, steps = self._mover, self._steps
        kind, leaves, touched, partners, closed = steps.footprints.get(step.key) or steps.footprints.get(
            step.step.key, _NO_STEP
        )
        if not kind & self._kinds or own & touched != leaves or self._other & touched:
            return []
        mills = closed[own & partners]
        if not mills and step.board is steps.board and not step.captures:
            return [step]
        step = self._on_this_board(step.step)
        return [] if step in self._barred else with_captures(steps, step, mills, self._other, self._rules)

    def legal_moves(self) -> list[Move]:
        """Every legal whole turn, once, in order of origin, target and captures. Placements come first."""
        return whole_turns(self._steps, self.legal_steps(), self._mover, self._other, self._rules)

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
            move = Move.parse(move, self._steps.board)
        else:
            move = self._on_this_board(move)
            if len(move.captures) > 1:
                move = in_legal_order(self._other, self._rules, move)
        if fault := self._fault(move):
            raise IllegalMoveError(f"{move} is illegal: {fault}")
        return move

    def play(self, move: Move | str) -> Position:
        """The position after a move, which is checked."""
        own, steps = self._mover, self._steps
        # The quick test that most moves pass: a legal step that closes no mill and takes nothing.
        kind, leaves, touched, partners, closed = (
            _NO_STEP if isinstance(move, str) else steps.footprints.get(move.key, _NO_STEP)
        )
        if closed[own & partners]:
            kind = 0
        # A legal move leads to a valid position, so the constructor's checks are skipped.
        after = _new(Position)
        after._mover_in_hand, after._other_in_hand = self._other_in_hand, self._mover_in_hand
        after._other_kinds, after._barred = self._kinds, ()
        after._white_to_move, after._rules, after._steps = not self._white_to_move, self._rules, steps
        if kind & self._kinds and own & touched == leaves and not self._other & touched and not self._barred:
            after._mover, after._other, after._kinds = self._other, own ^ touched, self._other_kinds
        else:
            if isinstance(move, str) or not self._is_usual_capture(move):
                move = self.check(move)
            kind = PLACEMENT if move.origin is None else 0
            after._mover, after._other = self._other ^ move.taken, own ^ move.touched
            after._kinds = kinds_of_step(after._mover, after._mover_in_hand, self._rules)
            if not self._rules.swing_back:
                after._barred = after._bars_after(move, self._barred)
        if kind == PLACEMENT:
            after._other_in_hand -= 1
            if not after._other_in_hand:
                after._other_kinds = kinds_of_step(after._other, 0, self._rules)
        return after

    def _is_usual_capture(self, move: Move) -> bool:
        """The quick test of a legal step that closes one mill and takes one stone."""
        own, steps = self._mover, self._steps
        if len(move.captures) != 1 or move.board is not steps.board or self._barred:
            return False
        kind, leaves, touched, partners, closed = steps.footprints[move.key.partition("x")[0]]
        if not kind & self._kinds or own & touched != leaves or self._other & touched:
            return False
        return closed[own & partners] == 1 and self._rules.takeable(self._other) >> move.captures[0] & 1 == 1

    def _on_this_board(self, move: Move) -> Move:
        """The move with the same names, which another board may number differently."""
        board = self._steps.board
        if move.board is board or move.board == board:
            return move
        try:
            return Move.parse(str(move), board)
        except InputError:
            raise IllegalMoveError(f"{move} is illegal: it names a point that this board lacks") from None

    def _bars_after(self, move: Move, before: tuple[Move, ...]) -> tuple[Move, ...]:
        """The way back of the move that led here, and the bar that the side to move already had."""
        bars = [bar for bar in before if swings(self._steps, self._mover, self._other, bar)]
        if move.origin is not None:
            back = self._steps.move(move.target, move.origin)
            if swings(self._steps, self._other, self._mover, back):
                bars.append(back)
        return tuple(bars)

    def _checked_bars(self, barred: Iterable[Move | str]) -> tuple[Move, ...]:
        """The mover's and then the other side's. One that bars nothing is dropped, so that equal is equal."""
        steps = dict.fromkeys(Move.parse(str(step), self.board).step for step in barred)
        if steps and self._rules.swing_back:
            raise InvalidPositionError(
                f"no move is barred under {self._rules} rules, but {next(iter(steps))} is"
            )
        bars: list[Move] = []
        for own, other in ((self._mover, self._other), (self._other, self._mover)):
            found = [step for step in steps if swings(self._steps, own, other, step)]
            if len(found) > 1:
                raise InvalidPositionError(f"a side has one barred move, not both {found[0]} and {found[1]}")
            bars += found
        return tuple(bars)

    def _fault(self, move: Move) -> str | None:
        if not self._kinds:
            return f"the game is over ({self.ending()})"
        fault = step_fault(self._mover, self._other, self._mover_in_hand, self._rules, move)
        if not fault and self._barred and move.step in self._barred:
            fault = "a stone that closed a mill may not go straight back to close another (swing-back=no)"
        if fault:
            return fault if self.legal_steps() else f"the game is over ({self.ending()})"
        mills = self._steps.mills_closed(self._mover, move)
        return capture_fault(self._mover, self._other, mills, self._rules, move)

    def mills_closed(self, move: Move) -> int:
        """How many mills a legal move or step closes."""
        return self._steps.mills_closed(self._mover, move)

    def is_over(self) -> bool:
        """Whether a side is down to two stones or the side to move has no move. `Game` knows more draws."""
        return not self.legal_steps()

    def winner(self) -> Side | None:
        """Who has won a finished position: the side that just moved, unless only it is short of stones.

        A full board has no winner under `full-board=draw`.
        """
        if not self.is_over() or (self._is_full() and self._rules.full_board == "draw"):
            return None
        mover_won = not self._kinds and self._mover.bit_count() + self._mover_in_hand >= FEWEST_STONES
        return "white" if self._white_to_move == mover_won else "black"

    def ending(self) -> str | None:
        """Why the position is finished, such as `Black cannot move`, or None if it is not."""
        winner = self.winner()
        if winner is None:
            return "the board is full" if self._is_full() else None
        loser = "Black" if winner == "white" else "White"
        return f"{loser} cannot move" if self._kinds else f"{loser} has fewer than three stones"

    def _is_full(self) -> bool:
        return self._mover | self._other == self.board.full

    def mills(self, side: Side | None = None) -> list[Mill]:
        """The closed mills of a side, by default of the side to move."""
        return tactics.mills(self.board, self._turned_to(side)._mover)

    def open_mills(self, side: Side | None = None) -> list[OpenMill]:
        """The lines with two of the side's stones and an empty point."""
        view = self._turned_to(side)
        return tactics.open_mills(self.board, view._mover, view._other, view.legal_steps())

    def double_mills(self, side: Side | None = None) -> list[DoubleMill]:
        """The slides that leave one of the side's mills and close another, but for one that is barred."""
        view, found = self._turned_to(side), []
        for swing in tactics.double_mill_slides(self.board, view._mover, view._other):
            slide = self._steps.move(*swing[:2])
            if slide in self._barred:
                continue
            moves = self.completions(slide) if view is self else []
            before_reply = [self.play(move) for move in moves] or [view._passed()]
            found.append(tactics.double_mill(self.board, swing, map(Position.legal_moves, before_reply)))
        return found

    def threats(self, side: Side | None = None) -> list[Move]:
        """The steps with which the side would close a mill if it were its turn."""
        view = self._turned_to(side)
        return [step for step in view.legal_steps() if view.mills_closed(step)]

    def blocked_stones(self, side: Side | None = None) -> list[int]:
        """The points of the side's stones that have no empty neighbour. A side that flies has none."""
        view, empty = self._turned_to(side), ~(self._mover | self._other)
        if flies(view._mover, view._mover_in_hand, self._rules):
            return []
        return [point for point in points_of(view._mover) if not self.board.neighbours[point] & empty]

    def _turned_to(self, side: Side | None) -> Position:
        if side not in (None, "white", "black"):
            raise InputError(f"a side is 'white' or 'black', not {side!r}")
        return self if side in (None, self.turn) else self._passed()

    def _passed(self) -> Position:
        return self.replace(white_to_move=not self._white_to_move)

    def image(self, symmetry: Symmetry) -> Position:
        """The position turned or mirrored by one of its board's symmetries."""
        white, black = image_of(self.white, symmetry), image_of(self.black, symmetry)
        return self.replace(white=white, black=black, barred=[bar.image(symmetry) for bar in self._barred])

    def images(self) -> list[Position]:
        """The images in the order of the board's symmetries. A symmetric position has equal ones."""
        return [self.image(symmetry) for symmetry in self.board.symmetries]

    def canonical(self) -> Position:
        """The image with the least `(white, black)`, which all images share."""
        return min(self.images(), key=lambda image: (image.white, image.black, list(map(str, image.barred))))

    def fen(self, fields: int = 17) -> str:
        """Sanmill's FEN, in the dialect of 11, 12, 16, 17 or 18 fields."""
        return formats.write_fen(self, fields)

    def grid(self) -> str:
        """The contest's grid, which holds neither the hands nor the side to move."""
        return formats.write_grid(self)

    def diagram(self) -> str:
        """The board in plain ASCII, with its coordinates and the one-line form beneath."""
        return formats.draw_diagram(self)

    def svg(self, move: Move | None = None, size: int = 400) -> str:
        """The board as an SVG image `size` pixels wide, with a move marked if one is given."""
        return formats.draw_svg(self, move and self._on_this_board(move), size)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (
            self._mover == other._mover
            and self._other == other._other
            and self._white_to_move == other._white_to_move
            and self._mover_in_hand == other._mover_in_hand
            and self._other_in_hand == other._other_in_hand
            and (self._rules is other._rules or self._rules == other._rules)
            and self._barred == other._barred
        )

    def __hash__(self) -> int:
        return hash((self._mover, self._other, self._white_to_move))

    def __reduce__(self) -> tuple[object, ...]:
        hands = self.white_in_hand, self.black_in_hand
        return Position, (self.white, self.black, self._white_to_move, *hands, self._rules, self._barred)

    def __str__(self) -> str:
        white, black = self.white, self.black
        board = "/".join("".join([letter_on(at, white, black) for at in rank]) for rank in self.board.ranks)
        bars = "".join(f" {bar}" for bar in self._barred)
        return f"{board} {self.turn[0]} {self.white_in_hand} {self.black_in_hand}{bars}"

    def __repr__(self) -> str:
        rules = "" if self._rules == CLASSIC else f", rules={self._rules.name!r}"
        return f"Position.parse({str(self)!r}{rules})"


def _checked(side: str, stones: int, in_hand: int, rules: Rules) -> tuple[int, int]:
    stones, in_hand = index(stones), index(in_hand)
    if not 0 <= stones <= rules.board.full:
        raise InvalidPositionError(f"{side}'s stones are not a set of the {len(rules.board.points)} points")
    if in_hand < 0:
        raise InvalidPositionError(f"{side} has a negative number of stones in hand ({in_hand})")
    if stones.bit_count() + in_hand > rules.stones:
        raise InvalidPositionError(
            f"{side} has {stones.bit_count() + in_hand} stones ({stones.bit_count()} on the board, "
            f"{in_hand} in hand), but a side has at most {rules.stones} under {rules} rules"
        )
    return stones, in_hand
