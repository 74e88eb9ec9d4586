"""What a map shows on each square, and in what colour: the same in the terminal and in pictures."""

import math
from dataclasses import dataclass

from horsemill.chase.model.board import quote
from horsemill.chase.reports.render.digits import supported
from horsemill.chase.reports.start_map import MapCell, MapValues
from horsemill.errors import InputError

Colour = tuple[int, int, int]

QUANTITIES = {
    "white": "Chance that White wins, in percent",
    "black": "Chance that Black wins, in percent",
    "never": "Chance that the game never ends, in percent",
    "plies": "Expected plies",
}
# Amber against blue stays apart for every common kind of colour blindness.
WHITE_COLOUR: Colour = (224, 146, 40)
BLACK_COLOUR: Colour = (44, 96, 160)
PAPER: Colour = (247, 245, 240)
_DEEP: Colour = (24, 110, 100)
_UNBOUNDED: Colour = (190, 190, 190)


@dataclass(frozen=True)
class Shading:
    caption: str
    squares: dict[str, tuple[str, Colour]]
    """The label and the colour of each square."""
    ramp: tuple[Colour, ...]
    """Colours at equal steps along the legend."""
    legend: tuple[str, ...]
    """Labels at equal steps along the legend."""
    legend_title: str


def shade(start_map: MapValues, show: str) -> Shading:
    if not isinstance(show, str) or show not in QUANTITIES:
        raise InputError(f"cannot show {quote(str(show))}: expected one of {', '.join(QUANTITIES)}")
    caption = f"{QUANTITIES[show]}, by {start_map.open_side.title()}'s start"
    by_lead = show in ("white", "black")
    places, ramp, legend = _by_lead(start_map) if by_lead else _by_size(start_map, show)
    squares = {
        cell.square: (_label(start_map, _value(cell, show), show), blend(ramp, place))
        for cell, place in zip(start_map.cells, places, strict=True)
    }
    return Shading(caption, squares, ramp, legend, "Lead, in percentage points" * by_lead)


def blend(ramp: tuple[Colour, ...], place: float) -> Colour:
    """The colour at a place from 0 to 1 along the ramp."""
    if place == math.inf:
        return _UNBOUNDED
    step = min(int(place * (len(ramp) - 1)), len(ramp) - 2)
    share = place * (len(ramp) - 1) - step
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(ramp[step], ramp[step + 1], strict=True))
    return red, green, blue


def ink(background: Colour) -> Colour:
    """A text colour that can be read on the background."""
    red, green, blue = background
    return (24, 24, 24) if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else (255, 255, 255)


_Scale = tuple[list[float], tuple[Colour, ...], tuple[str, ...]]


def _by_lead(start_map: MapValues) -> _Scale:
    leads = [cell.white - cell.black for cell in start_map.cells]
    # The floor keeps rounding noise from being painted as a lead.
    widest = max(0.001, 100 * start_map.error_bound, *map(abs, leads))
    # A square root, because a few squares next to the other piece would leave all the rest pale.
    places = [0.5 + math.copysign(math.sqrt(abs(lead) / widest), lead) / 2 for lead in leads]
    far, near = (f"{100 * lead:.2g}" if lead < 0.1 else f"{100 * lead:.0f}" for lead in (widest, widest / 4))
    legend = (f"Black +{far}", f"+{near}", "even", f"+{near}", f"White +{far}")
    return places, (BLACK_COLOUR, PAPER, WHITE_COLOUR), legend


def _by_size(start_map: MapValues, show: str) -> _Scale:
    values = [_value(cell, show) for cell in start_map.cells]
    finite = [value for value in values if value != math.inf] or [0.0]
    low = min(finite) if show == "plies" else 0.0
    high = max(low + 0.2, *finite, low * 1.001)
    legend = tuple(_label(start_map, value, show) for value in (low, (low + high) / 2, high))
    return [(value - low) / (high - low) for value in values], (PAPER, _DEEP), legend


def _value(cell: MapCell, show: str) -> float:
    return cell.expected_plies if show == "plies" else 100 * float(getattr(cell, show))


def _label(start_map: MapValues, value: float, show: str) -> str:
    if show != "plies":
        return supported(value, 100 * start_map.error_bound, most=1)
    if value == math.inf:
        return "inf"
    # Three digits fit a square.
    return supported(
        value, max(start_map.plies_error_bound, value / 2000 * (value >= 1e5)), most=int(value < 100)
    )
