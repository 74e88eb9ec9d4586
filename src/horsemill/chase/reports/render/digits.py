"""Numbers as text, with only the digits that their error bound supports."""

import math

from horsemill.chase.odds import Number

MOST_DECIMALS = 12
_DOUBLE_DIGITS = 15


def supported_decimals(bound: float, most: int = MOST_DECIMALS) -> int:
    """The decimals at which a value within `bound` of the truth, once rounded, is under one unit out."""
    return most if bound <= 0 else min(most, math.floor(-math.log10(2 * min(bound, 1e300))))


def supported(value: Number, bound: float, most: int = MOST_DECIMALS) -> str:
    """The value with at most `most` decimals, of which the last is less than one unit from the truth."""
    if value == math.inf:
        return "unbounded"
    number = float(value)
    magnitude = math.floor(math.log10(abs(number))) if number else 0
    decimals = min(supported_decimals(bound, most), _DOUBLE_DIGITS - 1 - magnitude)
    if decimals >= 0:
        return f"{number:z.{decimals}f}"
    if magnitude + decimals < 0:
        return f"at most {upper_bound(abs(number) + bound)}"
    return f"{number:.{magnitude + decimals}e}"


def percent(chance: Number, bound: float, most: int = 2) -> str:
    return f"{supported(100 * chance, 100 * bound, most)}%"


def upper_bound(bound: float) -> str:
    """A bound in two digits, rounded up so that it stays a bound."""
    if bound == 0 or bound == math.inf:
        return f"{bound:g}"
    text = f"{bound:.1e}"
    if float(text) < bound:
        text = f"{float(text) + 10.0 ** (int(text.partition('e')[2]) - 1):.1e}"
    return text
