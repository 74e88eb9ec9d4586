"""The accuracy over time, as an SVG image."""

from collections.abc import Sequence

from horsemill.morris.analysis.report.totals import Form

_WIDTH, _HEIGHT = 720, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 12, 12, 30
_INK, _RULE, _LINE = "#656d76", "#e4e6e9", "#1769aa"


def accuracy_plot(forms: Sequence[Form]) -> str:
    """A dot for each game, and a line for the trend."""

    def x(index: int) -> float:
        return round(_LEFT + (_WIDTH - _LEFT - _RIGHT) * (index + 0.5) / len(forms), 1)

    def y(share: float) -> float:
        return round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * (1 - share), 1)

    grid = [
        f'<path d="M{_LEFT} {y(share)}H{_WIDTH - _RIGHT}" stroke="{_RULE}"/>'
        f'<text x="{_LEFT - 6}" y="{y(share) + 4}" text-anchor="end">{share:.0%}</text>'
        for share in (0, 0.25, 0.5, 0.75, 1)
    ]
    dots = [
        f'<circle cx="{x(index)}" cy="{y(each.accuracy)}" r="3" fill="{_LINE}" opacity=".3">'
        f"<title>Game {each.game}: {each.accuracy:.0%}</title></circle>"
        for index, each in enumerate(forms)
        if each.accuracy is not None
    ]
    trend = " ".join(
        f"{x(index)},{y(each.trend)}" for index, each in enumerate(forms) if each.trend is not None
    )
    ends = [
        f'<text x="{at}" y="{_HEIGHT - 8}" text-anchor="{anchor}">{each.date or f"game {each.game}"}</text>'
        for each, at, anchor in ((forms[0], _LEFT, "start"), (forms[-1], _WIDTH - _RIGHT, "end"))
    ]
    return "".join(
        [
            f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="Accuracy in each game" '
            f'font-size="12" fill="{_INK}">',
            *grid,
            *dots,
            f'<polyline points="{trend}" fill="none" stroke="{_LINE}" stroke-width="2.5"/>',
            *ends,
            "</svg>",
        ]
    )
