"""One game as it was written, before any move is checked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from horsemill.errors import InputError
from horsemill.morris.formats.records.tokens import Token
from horsemill.morris.formats.settings import read_settings

_Value = TypeVar("_Value")


@dataclass(slots=True)
class Record:
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    settings_line: int = 0
    inherits_settings: bool = False  # from the game above
    titles: list[Token] = field(default_factory=list)
    setup: Token | None = None
    tokens: list[Token] = field(default_factory=list)
    result: Token | None = None
    warnings: list[str] = field(default_factory=list)
    error: InputError | None = None
    has_moves: bool = False

    def is_game(self) -> bool:
        return bool(self.tags or self.setup or self.has_moves or self.result or self.error)

    def warn(self, line: int, doubt: str) -> None:
        if not self.error:  # A refused game may be of any size, and nobody sees its warnings.
            self.warnings.append(f"line {line}: {doubt}")

    def refuse(self, kind: type[InputError], line: int, cause: str) -> None:
        """Keep the first fault. The rest of the game is still scanned, to find where the next begins."""
        self.error = self.error or kind(cause, f"line {line}")

    def take_settings(self, tokens: list[Token]) -> None:
        """They replace any that were inherited."""
        self.settings = dict(pair for token in tokens for pair in read_settings(token.text).items())
        self.settings_line, self.inherits_settings = tokens[0].line, False

    def inherit_settings(self, above: "Record") -> None:
        self.settings, self.settings_line, self.inherits_settings = above.settings, above.settings_line, True

    def read_tag(self, name: str, read: Callable[[str], _Value]) -> _Value | None:
        """What `read` makes of a tag, if the record has it. An error names the tag's line."""
        try:
            return read(self.tags[name]) if name in self.tags else None
        except InputError as error:
            raise error.at(f"line {self.tag_lines[name]}") from None
