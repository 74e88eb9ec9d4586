"""Tell a title from a line of moves, so that the one is passed over and a slip in the other is not."""

import re

#: What no line of moves holds: a word, a character of a script without spaces, "vs", "No." or a year.
PROSE = re.compile(
    r"(?!TXT\b)[^\W\d_]{3,}+|[^\W\d\x00-\u052f]|\bvs?\b|\bn[or]\.|\b(?:19|20)\d\d\b(?!\.\s|\.$|\.[a-g.])",
    re.I,
)
#: A word that is a move or a near miss, such as d8.
MOVE_LIKE = re.compile(r"(?<!\w)x?[a-h]\d\d?(?:[-x][a-z]\d\d?){0,3}(?!\w)", re.I)
_OPENS_WITH_MOVE = re.compile(
    r"[()\s]*+(?:\d{1,6}[.)]++\s*+(?:\d\d?(?![\d.])|x?[a-z]\d)|x?[a-g]\d(?!\d)"
    r"|\d\d?[-x]\d\d?\s|\d\d?\s+\d\d?\s|1/2-1/2)",
    re.I,
)
_FIRST_MOVE = re.compile(r"(?<![\w.])1\.++\s*+(?:[a-z]\d|\d\d?(?![\d.]))", re.I)
# A numbered move, three of PlayOK's moves in a row, or a first move that is a slip, as in "1. five 13".
_NUMBERED_MOVE = re.compile(
    r"(?<![\w.])\d{1,3}\.++\s*+(?:[a-g]\d|\d\d?[-x]\d)|(?<!\S)(?:\d\d?(?:[-x]\d\d?)*+(?:\s++|$)){3}"
    r"|^1\.\s*+\w++\s++\d\d?(?:\s++2\.|\s*+$)",
    re.I,
)
_ENCLOSED = re.compile(r"""[{;]|\[\s*+[\w-]*+(?:\s*+(?:["“„”]|$)|\s++')""")
# What introduces a list on its own line: "Moves:", or the words of the engine protocol.
_LABEL = re.compile(r"(?:(?:moves|move list)\s*+:|(?:position\s++)?startpos\s++moves)\s++", re.I)


def moves_begin(line: str) -> int:
    """Where the record's own text begins: at 0, after a title that precedes the first move, or at the end."""
    enclosed = _ENCLOSED.search(line)
    head = line[: enclosed.start()] if enclosed else line
    if not PROSE.search(head) or _OPENS_WITH_MOVE.match(head):
        return 0
    first = _FIRST_MOVE.search(head)
    if first and not PROSE.search(head, first.start()):
        return first.start()
    if (label := _LABEL.match(head)) and _OPENS_WITH_MOVE.match(head, label.end()):
        return label.end()
    if _NUMBERED_MOVE.search(head) or len(MOVE_LIKE.findall(head)) >= len(PROSE.findall(head)):
        return 0
    return enclosed.start() if enclosed and enclosed[0][0] != ";" else len(line)
