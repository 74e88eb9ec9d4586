"""A statement as LaTeX, which Kattis typesets, and as one HTML page, which DOMjudge shows as it is."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape

from horsemill.judges.package.sources import Sources
from horsemill.judges.problems.problem import Case

FIGURE = "figure.png"
_CODE = re.compile("`([^`]*)`")
_STYLE = "body{max-width:42em;margin:2em auto;padding:0 1em;font-family:serif}figure{text-align:center}"
_STYLE += "table{border-collapse:collapse}td,th{border:1px solid;padding:0 1em;vertical-align:top}"


def as_latex(sources: Sources) -> str:
    """The samples are added by the judge's tools."""
    statement = sources.statement
    figure = [
        r"\begin{figure}[h]",
        r"\centering",
        rf"\includegraphics[width=0.35\textwidth]{{{FIGURE}}}",
        rf"\caption{{{statement.caption}}}",
        r"\end{figure}",
    ]
    blocks = [rf"\problemname{{{sources.title}}}", *statement.story, "\n".join(figure)]
    blocks += [r"\section*{Input}", *statement.input, r"\section*{Output}", *statement.output]
    return _CODE.sub(r"``\\texttt{\1}''", "\n\n".join(blocks)) + "\n"


def as_html(sources: Sources, figure: bytes, samples: Sequence[Case]) -> str:
    def paragraphs(texts: list[str]) -> list[str]:
        return ["<p>" + _CODE.sub(r"“<code>\1</code>”", escape(text, quote=False)) + "</p>" for text in texts]

    statement, title, caption = sources.statement, escape(sources.title), escape(sources.statement.caption)
    lines = [
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>',
        f"<style>{_STYLE}</style><h1>{title}</h1>",
        *paragraphs(statement.story),
        f'<figure><img width="280" alt="{caption}" src="data:image/png;base64,{b64encode(figure).decode()}">',
        f"<figcaption>{caption}</figcaption></figure>",
        "<h2>Input</h2>",
        *paragraphs(statement.input),
        "<h2>Output</h2>",
        *paragraphs(statement.output),
        "<h2>Samples</h2><table><tr><th>Input<th>Output",
        *(f"<tr><td><pre>{escape(case.input)}</pre><td><pre>{case.answer}</pre>" for case in samples),
        "</table></html>",
    ]
    return "\n".join(lines) + "\n"
