"""Tell a title from a line of moves, so that the one is passed over and a slip in the other is not."""

import re

_PROSE = re.compile(
    r"(?!TXT\b)[^\W\d_]{3,}+|[^\W\d\x00-\u052f]|\bvs?\b|\b\d{4}[-./]\d\d?[-./]\d|\b\d\d?[./]\d\d?[./]\d{4}",
    re.IGNORECASE,
)
#: A word that is a move or a near miss, such as d8.
MOVE_LIKE = re.compile(r"(?<!\w)x?[a-z]\d\d?(?:[-x][a-z]\d\d?){0,3}(?!\w)", re.IGNORECASE)
_OPENS_WITH_MOVE = re.compile(
    r"[()\s]*+(?:\d{1,6}[.)]++\s*+(?:\d\d?(?![\d.])|x?[a-z]\d)|x?[a-g]\d(?!\d))", re.IGNORECASE
)
_FIRST_MOVE = re.compile(r"(?<![\w.])1\.++\s*+(?:[a-z]\d|\d\d?(?![\d.]))", re.IGNORECASE)
_NUMBERED_MOVE = re.compile(r"(?<![\w.])\d{1,3}\.++\s*+(?:[a-g]\d|\d\d?[-x]\d)", re.IGNORECASE)
_ENCLOSED = re.compile(r'[{;]|\[\s*+\w*+\s*+(?:["“„”]|$)')


def moves_begin(line: str) -> int:
    """Where the record's own text begins: at 0, after a title that precedes the first move, or at the end."""
    enclosed = _ENCLOSED.search(line)
    head = line[: enclosed.start()] if enclosed else line
    if not _PROSE.search(head) or _OPENS_WITH_MOVE.match(head):
        return 0
    first = _FIRST_MOVE.search(head)
    if first and not _PROSE.search(head, first.start()):
        return first.start()
    if _NUMBERED_MOVE.search(head) or len(MOVE_LIKE.findall(head)) > len(_PROSE.findall(head)):
        return 0
    return enclosed.start() if enclosed and enclosed[0][0] != ";" else len(line)
