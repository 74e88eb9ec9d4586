"""The frame of an HTML page that needs no other file and runs no script."""

from collections.abc import Iterable
from html import escape

_STYLE = """
body { margin: 0; background: #eeece6; color: #1f2328; font: 15px/1.5 system-ui, "Segoe UI", sans-serif;
  print-color-adjust: exact }
main { box-sizing: border-box; max-width: 52rem; margin: 0 auto;
  padding: 2rem min(2.4rem, 4vw); background: #fff }
h1 { font-size: 1.5em; margin: 0 0 .6em; overflow-wrap: anywhere }
h2 { font-size: 1.1em; margin: 2em 0 .5em; break-after: avoid }
h3 { font-size: 1em; margin: 0 }
p { margin: .4em 0 }
svg { display: block; width: 100%; height: auto }
.aside { color: #656d76; font-size: .87em; overflow-wrap: anywhere }
@media print { body { background: none } main { max-width: none; padding: 0 } }
"""


def document(title: str, style: str, parts: Iterable[str]) -> str:
    """`title` is plain text, and `parts` are HTML."""
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n</head>\n<body>\n<main>",
            element("h1", title),
            *parts,
            "</main>\n</body>\n</html>\n",
        ]
    )


def element(tag: str, text: str, kind: str = "") -> str:
    """Plain text in an element of a class, or nothing if there is no text."""
    attribute = f' class="{kind}"' if kind else ""
    return f"<{tag}{attribute}>{escape(text)}</{tag}>" if text else ""
