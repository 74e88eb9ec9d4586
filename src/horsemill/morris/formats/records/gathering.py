"""Group tokens into one record a game, holding no more than one game at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from horsemill.errors import InputError, LimitError, ParseError
from horsemill.morris.formats.lines import MAX_GAME, MAX_NESTING
from horsemill.morris.formats.records.record import Record
from horsemill.morris.formats.records.titles import HEADING, MOVE_LIKE
from horsemill.morris.formats.records.tokens import LONGEST_MOVE, Token, is_for_black, is_placement, number_of
from horsemill.morris.formats.settings import mentions_a_rule
from horsemill.morris.formats.tags import read_tag
from horsemill.morris.rules.wording import DASHES, quote

_JOINERS = f"xX×-/>→{DASHES}"
_MOST_TITLES = 100
_MOST_HELD = 50_000
_MOST_SETTINGS = 1000
_NUMBERED = re.compile(r"\d+\.")
_EXCLAMATION = re.compile(r"[^\W\d_]{3,}+[.!?]++")
_POINT = r"(?:[a-g][1-7]|(?:1\d|2[0-4]|[1-9])(?!\d))"
_ONLY_MOVES = re.compile(rf"(?:[\s;,]*+(?:\d{{1,3}}\.\s*+)?{_POINT}(?:[-x]{_POINT}){{0,3}}+)++[\s;]*+", re.I)
_COMMENTS = ("comment", "remark")


def split_records(tokens: Iterable[Token]) -> Iterator[Record]:
    gatherer = _Gatherer()
    try:
        for token in tokens:
            if gatherer.ends_before(token):
                following = gatherer.hand_over(token)
                if gatherer.record.is_game():
                    yield gatherer.close()
                gatherer = following
            gatherer.add(token)
    except InputError:
        # The stream cannot go on, but a game that had reached its result is not lost with it.
        if gatherer.record.result:
            yield gatherer.close()
        raise
    if gatherer.record.is_game():
        gatherer.place_last_titles()
        gatherer.place_last_settings()
        yield gatherer.close()


class _Gatherer:
    def __init__(self) -> None:
        self.record = Record()
        #: Lines of prose since the last token: a title if a game follows, a fault if more moves do.
        self.titles: list[Token] = []
        #: Comments on the lines below the result, which may belong to this game or to the next.
        self._trailing: list[Token] = []
        #: The settings above the moves, and those below them, which belong to the next game if there is one.
        self._settings: list[Token] = []
        self._next_settings: list[Token] = []
        self._is_titled = self._is_numbered = self._has_paragraphs = False
        self._opened: list[int] = []
        self._last = Token("", "", 0)
        self._last_word: int | None = None
        self._size = 0

    def ends_before(self, token: Token) -> bool:
        record, kind = self.record, token.kind
        if kind in ("title", "setting", *_COMMENTS):
            return False
        if self._next_settings:
            return True
        if record.result:
            return self._follows_result(token, record.result)
        if kind == "word":
            if self.titles:
                return record.has_moves and self._is_headed(token)
            return self._size > _MOST_HELD and self._may_cut_before(token)
        if kind == "number":
            return token.line > self._last.line and record.has_moves and self._restarts(token)
        if kind == "position":
            return bool(record.has_moves or record.setup)
        if kind == "tag":
            first_tag = next(iter(record.tags), "")
            return bool(record.has_moves or record.setup) or read_tag(token.text)[0] == first_tag
        return kind == "bad tag" and record.has_moves

    def _is_headed(self, move: Token) -> bool:
        """Whether the titles above this move are the heading of a game that has no move numbers."""
        first = self.titles[0]
        if (
            self._opened
            or not is_placement(move)
            or any(MOVE_LIKE.fullmatch(word) for title in self.titles for word in title.text.split())
        ):
            return False
        is_set_apart = self._is_titled or first.line > self._last.line + 1
        return any(HEADING.match(title.text) for title in self.titles) or (
            is_set_apart and not self._is_numbered
        )

    def _may_cut_before(self, move: Token) -> bool:
        """A long run of bare moves is many games, and is handed on in parts for splitting.py to cut."""
        if self.record.tags or self._is_numbered or self._opened or not is_placement(move):
            return False
        return move.line > self._last.line + self._has_paragraphs

    def _restarts(self, number: Token) -> bool:
        in_variation = self._last.kind == "open" or (self._opened and self._last.kind in _COMMENTS)
        return number_of(number) == 1 and not is_for_black(number) and not in_variation

    def hand_over(self, token: Token) -> "_Gatherer":
        """The gatherer of the game that begins at the token, with what turns out to be that game's."""
        following = _Gatherer()
        if self._trailing and not self._closing_comments_end_before(token):
            for comment in self._trailing:
                following.add(comment)
            self._trailing.clear()
        if token.kind == "number" and (title := self._as_title()):
            following.titles.append(title)
            self.record = replace(self.record, tokens=[], has_moves=False)
        following.titles += self.titles
        following._settings = self._next_settings
        if self._settings:
            self.record.take_settings(self._settings)
        following.record.inherit_settings(self.record)
        is_headed = token.kind == "word" and self.titles and not (self.record.result or self._next_settings)
        if is_headed and not any(HEADING.match(title.text) for title in self.titles):
            title = self.titles[0]
            following.record.warn(title.line, f"{quote(title.text)} was read as the heading of a new game")
        return following

    def _closing_comments_end_before(self, token: Token) -> bool:
        """Whether the comments hang directly below the result, and not in front of the token."""
        first, last = self._trailing[0], self._trailing[-1]
        return first.line <= self._last.line + 1 and token.line > last.line + last.text.count("\n")

    def _as_title(self) -> Token | None:
        """The record as a title, if it is one line of words such as `Jo - Al` that no move begins."""
        record = self.record
        if record.tags or record.setup or record.result or record.error or self._opened:
            return None
        first = record.tokens[0]
        if any(token.kind != "word" or token.line != first.line for token in record.tokens):
            return None
        if MOVE_LIKE.match(first.text) or sum(token.text.isdigit() for token in record.tokens) > 1:
            return None
        return Token("title", " ".join(token.text for token in record.tokens), first.line)

    def _follows_result(self, token: Token, result: Token) -> bool:
        """Whether the token begins the next game. It may be a note such as `(on time)`, or a stray move."""
        if token.kind == "number":
            return number_of(token) == 1 or bool(self.titles)
        if token.line > result.line or token.kind in ("tag", "bad tag"):
            return True
        return token.kind == "word" and bool(MOVE_LIKE.match(token.text))

    def add(self, token: Token) -> None:
        record, kind = self.record, token.kind
        if kind == "title":
            self._add_title(token)
            return
        if kind == "setting":
            settings = self._next_settings if record.has_moves or record.result else self._settings
            settings += [token][: _MOST_SETTINGS - len(settings)]
            return
        if self.titles and not record.result:
            self._is_titled = True
            self._place_titles()
        self._size += len(token.text) + 1
        if self._size > MAX_GAME:
            record.refuse(
                LimitError, token.line, f"more than {MAX_GAME:,} characters, the limit for one game"
            )
        if record.result and kind in _COMMENTS and token.line > record.result.line:
            if not record.error:
                self._trailing.append(token)
            return
        if record.result and kind not in _COMMENTS:
            self._add_after_result(token)
        elif kind == "word":
            self._has_paragraphs |= record.has_moves and token.line > self._last.line + 1
            self._add_word(token)
        elif kind == "number":
            self._is_numbered = True
            self._keep(token)
        else:
            self._add_other(token)
        self._last = token

    def _add_title(self, token: Token) -> None:
        """Hold a line of prose back, unless its place and shape say that it is a mistyped move."""
        record = self.record
        numbered = bool(_NUMBERED.match(token.text))
        if record.has_moves:
            is_word = len(token.text.split()) == 1 and not _EXCLAMATION.fullmatch(token.text)
            is_slip = token.line == self._last.line + 1 and (numbered or is_word)
        else:
            is_slip = numbered and bool(record.tags)
        if is_slip and not record.result and not HEADING.match(token.text):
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
            if joins and len(last.text) < LONGEST_MOVE and not last.text.isalpha():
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
            if kind == "remark" and _ONLY_MOVES.fullmatch(token.text):
                record.warn(token.line, "the moves after ';' were read as a comment")
            elif kind == "comment" and "{" in token.text:
                record.warn(token.line, "the comment holds another '{': is a '}' missing?")
            self._keep(token)

    def _add_tag(self, token: Token) -> None:
        record = self.record
        name, value = read_tag(token.text)
        if record.error and record.tags:
            return
        if record.tags.get(name, value) != value:
            record.warn(token.line, f"a second {name} tag replaces the first")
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
        else:
            record.refuse(ParseError, token.line, "')' closes no variation")

    def _place_titles(self) -> None:
        for title in self.titles:
            if self.record.has_moves and not self.record.result:
                self._refuse_prose(title)
            elif MOVE_LIKE.search(title.text) or title.text.startswith("[") or mentions_a_rule(title.text):
                self._warn_of(title)
        self.record.titles += self.titles[: _MOST_TITLES - len(self.record.titles)]
        self.titles.clear()

    def place_last_titles(self) -> None:
        """Prose below an unfinished game is passed over with a warning."""
        if self.record.result:
            self._place_titles()
        for title in self.titles:
            self._warn_of(title)

    def place_last_settings(self) -> None:
        """Settings below the last game are its own, unless it has some."""
        if self._next_settings and (self._settings or self.record.settings):
            self.record.warn(
                self._next_settings[0].line, "no game follows these settings: they belong above their game"
            )
        self._settings = self._settings or ([] if self.record.settings else self._next_settings)

    def _warn_of(self, title: Token) -> None:
        self.record.warn(title.line, f"{quote(title.text)} was passed over as a title or note")

    def close(self) -> Record:
        self.record.tokens += self._trailing
        if self._settings:
            self.record.take_settings(self._settings)
        if self._opened:
            self.record.refuse(ParseError, self._opened[-1], "the variation opened by '(' is never closed")
        return self.record
