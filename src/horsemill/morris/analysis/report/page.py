"""A report as one HTML page, with boards and plots."""

from collections.abc import Iterator

from horsemill import __version__
from horsemill.morris.analysis.report import sections
from horsemill.morris.analysis.report.adding import TREND_GAMES
from horsemill.morris.analysis.report.paper import document, element
from horsemill.morris.analysis.report.plots import accuracy_plot
from horsemill.morris.analysis.report.totals import Report, Slip

_STYLE = """
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(7.5rem, 1fr)); gap: .6em; margin: 0 }
dl div { background: #f7f5f0; border-radius: 6px; padding: .55em .8em }
dt, th { color: #656d76; font-size: .87em; font-weight: 400 }
dd { margin: 0; font-size: 1.35em; font-weight: 600 }
.rows { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .35em .9em .35em 0; text-align: left;
  vertical-align: top; border-bottom: 1px solid #e4e6e9 }
.number { text-align: right }
.bar { width: 30%; vertical-align: middle; padding-right: 0 }
.bar div { height: .8em; border-radius: 2px; background: #1769aa }
article { display: flex; flex-wrap: wrap; gap: .6em 1.4em; margin: 1.2em 0; break-inside: avoid }
article svg { flex: 0 0 14rem; width: 14rem; align-self: start }
article div { flex: 1 1 16rem }
code { font-size: .87em; overflow-wrap: anywhere }
.warning { background: #fff4d6; border-radius: 6px; padding: .55em .8em; margin-bottom: 1em }
"""


def report_page(report: Report) -> str:
    """One HTML page that needs no other file and runs no script."""
    return document(sections.title(report), _STYLE, _parts(report))


def _parts(report: Report) -> Iterator[str]:
    yield element("p", "" if report.proven else sections.ESTIMATED, "warning")
    tiles = (
        f"<div>{element('dt', name)}{element('dd', value)}</div>"
        for name, value in sections.figures(report).items()
    )
    yield f"<dl>{''.join(tiles)}</dl>"
    yield from map(_table, sections.tables(report))
    yield element("h2", "Positions that go wrong again and again")
    yield element("p", "" if report.repeated else sections.NO_REPEATS)
    for slips in report.repeated[: sections.MOST_BOARDS]:
        yield _card(slips[0], sections.repeat_heading(slips))
    if report.games > 1 and report.accuracy is not None:
        yield element("h2", "Accuracy over time") + accuracy_plot(report.accuracy_over_time)
        legend = (
            f"A dot is a game, and the line the last {TREND_GAMES} together. 0% is no better than chance."
        )
        yield element("p", legend, "aside")
    yield element("h2", "What to practise" if report.practise else "")
    for number, advice in enumerate(report.practise, start=1):
        heading = f"{number}. {sections.advice_heading(advice, report)}"
        yield _card(
            advice.slips[0], heading, element("p", advice.text), element("code", sections.exercise(advice))
        )
    yield element("p", f"A ply is one move by one side. Made by horsemill {__version__}.", "aside")


def _table(table: sections.Table) -> str:
    def row(cells: tuple[str, ...], tag: str, bar: str) -> str:
        kinds = ["number" * (side == ">") for side in table.alignment]
        return f"<tr>{''.join(element(tag, *cell) for cell in zip(cells, kinds, strict=True))}{bar}</tr>"

    longest = max(table.bars, default=0) or 1
    bars = [f'<td class="bar"><div style="width: {size / longest:.1%}"></div></td>' for size in table.bars]
    rows = [row(cells, "td", bars[number] if bars else "") for number, cells in enumerate(table.rows)]
    head = row(table.heads, "th", "<td></td>" * bool(bars))
    body = f'<div class="rows"><table>{head}{"".join(rows)}</table></div>'
    return element("h2", table.title) + body + element("p", table.note, "aside")


def _card(slip: Slip, heading: str, above: str = "", below: str = "") -> str:
    """The board before a mistake, with that move marked."""
    text = element("h3", heading) + above + element("p", sections.example(slip), "aside") + below
    return f"<article>{slip.move.position.svg(slip.move.move)}<div>{text}</div></article>"
