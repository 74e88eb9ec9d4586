"""Split the lines of any game record into tokens."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from horsemill.errors import ParseError
from horsemill.morris.formats.lines import MAX_GAME
from horsemill.morris.formats.positions.reader import Rows, is_position, rows_from
from horsemill.morris.formats.records.dialects import (
    RING_AND_INDEX,
    lines_of_json,
    named_points,
    read_json,
    settings_of_json,
    usual_notation,
)
from horsemill.morris.formats.records.table import Table
from horsemill.morris.formats.records.titles import HEADING, moves_begin
from horsemill.morris.formats.settings import read_settings
from horsemill.morris.formats.tags import RESULT, TAG
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.wording import quote


class Token(NamedTuple):
    """`kind` is a group of `_TOKEN`, or one of: tag, bad tag, setting, position, title, error, comment, and
    remark, which is a comment after `;`."""

    kind: str
    text: str
    line: int


LONGEST_MOVE = 40
_TOKEN = re.compile(
    rf"""[\s,]*+(?:
        [*_`]{{1,3}}+(?P<marked>[^\W_][^\s*_`]{{0,{LONGEST_MOVE}}}+)[*_`]{{1,3}}+
      | (?P<result>(?:{RESULT})(?![\w]))
      | (?P<number>[0-9]{{1,6}}(?:[.…]++(?:\ ?(?:\.\.++|…))?|:(?!\S)))
      | (?P<pairs>{RING_AND_INDEX})
      | (?P<word>[^\s,.…!?$(){{}}\[\];]++)
      | (?P<glyph>[!?]{{1,2}}+|\$[0-9]{{1,3}}(?![0-9]))
      | (?P<open>\() | (?P<close>\)) | (?P<dots>[.…]++)
      | (?P<brace>\{{) | (?P<bracket>\[) | (?P<semicolon>;) | (?P<stray>\S) | (?P<end>$)
    )""",
    re.VERBOSE,
)
_UNFINISHED_TAG = re.compile(r'\[\s*+(?:\w++\s*+(?:"[^\]]*+)?)?')
_LONGEST_BROKEN_TAG = 500
_LONGEST_OBJECT = 20_000
_DIGITS = re.compile("[0-9]{1,6}")
_RULER = re.compile(r"\s*+[=\-_~*+\s]{3,}+|```+\w*+")
_USUAL_LINE = re.compile(r"(?:(?:[0-9]++\. ++)?[a-i][1-9](?:[-x][a-i][1-9])*+ *+)++")
_PLACEMENT = re.compile(r"(?:[a-i][1-9]|[0-9]{1,2}+)(?:x|$)", re.IGNORECASE)
# A capture that opens the moves completes the position, which Sanmill gives in mid-turn.
_THEN_MOVES = re.compile(r"\smoves\b:?((?:\s++x[a-i][1-9]\b)*+)", re.IGNORECASE)
_LEAD = re.compile(rf"(?:[-*•]|({RESULT}))[\s,;:]++(?=(?:1\.\s*+)?[a-i][1-9](?!\w))", re.IGNORECASE)
_OPENS_JSON = re.compile(r"""(?:\[\s*+)?\{\s*+["']|\[\s*+\[""")
_FIRST_KEY = re.compile(r'\s*+"\w++"\s*+:')


def is_placement(token: Token) -> bool:
    return token.kind == "word" and bool(_PLACEMENT.match(token.text))


def number_of(token: Token) -> int:
    return int(token.text.rstrip(". …:"))


def is_for_black(number: Token) -> bool:
    """Whether a move number is of the form `2...`."""
    return number.text.endswith(("..", "…"))


def tokenize(lines: Iterable[tuple[int, str]], board: Board) -> Iterator[Token]:
    """`board` is the one whose grids are expected."""
    scanner = _Scanner(board)
    for number, line in lines:
        scanner.feed(line, number)
        yield from scanner.take_tokens()
    scanner.finish()
    yield from scanner.tokens


class _Scanner:
    """Keeps what may run over several lines: a comment, a tag broken by an editor, a grid, a table's row."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.tokens: list[Token] = []
        self._comment: list[str] | None = None
        self._comment_line = self._comment_size = 0
        self._broken_tag: Token | None = None
        self._grid: Rows | None = None
        self._table: Table | None = None
        self._broken_row: Token | None = None
        self._after_blank = self._below_moves = False
        #: Whether the lines of moves have bullets or results in front, as their first one shows.
        self._has_leads = False
        #: In our own records, which all have a Rules tag, braces hold nothing but comments.
        self._is_ours = False
        self._data_line = 0
        self._open_variations = 0

    def take_tokens(self) -> list[Token]:
        """The tokens so far, but for a last number, whose dot may be on the next line."""
        ready = self.tokens
        self.tokens = [ready.pop()] if self._ends_in_digits() else []
        return ready

    def _ends_in_digits(self) -> bool:
        last = self.tokens[-1] if self.tokens else None
        return bool(last and last.kind == "word" and _DIGITS.fullmatch(last.text))

    def feed(self, line: str, number: int) -> None:
        if self._broken_row:
            line, number, self._broken_row = f"{self._broken_row.text} {line}", self._broken_row.line, None
        if self._table and self._comment is None and self._table.ends_inside_a_cell(line):
            self._broken_row = Token("row", line, number)
            return
        if self._grid and self._grid.take(line):
            return
        if self._broken_tag and line.strip() and not line.lstrip().startswith("["):
            line, self._broken_tag = f"{self._broken_tag.text} {line.strip()}", None
            self._scan(line, 0, number)
        elif self._comment is not None and not self._begins_game(line):
            self._scan(line, self._read_comment(line, 0), number)
        else:
            self.finish()
            self._read_line(line, number)
        self._after_blank = not line.strip()

    def finish(self) -> None:
        if self._grid:
            self.tokens.append(Token("position", self._grid.text, self._grid.number))
        if self._broken_row:
            self.tokens.append(
                Token("error", "the cell opened by '\"' is never closed", self._broken_row.line)
            )
        if self._broken_tag:
            self._bad_tag(self._broken_tag.text, self._broken_tag.line)
        if self._comment is not None:
            self.tokens.append(
                Token("error", "the comment opened by '{' is never closed", self._comment_line)
            )
        self._grid = self._broken_tag = self._comment = None

    def _begins_game(self, line: str) -> bool:
        """Whether the next game's tags begin here, so that a comment left open does not swallow them."""
        tag = TAG.fullmatch(line.strip())
        return bool(tag and (self._after_blank or tag[1].lower() == "event"))

    def _read_line(self, line: str, number: int) -> None:
        text = line.strip().lstrip("> ")  # As a mail or a forum quotes it.
        if _USUAL_LINE.fullmatch(text):  # Most lines, which need none of the questions below.
            self._below_moves = True
            self._scan(text, 0, number)
        elif text[:1] == "[" and TAG.match(text):
            self._table, self._has_leads = None, False
            self._scan(text, 0, number)
        elif text:
            self._read_unusual_line(line, text, number)

    def _read_unusual_line(self, line: str, text: str, number: int) -> None:
        if (lead := _LEAD.match(text)) and (self._has_leads or not self._below_moves) and not self._table:
            self._has_leads = self._below_moves = True
            self._scan(f"{text[lead.end() :]} {lead[1] or ''}", 0, number)
            return
        if text[:1] == "#" and HEADING.match(text):
            self.tokens.append(Token("title", text.lstrip("# "), number))
        if table := Table.headed_by(line):
            self._table = table
            self.tokens.append(Token("title", text, number))
            return
        if text[0] in "%#" or _RULER.fullmatch(text):
            return
        if self._table and self._read_data(partial(self._table.lines_of, line), number):
            return
        if _OPENS_JSON.match(text) and self._read_data(partial(lines_of_json, read_json(text)), number):
            return
        if text[0] not in "[{;" and is_position(text):
            *position, moves = _THEN_MOVES.split(text, maxsplit=1) if _THEN_MOVES.search(text) else (text, "")
            self.tokens.append(Token("position", "".join(position), number))
            self._scan(moves, 0, number)
        elif read_settings(text):
            self.tokens.append(Token("setting", text, number))
        elif rows := rows_from(number, line if line.lstrip()[0] != ">" else text, self._board):
            self._grid = rows
        else:
            text = usual_notation(text)
            start = moves_begin(text, set_apart=self._below_moves and self._after_blank)
            if start:
                self.tokens.append(Token("title", text[:start].strip(), number))
            self._below_moves |= start < len(text)
            self._scan(text, start, number)

    def _read_data(self, translate: Callable[[], list[str] | None], number: int) -> bool:
        """Scan a table's row or JSON in the usual notation, unless `translate` finds that it is neither."""
        try:
            lines = translate()
        except ParseError as error:
            self.tokens.append(Token("error", error.cause, number))
            return True
        self._data_line = number
        for line in lines or ():
            self._scan(line, 0, number)
        return lines is not None

    def _scan(self, line: str, at: int, number: int) -> None:
        add = self.tokens.append
        while at < len(line):
            for match in _TOKEN.finditer(line, at):
                kind = match.lastgroup
                if kind in ("word", "number", "result", "glyph"):
                    add(Token(kind, match[kind], number))
                elif kind in ("open", "close", "dots"):
                    self._read_mark(Token(kind, match[kind], number))
                elif kind == "marked":  # in Markdown's bold or italics
                    self._scan(match[kind], 0, number)
                elif kind == "pairs":
                    add(_from_pairs(match[kind], number))
                elif kind == "stray":
                    add(Token("error", f"stray {match[kind]!r} among the moves", number))
                else:
                    at = self._read_enclosed(line, match.end(), kind, number)
                    break

    def _read_mark(self, mark: Token) -> None:
        """A bracket or dots. In `2 .` and `2)` they make a move number of what could be PlayOK's point."""
        ends_number = mark.text == "." or (mark.kind == "close" and not self._open_variations)
        if ends_number and self._ends_in_digits():
            digits = self.tokens.pop()
            self.tokens.append(Token("number", f"{digits.text}.", digits.line))
        elif mark.kind != "dots":
            self._open_variations = max(0, self._open_variations + (1 if mark.kind == "open" else -1))
            self.tokens.append(mark)

    def _read_enclosed(self, line: str, at: int, kind: str | None, number: int) -> int:
        """Read what the character before `at` opens, and return where the line goes on."""
        if kind == "brace":
            self._comment, self._comment_line, self._comment_size = [], number, 0
            return self._read_comment(line, at)
        if kind == "semicolon":
            self.tokens.append(Token("remark", line[at:], number))
        elif kind == "bracket":
            if tag := TAG.match(line, at - 1):
                self.tokens.append(Token("tag", tag[0], number))
                self._open_variations, self._below_moves = 0, False
                self._is_ours |= tag[1] == "Rules" and self._data_line != number
                return tag.end()
            rest = line[at - 1 :]
            if len(rest) < _LONGEST_BROKEN_TAG and _UNFINISHED_TAG.fullmatch(rest):
                self._broken_tag = Token("tag", rest, number)
            else:
                self._bad_tag(rest, number)
        return len(line)

    def _bad_tag(self, text: str, number: int) -> None:
        kind = "bad tag" if re.match(r"\[\s*+[^\W\d]\w", text) else "error"
        self.tokens.append(Token(kind, f'{quote(text)} is not a tag: write it like [White "Ann"]', number))

    def _read_comment(self, line: str, at: int) -> int:
        assert self._comment is not None
        end = line.find("}", at)
        while end >= 0 and self._closes_inner_object(line[at:end]):
            end = line.find("}", end + 1)
        piece = line[at:] if end < 0 else line[at:end]
        # One piece past the limit is kept, so that the game is refused for its size.
        if self._comment_size <= MAX_GAME:
            self._comment.append(piece)
            self._comment_size += len(piece) + 1
        if end < 0:
            return len(line)
        text, number, self._comment = "\n".join(self._comment), self._comment_line, None
        data = read_json(f"{{{text}}}") if self._is_object(text) else None
        if not self._read_data(partial(lines_of_json, data), number):
            settings = [
                Token("setting", f"{name}={value}", number) for name, value in settings_of_json(data).items()
            ]
            self.tokens += settings or [Token("comment", text, number)]
        return end + 1

    def _is_object(self, braced: str) -> bool:
        return not self._is_ours and len(braced) < _LONGEST_OBJECT and bool(_FIRST_KEY.match(braced))

    def _closes_inner_object(self, piece: str) -> bool:
        """Whether a `}` after this piece of the comment leaves a JSON object open."""
        if self._comment_size + len(piece) >= _LONGEST_OBJECT:
            return False
        text = "".join([*(self._comment or ()), piece])
        return self._is_object(text) and text.count("{") > text.count("}")


def _from_pairs(pairs: str, number: int) -> Token:
    if move := named_points(pairs):
        return Token("word", move, number)
    cause = (
        f"{quote(pairs)} is not Sanmill's ring (1 to 3) and index (1 to 8), and other programs' pairs are "
        "not certain: name the points, like d6 or d6-d5xc3"
    )
    return Token("error", cause, number)
