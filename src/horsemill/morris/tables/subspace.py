"""Subspaces: the positions with given numbers of stones, and how much of each is stored."""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.stones import FEWEST_STONES

POINTS = NINE.points
STONES_EACH = CLASSIC.stones

PLACING_PLIES = 2 * STONES_EACH
LINE_BYTES = 64  # Rows are padded to whole cache lines.

# Counted in stones placed. The large late plies are found by look-ahead into the next stored one.
_SEARCHED_PLIES = frozenset({12, 14, 16, 17})
_THINNED_PLY = 15


class Subspace(NamedTuple):
    """Stones on the board and in hand, seen from the side to move."""

    mover: int
    other: int
    mover_in_hand: int = 0
    other_in_hand: int = 0

    @classmethod
    def of(cls, position: Position) -> "Subspace":
        on_board = position.mover.bit_count(), position.other.bit_count()
        return cls(*on_board, position.mover_in_hand, position.other_in_hand)

    @property
    def placing(self) -> bool:
        return self.mover_in_hand > 0

    @property
    def ply(self) -> int:
        return PLACING_PLIES - self.mover_in_hand - self.other_in_hand

    @property
    def lost(self) -> bool:
        """Whether the side to move has too few stones to play on."""
        return self.mover + self.mover_in_hand < FEWEST_STONES

    @property
    def hands_arise(self) -> bool:
        """Whether placing in turn can leave these hands."""
        return self.mover_in_hand - self.other_in_hand in (0, 1)

    @property
    def stored(self) -> bool:
        """Whether the file holds values. Every move from a moving subspace without them leads to one with."""
        return self.ply not in _SEARCHED_PLIES if self.placing else self.mover <= self.other

    @property
    def thinned(self) -> bool:
        """Whether positions that no game reaches are left out of the file."""
        return self.ply == _THINNED_PLY

    @property
    def whole(self) -> bool:
        return self.stored and not self.thinned

    @property
    def columns(self) -> int:
        return comb(len(POINTS) - self.other, self.mover)

    @property
    def stride(self) -> int:
        return -(-self.columns // LINE_BYTES) * LINE_BYTES

    @property
    def taken(self) -> tuple[int, int]:
        """How many stones the side to move and the other side have taken."""
        return STONES_EACH - self.other - self.other_in_hand, STONES_EACH - self.mover - self.mover_in_hand

    def after(self, taken: int = 0) -> "Subspace":
        """The subspace after a move that takes this many stones."""
        placed = int(self.placing)
        return Subspace(
            self.other - taken, self.mover + placed, self.other_in_hand, self.mover_in_hand - placed
        )

    def witness(self) -> "Subspace":
        """The subspace whose file, by being there, shows that all which this one leads to was built."""
        return self if self.mover_in_hand or self.other_in_hand or self.stored else self.after()

    def captures(self, rules: Rules) -> range:
        """The numbers of stones that a move may take, other than none."""
        if self.mover + self.placing < FEWEST_STONES:
            return range(0)
        most = 2 if rules.double_capture and self.placing else 1
        return range(1, min(most, self.other) + 1)

    def family(self, rules: Rules) -> str:
        """The rules that decide the values. Only a placement closes two mills at once."""
        return "flying" if rules.flying and not self.placing else rules.name

    def file_name(self, rules: Rules) -> str:
        return f"{self.family(rules)}/{'-'.join(map(str, self))}.hmt"

    def position(self, mover: int, other: int, rules: Rules) -> Position:
        """A position of this subspace, with White to move unless the hands say that it is Black's turn."""
        if self.mover_in_hand == self.other_in_hand:
            return Position(mover, other, True, self.mover_in_hand, self.other_in_hand, rules)
        return Position(other, mover, False, self.other_in_hand, self.mover_in_hand, rules)

    def __str__(self) -> str:
        hands = f", {self.mover_in_hand} and {self.other_in_hand} in hand" if self.placing else ""
        return f"{self.mover} against {self.other} stones{hands}"


def moving_subspaces(stones: int = STONES_EACH) -> Iterator[Subspace]:
    """Each after those that its captures lead to, and the stored one of a pair first."""
    for more in range(FEWEST_STONES, stones + 1):
        for fewer in range(FEWEST_STONES, more + 1):
            yield Subspace(fewer, more)
            if fewer < more:
                yield Subspace(more, fewer)


def placing_subspaces() -> Iterator[Subspace]:
    """Each after all that it leads to, and directly after the one that its quiet moves lead to."""
    totals = range(FEWEST_STONES, STONES_EACH + 1)
    for white in totals:
        for black in totals:
            for ply in reversed(range(PLACING_PLIES)):
                white_hand, black_hand = STONES_EACH - (ply + 1) // 2, STONES_EACH - ply // 2
                sides = [(white - white_hand, white_hand), (black - black_hand, black_hand)]
                (mover, mover_hand), (other, other_hand) = sides[::-1] if ply % 2 else sides
                if mover >= 0 and other >= 0:
                    yield Subspace(mover, other, mover_hand, other_hand)


def all_subspaces(stones: int | None = None) -> list[Subspace]:
    """The whole game in solving order, or only the moving phase with at most this many stones a side."""
    return [*moving_subspaces(), *placing_subspaces()] if stones is None else [*moving_subspaces(stones)]
