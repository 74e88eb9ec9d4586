"""The answer for one start."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from fractions import Fraction

Number: TypeAlias = "float | Fraction"

DRAW_MARGIN = 1e-6
"""Two chances that differ by less than this make a draw, as in Horsemeet."""


_PRINTABLE_BITS = 14_000
"""Python refuses to print an integer of more than 4,300 digits."""


@dataclass(frozen=True, repr=False)
class Odds:
    """The chances and the length of a game from one start: floats, or fractions from an exact solve."""

    white: Number
    black: Number
    never: Number
    expected_plies: Number
    """`math.inf` if the game has any chance of never ending."""
    error_bound: float
    """A proven bound on the absolute error of each of the three chances."""
    plies_error_bound: float
    """A proven bound on the absolute error of `expected_plies`, where that is finite."""

    @property
    def verdict(self) -> Literal["white", "black", "draw"]:
        """Who is likelier to win; `draw` if the two chances differ by less than 1e-6."""
        lead = float(self.white) - float(self.black)
        if abs(lead) < DRAW_MARGIN:
            return "draw"
        return "white" if lead > 0 else "black"

    def __repr__(self) -> str:
        return f"Odds({', '.join(f'{name}={_show(value)}' for name, value in vars(self).items())})"


def _show(value: Number) -> str:
    if isinstance(value, float) or max(value.as_integer_ratio()).bit_length() < _PRINTABLE_BITS:
        return repr(value)
    return f"<a very long Fraction near {float(value)}>"
