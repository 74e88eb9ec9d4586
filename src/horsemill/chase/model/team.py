"""One side of a game: its pieces and their starts, its die, its special squares and how it plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from horsemill.chase.model.maps import AnyBoard
from horsemill.chase.model.piece import Piece
from horsemill.errors import InvalidGameError

Placing = tuple[int | None, ...]
"""A square for each piece, White's first, with None for an open start."""

Position = tuple[int, ...]
"""A square for each piece, White's first."""


@dataclass(frozen=True)
class Team:
    pieces: tuple[Piece, ...]
    """With a die, the faces decide the moves, and a piece without a kind has the name ""."""
    starts: Placing
    die: tuple[tuple[Piece, int], ...] = ()
    """Each face and its weight. The face `stay` is a piece without moves."""
    goals: frozenset[int] = frozenset()
    traps: frozenset[int] = frozenset()
    barred: frozenset[int] = frozenset()
    policy: str = "random"
    slips: Fraction = Fraction(0)

    @property
    def weights(self) -> tuple[int, ...]:
        """The weight of each face. A side without a die has one face."""
        return tuple(weight for _, weight in self.die) or (1,)

    def kinds(self, face: int) -> tuple[Piece, ...]:
        """How each piece moves when a face has come up."""
        return (self.die[face][0],) * len(self.pieces) if self.die else self.pieces

    @property
    def likenesses(self) -> tuple[int, ...]:
        """For each piece, the first that moves in the same way. Such pieces can change places unnoticed."""
        kinds = self.kinds(0)
        return tuple(map(kinds.index, kinds))

    @property
    def is_plain(self) -> bool:
        """Whether it is one piece, with nothing to it but its moves and its policy."""
        return len(self.pieces) == 1 and not (
            self.die or self.goals or self.traps or self.barred or self.slips
        )


@dataclass(frozen=True)
class Parts:
    """All that a game file says."""

    board: AnyBoard
    teams: tuple[Team, ...]
    """White, and Black unless the game is a solitaire."""
    together: bool = False
    meeting: Literal["white", "black"] | None = None
    """Who wins a meeting; None for the side that moved, or White if both did."""
    falls: bool = False
    """Whether a move may leave the board, and so lose."""


def check_starts(board: AnyBoard, teams: Sequence[Team]) -> None:
    """Refuse two pieces of a side on one square, and open starts that cannot all find a free one."""
    taken = {square for team in teams for square in team.starts if square is not None}
    for team in teams:
        for piece, square in enumerate(team.starts):
            if square is not None and square in team.starts[:piece]:
                raise InvalidGameError(f"two pieces of one side start on {board.squares[square]}")
    for group in [*([team] for team in teams), teams]:
        closed = taken | frozenset.intersection(*(team.barred for team in group))
        needed, free = sum(team.starts.count(None) for team in group), board.size - len(closed)
        if needed > free:
            raise InvalidGameError(f"the open starts need {needed} free squares, and the board has {free}")
