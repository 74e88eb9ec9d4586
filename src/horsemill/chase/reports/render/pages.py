"""The sheet as HTML that needs no other file and runs no script."""

from collections.abc import Iterable
from html import escape

from horsemill import __version__
from horsemill.chase.odds import Odds
from horsemill.chase.reports.design_sheet import SheetValues
from horsemill.chase.reports.render import figures
from horsemill.chase.reports.render.digits import percent, upper_bound
from horsemill.chase.reports.render.sections import Section, sheet_sections
from horsemill.chase.reports.render.shading import BLACK_COLOUR, WHITE_COLOUR
from horsemill.chase.reports.render.wording import headline

# Every rule is under one class, so that a notebook's own look is left alone.
_STYLE = f"""
.horsemill {{ box-sizing: border-box; max-width: 54rem; padding: 2rem 2.4rem; background: #fff;
  color: #1f2328; font: 15px/1.5 system-ui, "Segoe UI", sans-serif; border-radius: 10px;
  print-color-adjust: exact }}
.horsemill h1 {{ font-size: 1.45em; line-height: 1.25; margin: 0; overflow-wrap: anywhere }}
.horsemill h2 {{ font-size: 1.05em; margin: 2em 0 .6em }}
.horsemill section {{ break-inside: avoid; overflow-x: auto }}
.horsemill p {{ color: #656d76; font-size: .87em; margin: 1em 0 0 }}
.horsemill svg {{ display: block; max-width: 100%; height: auto; margin: .8em auto 0 }}
.horsemill dl {{ display: grid; grid-template-columns: repeat(3, 1fr); gap: .6em; margin: 0 }}
.horsemill dl:has(> :nth-child(4):last-child) {{ grid-template-columns: repeat(4, 1fr) }}
.horsemill dl div {{ background: #f7f5f0; border-radius: 6px; padding: .55em .8em }}
.horsemill dt {{ color: #656d76; font-size: .87em; font-weight: 400; float: none; width: auto }}
.horsemill dd {{ margin: 0; font-size: 1.35em; font-weight: 600; float: none; width: auto }}
.horsemill dl.prose {{ grid-template-columns: auto 1fr; gap: .3em 1.2em }}
.horsemill .prose dt {{ font-size: 1em }}
.horsemill .prose dd {{ font: inherit; overflow-wrap: anywhere }}
.horsemill pre {{ background: #f7f5f0; border-radius: 6px; margin: 0; padding: .7em .9em; font-size: .87em;
  white-space: pre-wrap; overflow-wrap: anywhere }}
.horsemill table {{ width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }}
.horsemill th, .horsemill td {{ padding: .4em 0 .4em 1em; text-align: right; white-space: nowrap;
  border-bottom: 1px solid #e4e6e9 }}
.horsemill th {{ color: #656d76; font-size: .87em; font-weight: 400 }}
.horsemill tr > :first-child {{ padding-left: 0; text-align: left; white-space: normal }}
.horsemill .split {{ display: flex; margin-top: 1.2em; height: 1.9em; border-radius: 6px; overflow: hidden;
  font-size: .87em; font-weight: 600; line-height: 1.9em; text-align: center }}
.horsemill .white {{ background: rgb{WHITE_COLOUR}; color: #181818 }}
.horsemill .black {{ background: rgb{BLACK_COLOUR}; color: #fff }}
.horsemill .never {{ background: #d8dbdf }}
@media (max-width: 36rem) {{ .horsemill {{ padding: 1.2rem 1rem; font-size: 13px }} }}
"""
_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ margin: 0; background: #eeece6 }}
body > .horsemill {{ margin: 2rem auto; box-shadow: 0 1px 4px #0002 }}
@media print {{ body {{ background: none }} body > .horsemill {{ margin: 0; box-shadow: none }} }}
</style>
</head>
<body>
{body}
</body>
</html>
"""
_NARROWEST_NAMED_SHARE = 0.12


def sheet_page(sheet: SheetValues) -> str:
    return _PAGE.format(title=escape(headline(sheet.started)), body=sheet_fragment(sheet))


def sheet_fragment(sheet: SheetValues) -> str:
    rules, *others = map(section_html, sheet_sections(sheet))
    board = figures.as_svg(figures.game_figure(sheet.started))
    return card(headline(sheet.started), sheet.odds, [rules, board, *others])


def card(title: str, odds: Odds, parts: Iterable[str]) -> str:
    """A title, a bar that shows the odds, some pieces of HTML, and how far to trust them."""
    shares = {"white": odds.white, "never": odds.never, "black": odds.black}
    bar = "".join(
        f'<div class="{name}" style="width: {float(share):.3%}">'
        f"{f'{name.title()} {percent(share, odds.error_bound, 1)}' * (share > _NARROWEST_NAMED_SHARE)}</div>"
        for name, share in shares.items()
    )
    trust = f"The odds are proven to within {upper_bound(odds.error_bound)}." if odds.error_bound else ""
    return "\n".join(
        [
            f'<div class="horsemill"><style>{_STYLE}</style>',
            f'<h1>{escape(title)}</h1><div class="split" aria-hidden="true">{bar}</div>',
            *parts,
            f"<p>{trust} Computed by horsemill {__version__}.</p></div>",
        ]
    )


def section_html(section: Section) -> str:
    if section.listing:
        body = f"<pre>{escape(section.listing)}</pre>"
    elif section.is_prose:
        terms = (f"<dt>{escape(name)}</dt><dd>{escape(text)}</dd>" for name, text in section.rows)
        body = f'<dl class="prose">{"".join(terms)}</dl>'
    elif section.header:
        rows = [_row(section.header, "th"), *(_row(row, "td") for row in section.rows)]
        body = f"<table>{''.join(rows)}</table>"
    else:
        tiles = (
            f"<div><dt>{escape(name)}</dt><dd>{escape(value)}</dd></div>" for name, value in section.rows
        )
        body = f"<dl>{''.join(tiles)}</dl>"
    plot = figures.as_svg(figures.length_figure(section.length)) if section.length else ""
    note = f"<p>{escape(section.note)}</p>" if section.note else ""
    return f"<section><h2>{escape(section.title)}</h2>{body}{plot}{note}</section>"


def _row(cells: Iterable[str], tag: str) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
