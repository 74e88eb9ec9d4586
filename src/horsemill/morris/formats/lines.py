"""Text as numbered lines, and the limits on what the readers take."""

import io
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO, cast

from horsemill.errors import InputError, LimitError
from horsemill.text import decode, read_lines

MAX_LINE = 1_000_000
MAX_GAME = 2_000_000
MAX_NESTING = 100

Source = str | bytes | BinaryIO | Iterable[str]
OnError = Callable[[InputError], None]


def numbered_lines(source: Source, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Each line with its number, without its ending."""
    if isinstance(source, bytes):
        source = decode(source, "the input", encoding)
    elif isinstance(source, io.RawIOBase | io.BufferedIOBase):
        source = read_lines(cast("BinaryIO", source), "the input", MAX_LINE, encoding)
    if isinstance(source, str):
        source = io.StringIO(source, newline=None)
    for number, line in enumerate(source, 1):
        if not isinstance(line, str):
            raise TypeError("lines must be text: pass the open file itself, or all of its bytes")
        line = line.rstrip("\r\n")
        if len(line) > MAX_LINE:
            raise LimitError(f"longer than {MAX_LINE:,} characters, the limit for a line", f"line {number}")
        yield number, line if line.isascii() else line.replace("\ufeff", "").replace("\u200b", "")
