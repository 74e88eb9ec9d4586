"""What a search reports, with what it proved kept apart from what it estimated."""

from dataclasses import dataclass
from typing import Literal

from horsemill.morris.rules.move import Move
from horsemill.morris.rules.outcome import Value

#: The deepest search, in plies.
MAX_DEPTH = 100
#: A forced win in n plies scores END - n, and a forced loss the negative of that.
END = 30_000
#: Scores beyond this are forced ends.
PROVEN = 20_000
#: No estimate goes beyond this, so none can pass for a forced end.
LARGEST_ESTIMATE = 5_000
#: About the estimate of a position that is surely won.
SURE_WIN = 1_000

Forced = Literal["win", "loss"]


@dataclass(frozen=True, slots=True)
class ScoredMove:
    """A move seen from its player, counting the move itself.

    `value` is set only if it is proven, and `plies` only if it is proven to be the distance under best play.
    A draw is proven only of a move that ends the game at once.
    """

    move: Move
    value: Value | None
    plies: int | None
    score: int


@dataclass(frozen=True, slots=True)
class SearchResult:
    """`value` and `plies` are proven under the draw rules of the game searched. A bare position has none.

    `score` is for the side to move. `moves` are best first, and `line` is the play that the search expects.
    """

    value: Value | None
    plies: int | None
    score: int
    moves: tuple[ScoredMove, ...]
    depth: int
    nodes: int
    line: tuple[Move, ...] = ()

    @property
    def best(self) -> Move | None:
        return self.moves[0].move if self.moves else None


def forced_value(score: int) -> Forced | None:
    if abs(score) < PROVEN:
        return None
    return "win" if score > 0 else "loss"
