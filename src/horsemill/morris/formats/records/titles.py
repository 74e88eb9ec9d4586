"""Tell a title from a line of moves, so that the one is passed over and a slip in the other is not."""

import re

#: What no line of moves holds: a word, a character of a script without spaces, "vs", "No." or a year.
PROSE = re.compile(
    r"(?!TXT\b)[^\W\d_]{3,}+|[^\W\d\x00-\u052f]|\bvs?\b|\bn[or]\.|\b(?:19|20)\d\d\b(?!\.\s|\.$|\.[a-g.])",
    re.I,
)
#: A word that is a move or a near miss, such as d8.
MOVE_LIKE = re.compile(r"(?<!\w)x?[a-h]\d\d?(?:[a-h]\d)?(?:[-x][a-z]\d\d?){0,3}(?!\w)", re.I)
#: A title that announces a game.
HEADING = re.compile(
    r"[#\s]*+(?:game|round|match|board|partie|spiel|runde|partida|no\.?|nr\.?)\s*+#?\d++(?!\w)"
    r"|[#\s]*+(?:first|second|third|fourth|fifth|next|last|\d++(?:st|nd|rd|th))\s++game\b"
    r"|.{1,60}\s(?:vs?\.?|versus|gegen)\s|(?:position\s++)?startpos\b",
    re.I,
)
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
# What introduces a list on its own line: "Moves:", "Game 2:", or the words of the engine protocol.
_LABEL = re.compile(r"(?:(?:moves|move list)\s*+:|(?:position\s++)?startpos\s++moves)\s++", re.I)
_UP_TO_COLON = re.compile(r"[^:]++:\s++")
_MOVE_THEN_WORD = re.compile(r"(?:\d{1,3}\.++\s*+)?[a-i][1-9][\w-]*+[!?,]*+\s++(?!x\s)[^\W\d]++(?!\d)", re.I)
_COLUMN_HEADS = re.compile(r"""(?=.*[;,|\t])[\s;,|"]*+(?:(?:[^\W\d_]++\.?|\#)(?:[\s;,|"]++|$)){2,}""")


def moves_begin(line: str, *, set_apart: bool) -> int:
    """Where the record's own text begins: at 0, after a title that precedes the first move, or at the end.

    `set_apart`: the line stands below moves, with a blank line between, as a remark on them would.
    """
    if len(line) < 200 and _COLUMN_HEADS.fullmatch(line):
        return len(line)
    enclosed = _ENCLOSED.search(line)
    head = line[: enclosed.start()] if enclosed else line
    if not PROSE.search(head):
        return 0
    words = len(PROSE.findall(head))
    if _OPENS_WITH_MOVE.match(head):
        is_remark = _MOVE_THEN_WORD.match(head) and (
            set_apart or words > max(1, len(MOVE_LIKE.findall(head)))
        )
        return len(line) if is_remark else 0
    first = _FIRST_MOVE.search(head)
    if first and not PROSE.search(head, first.start()):
        return first.start()
    label = _LABEL.match(head) or (HEADING.match(head) and _UP_TO_COLON.match(head))
    if label and _OPENS_WITH_MOVE.match(head, label.end()):
        return label.end()
    if not set_apart and (_NUMBERED_MOVE.search(head) or len(MOVE_LIKE.findall(head)) >= words):
        return 0
    return enclosed.start() if enclosed and enclosed[0][0] != ";" else len(line)
