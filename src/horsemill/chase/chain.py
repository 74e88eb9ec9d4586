"""A solved game as a Markov chain, for whatever depends on when it ends and not only on how."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from horsemill.chase.numerics.arrays import Floats


@dataclass(frozen=True, eq=False)
class Chain:
    """One entry for each ply of a round: two if the sides alternate, else one. Best moves are fixed."""

    moves: "tuple[csr_array, ...]"
    """[state, state of the next ply]: the chance of that step, with the game still on."""
    wins: "tuple[Floats, ...]"
    """[state, side]: the chance that White, and that Black, wins on this ply."""
    start: "Floats"
    """The chance of each state of the first ply."""
