"""Group tokens into one record a game, holding no more than one game at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from horsemill.errors import InputError, LimitError, ParseError
from horsemill.morris.formats.lines import MAX_GAME, MAX_NESTING
from horsemill.morris.formats.tags import read_tag
from horsemill.morris.formats.titles import MOVE_LIKE
from horsemill.morris.formats.tokens import Token
from horsemill.morris.wording import DASHES, quote

_JOINERS = f"xX×-/>→{DASHES}"
_LONGEST_MOVE = 40
_MOST_TITLES = 100
_NUMBERED = re.compile(r"\d+\.")
_ONLY_MOVES = re.compile(r"(?:[\s;,]*+(?:\d{1,3}\.\s*+)?[a-g][1-7](?:[-x][a-g][1-7]){0,3}+)++[\s;]*+", re.I)


@dataclass(slots=True)
class Record:
    """One game as it was written, before any move is checked."""

    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    setup: Token | None = None
    tokens: list[Token] = field(default_factory=list)
    result: Token | None = None
    warnings: list[str] = field(default_factory=list)
    error: InputError | None = None
    has_moves: bool = False

    def is_game(self) -> bool:
        return bool(self.tags or self.setup or self.has_moves or self.result or self.error)

    def refuse(self, kind: type[InputError], line: int, cause: str) -> None:
        """Keep the first fault. The rest of the game is still scanned, to find where the next begins."""
        self.error = self.error or kind(f"line {line}: {cause}")


def split_records(tokens: Iterable[Token]) -> Iterator[Record]:
    gatherer = _Gatherer()
    try:
        for token in tokens:
            if gatherer.ends_before(token):
                yield gatherer.close()
                gatherer = _Gatherer(gatherer.titles)
            gatherer.add(token)
    except InputError:
        # The stream cannot go on, but a game that had reached its result is not lost with it.
        if gatherer.record.result:
            yield gatherer.close()
        raise
    if gatherer.record.is_game():
        gatherer.place_last_titles()
        yield gatherer.close()


class _Gatherer:
    def __init__(self, titles: Iterable[Token] = ()) -> None:
        self.record = Record()
        #: Lines of prose since the last token: a title if a game follows, a fault if more moves do.
        self.titles = list(titles)
        self._opened: list[int] = []
        self._last = Token("", "", 0)
        self._last_word: int | None = None
        self._size = 0

    def ends_before(self, token: Token) -> bool:
        record, kind = self.record, token.kind
        if kind == "title":
            return False
        if record.result:
            return self._follows_result(token, record.result)
        if kind == "number":
            restarts = token.text == "1." and token.line > self._last.line and self._last.kind != "open"
            introduced = bool(self._opened) and self._last.kind in ("comment", "remark")
            return restarts and record.has_moves and not introduced
        if kind == "position":
            return bool(record.has_moves or record.setup)
        if kind == "tag":
            return bool(record.has_moves or record.setup) or read_tag(token.text)[0] == next(
                iter(record.tags), ""
            )
        return kind == "bad tag" and record.has_moves

    def _follows_result(self, token: Token, result: Token) -> bool:
        """Whether the token begins the next game. It may be a note such as `(on time)`, or a stray move."""
        if token.kind == "number":
            return token.text.rstrip(". …") == "1" or bool(self.titles)
        if token.line > result.line or token.kind in ("tag", "bad tag"):
            return True
        return token.kind == "word" and bool(MOVE_LIKE.match(token.text))

    def add(self, token: Token) -> None:
        record, kind = self.record, token.kind
        if kind == "title":
            self._add_title(token)
            return
        if self.titles:
            self._place_titles()
        self._size += len(token.text) + 1
        if self._size > MAX_GAME:
            record.refuse(
                LimitError, token.line, f"more than {MAX_GAME:,} characters, the limit for one game"
            )
        if record.result and kind not in ("comment", "remark"):
            self._add_after_result(token)
        elif kind == "word":
            self._add_word(token)
        elif kind == "number":
            self._keep(token)
            self._last_word = None
        else:
            self._add_other(token)
        self._last = token

    def _add_title(self, token: Token) -> None:
        """Hold a line of prose back, unless its place and shape say that it is a mistyped move."""
        record = self.record
        numbered = bool(_NUMBERED.match(token.text))
        if record.has_moves:
            is_slip = token.line == self._last.line + 1 and (numbered or len(token.text.split()) == 1)
        else:
            is_slip = numbered and bool(record.tags)
        if is_slip and not record.result:
            record.has_moves = True
            self._refuse_prose(token)
        elif len(self.titles) < _MOST_TITLES:
            self.titles.append(token)

    def _refuse_prose(self, token: Token) -> None:
        cause = f"{quote(token.text)} is not a move: a comment belongs in braces"
        self.record.refuse(ParseError, token.line, cause)

    def _add_after_result(self, token: Token) -> None:
        record = self.record
        if record.result and (token.kind == "number" or (token.kind == "word" and token.text[0].isdigit())):
            cause = f"the moves go on after the result {quote(record.result.text)}"
            record.refuse(ParseError, token.line, cause)
            record.result = None

    def _keep(self, token: Token) -> None:
        if not self.record.error:
            self.record.tokens.append(token)

    def _add_word(self, token: Token) -> None:
        """Add a move, or join a piece such as `xc3` to the move that it belongs to."""
        record = self.record
        if token.text in ("TXT", "txt"):  # The label of PlayOK's download link.
            return
        record.has_moves = True
        if record.error:
            return
        if self._last_word is not None:
            last = record.tokens[self._last_word]
            joins = token.text[0] in _JOINERS or last.text[-1] in _JOINERS
            if joins and len(last.text) < _LONGEST_MOVE and not last.text.isalpha():
                record.tokens[self._last_word] = last._replace(text=last.text + token.text)
                return
        self._last_word = len(record.tokens)
        record.tokens.append(token)

    def _add_other(self, token: Token) -> None:
        record, kind = self.record, token.kind
        if kind == "tag":
            self._add_tag(token)
        elif kind == "position":
            record.setup = token
        elif kind in ("error", "bad tag"):
            record.refuse(ParseError, token.line, token.text)
        elif kind == "result":
            if not self._opened:
                record.result = token
        elif kind in ("open", "close"):
            self._add_bracket(token)
        else:
            if kind == "remark" and not record.error and _ONLY_MOVES.fullmatch(token.text):
                record.warnings.append(f"line {token.line}: the moves after ';' were read as a comment")
            self._keep(token)

    def _add_tag(self, token: Token) -> None:
        record = self.record
        name, value = read_tag(token.text)
        if record.error and record.tags:
            return
        if record.tags.get(name, value) != value:
            record.warnings.append(f"line {token.line}: a second {name} tag replaces the first")
        record.tags[name], record.tag_lines[name] = value, token.line

    def _add_bracket(self, token: Token) -> None:
        record = self.record
        self._last_word = None
        if token.kind == "open" and len(self._opened) == MAX_NESTING:
            record.refuse(
                LimitError, token.line, f"variations nested more than {MAX_NESTING} deep, the limit"
            )
        elif token.kind == "open":
            self._opened.append(token.line)
            self._keep(token)
        elif self._opened:
            self._opened.pop()
            self._keep(token)
        elif not (self._last.kind == "word" and self._last.text.isdigit()):  # `1)` numbers a move.
            record.refuse(ParseError, token.line, "')' closes no variation")

    def _place_titles(self) -> None:
        for title in self.titles:
            if self.record.has_moves and not self.record.result:
                self._refuse_prose(title)
            elif MOVE_LIKE.search(title.text):
                self._warn_of(title)
        self.titles.clear()

    def place_last_titles(self) -> None:
        """Prose below an unfinished game is passed over with a warning."""
        if self.record.result:
            self._place_titles()
        for title in self.titles:
            self._warn_of(title)

    def _warn_of(self, title: Token) -> None:
        if self.record.error:
            return
        self.record.warnings.append(
            f"line {title.line}: {quote(title.text)} was passed over as a title or note"
        )

    def close(self) -> Record:
        if self._opened:
            self.record.refuse(ParseError, self._opened[-1], "the variation opened by '(' is never closed")
        return self.record
