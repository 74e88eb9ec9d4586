"""Subspaces: the positions with given numbers of stones, and how much of each is stored."""

from functools import cache
from math import comb
from typing import NamedTuple
from urllib.parse import quote

from horsemill.morris.rules.board import Board
from horsemill.morris.rules.boards import NINE, TWELVE
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, RULE_SETS, Rules
from horsemill.morris.rules.stones import FEWEST_STONES

LINE_BYTES = 64  # Rows are padded to whole cache lines.

#: The boards of three rings, which the tuned solver serves. Their tables are too large to store in full.
RING_BOARDS = (NINE, TWELVE)
#: The folder of the moving phase of `classic`, which other rule sets share.
FLYING = "flying"

_FIRST_SEARCHED_PLY = 12  # Counted in stones placed. The tables before it are small.
_SHORTEST_SEARCHED_LIMIT = 100
_FIRST_BLANKED_PLY = 15


class Subspace(NamedTuple):
    """Stones on the board and in hand, seen from the side to move, and the rules that value them."""

    mover: int
    other: int
    mover_in_hand: int = 0
    other_in_hand: int = 0
    rules: Rules = CLASSIC
    quiet_plies: int | None = None

    @classmethod
    def of(cls, position: Position, quiet_plies: int | None = None) -> "Subspace":
        on_board = position.mover.bit_count(), position.other.bit_count()
        return cls(*on_board, position.mover_in_hand, position.other_in_hand, position.rules, quiet_plies)

    @property
    def numbers(self) -> tuple[int, int, int, int]:
        return self[:4]

    @property
    def board(self) -> Board:
        return self.rules.board

    @property
    def unlimited(self) -> "Subspace":
        """The same positions without a limit of quiet plies."""
        return self._replace(quiet_plies=None)

    @property
    def totals(self) -> tuple[int, int]:
        """The stones of the side to move and of the other side, board and hand together."""
        return self.mover + self.mover_in_hand, self.other + self.other_in_hand

    @property
    def placing(self) -> bool:
        return self.mover_in_hand > 0

    @property
    def sliding(self) -> bool:
        """Whether the side to move may move a stone that is on the board."""
        return self.rules.slide_early or not self.mover_in_hand

    @property
    def flies(self) -> bool:
        return self.sliding and self.rules.flying and self.totals[0] == FEWEST_STONES

    @property
    def in_hand(self) -> int:
        return self.mover_in_hand + self.other_in_hand

    @property
    def lost(self) -> bool:
        """Whether the side to move has too few stones to play on."""
        return self.mover + self.mover_in_hand < FEWEST_STONES

    @property
    def full(self) -> bool:
        return self.mover + self.other == len(self.board.names)

    @property
    def drawn(self) -> bool:
        """Whether the rules call every position a draw."""
        return self.full and self.rules.full_board == "draw"

    @property
    def hands_arise(self) -> bool:
        """Whether a game can leave these hands."""
        return self.rules.slide_early or self.mover_in_hand - self.other_in_hand in (0, 1)

    @property
    def has_file(self) -> bool:
        """Under a long limit the placing phase has none: a search values the few wins that are longer."""
        is_long = self.quiet_plies is not None and self.quiet_plies >= _SHORTEST_SEARCHED_LIMIT
        return self.sliding or not is_long or self.board not in RING_BOARDS

    @property
    def stored(self) -> bool:
        """Whether the file holds values. From a sliding subspace without, every move leads to one with."""
        if self.board not in RING_BOARDS:
            return True
        if not self.has_file:
            return False
        if self.sliding:
            return (self.totals[0], self.mover) <= (self.totals[1], self.other)
        return self._placed < _FIRST_SEARCHED_PLY or (self._placed % 2 == 1 and self.in_hand > 1)

    @property
    def blanked(self) -> bool:
        """Whether positions that no game reaches are left out of the file: a short search finds those."""
        last_stored = not self.sliding and self.in_hand == 3
        return last_stored and self._placed >= _FIRST_BLANKED_PLY and self.board in RING_BOARDS

    @property
    def whole(self) -> bool:
        return self.stored and not self.blanked

    @property
    def _placed(self) -> int:
        return 2 * self.rules.stones - self.in_hand

    @property
    def columns(self) -> int:
        return comb(len(self.board.names) - self.other, self.mover)

    @property
    def stride(self) -> int:
        return -(-self.columns // LINE_BYTES) * LINE_BYTES

    def after(self, placed: bool, taken: int = 0) -> "Subspace":
        """The subspace after a placement or another move that takes this many stones."""
        hands = self.other_in_hand, self.mover_in_hand - placed
        return Subspace(self.other - taken, self.mover + placed, *hands, self.rules, self.quiet_plies)

    @property
    def opposite(self) -> "Subspace":
        """Where a quiet move leads."""
        return self.after(placed=False)

    def without(self, taken: int) -> "Subspace":
        return self._replace(mover=self.mover - taken)

    def captures(self, placed: bool) -> range:
        """The numbers of stones, other than none, that a placement or another move may take."""
        if self.mover + placed < FEWEST_STONES:
            return range(0)
        two = self.rules.double_capture and (placed or slide_closes_two(self.board))
        return range(1, min(1 + two, self.other) + 1)

    def witness(self) -> "Subspace":
        """The subspace whose file, by being there, shows that all which this one leads to was built."""
        if not self.has_file:
            return Subspace(min(self.totals), max(self.totals), 0, 0, self.rules, self.quiet_plies)
        return self.opposite if self.sliding and not self.stored else self

    @property
    def family(self) -> str:
        """The name of the rules that decide the values."""
        return _family(self.rules, moving=not self.in_hand and not self.full)

    @property
    def file_name(self) -> str:
        """Within the folder of its limit."""
        return f"{quote(self.family, safe=',=')}/{'-'.join(map(str, self.numbers))}.hmt"

    def position(self, mover: int, other: int) -> Position:
        """A position of this subspace, with White to move unless the hands say that it is Black's turn."""
        if self.mover_in_hand == self.other_in_hand:
            return Position(mover, other, True, self.mover_in_hand, self.other_in_hand, self.rules)
        return Position(other, mover, False, self.other_in_hand, self.mover_in_hand, self.rules)

    def __str__(self) -> str:
        hands = f", {self.mover_in_hand} and {self.other_in_hand} in hand" if self.in_hand else ""
        limit = f", under a limit of {self.quiet_plies} quiet plies" if self.quiet_plies else ""
        return f"{self.mover} against {self.other} stones{hands}{limit}"


@cache
def slide_closes_two(board: Board) -> bool:
    """Whether one slide can close two mills."""
    return any(
        sum(not mill >> origin & 1 for mill in board.mills_through[target]) > 1
        for edge in board.edges
        for origin, target in (edge, edge[::-1])
    )


@cache
def _family(rules: Rules, moving: bool) -> str:
    """Rule sets that differ only in how the stones get onto the board share their moving phase."""
    named = next((each for each in RULE_SETS if each.board == rules.board), None)
    if not moving or named is None or not rules.swing_back:
        return rules.shortest_name
    shared = Rules(
        named.name,
        flying=rules.flying,
        take_from_mills=rules.take_from_mills,
        double_capture=rules.double_capture and slide_closes_two(rules.board),
    )
    return FLYING if shared == CLASSIC else shared.shortest_name
