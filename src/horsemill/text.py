"""Text as people save it: any common encoding and line ending in, clean lines out.

The contest programs import this on their way to an answer, so it loads nothing that Python has not
already loaded at start-up.
"""

import codecs
import io
import sys

from horsemill.errors import InputError, LimitError, ParseError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

_CHUNK = 1 << 16
_SNIFFED_BYTES = 512
# UTF-32 first: its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_END_OF_FILE = "\x1a"  # Ctrl-Z, which some Windows tools append
_CONTROLS = tuple(chr(code) for code in range(32) if chr(code) not in "\t\n\v\f\r" + _END_OF_FILE)
_MOST_STRAYS = 16
_FALLBACK = "horsemill-cp1252"


def source_name(path: str) -> str:
    """What messages call the file: `-` is standard input."""
    if path == "-":
        return "standard input"
    return path if path.isprintable() and path else repr(path)


def decode(data: bytes, name: str) -> str:
    """The text in `data`, with `\\n` for every line ending and no byte-order mark."""
    return _Decoder(data, name).decode(data, final=True)


def read_text(path: str, limit: int) -> str:
    """The text of a file (`-` is standard input). More than `limit` bytes are refused unread."""
    name = source_name(path)
    try:
        if path != "-":
            with open(path, "rb") as file:  # noqa: PTH123 - pathlib is slow to import
                data = _read_at_most(file, limit + 1)
        elif sys.stdin is None:
            raise InputError("standard input is closed")
        else:
            data = _read_at_most(sys.stdin.buffer, limit + 1)
    except OSError as error:
        raise InputError(f"{name}: {(error.strerror or 'cannot be read').lower()}") from None
    if len(data) > limit:
        raise LimitError(f"{name}: more than {_size(limit)}, the limit for this input")
    return decode(data, name)


def read_lines(stream: "BinaryIO", name: str, max_line: int) -> "Iterator[str]":
    """Each line as soon as it arrives, without its ending. One over `max_line` characters is refused."""
    number, unfinished = 0, ""
    for text in _decoded_chunks(stream, name):
        *lines, unfinished = (unfinished + text).split("\n")
        for line in lines:
            number += 1
            _check_length(line, name, number, max_line)
            yield line
        _check_length(unfinished, name, number + 1, max_line)
    if unfinished:
        yield unfinished


class _Decoder:
    """Decodes one input piece by piece, in the encoding that its first bytes suggest."""

    def __init__(self, head: bytes, name: str) -> None:
        self._name = name
        encoding = _guess_encoding(head[:_SNIFFED_BYTES])
        characters = codecs.getincrementaldecoder(encoding)(_FALLBACK if encoding == "utf-8" else "strict")
        self._read = 0
        self._lines = io.IncrementalNewlineDecoder(characters, translate=True)

    def decode(self, data: bytes, *, final: bool) -> str:
        try:
            text = self._lines.decode(data, final)
        except UnicodeDecodeError as error:
            encoding = error.encoding[:6].upper()
            raise ParseError(f"{self._name}: binary data, or {encoding} text that is cut short") from None
        if any(control in text for control in _CONTROLS):
            text = self._with_controls_marked(text)
        self._read += len(text)
        # Files joined end to end carry a mark at each join.
        return text.replace("\ufeff", "").replace(_END_OF_FILE, "")

    def _with_controls_marked(self, text: str) -> str:
        """A stray control character deep in a file spoils the line that it is on, and not all the others."""
        head = text[: max(0, _SNIFFED_BYTES - self._read)]
        if any(control in head for control in _CONTROLS) or sum(map(text.count, _CONTROLS)) > _MOST_STRAYS:
            raise ParseError(f"{self._name}: binary data, not plain text")
        return text.translate(dict.fromkeys(map(ord, _CONTROLS), "\ufffd"))


def _guess_encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero half of each ASCII character.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if 4 * max(even, odd) > len(head) and 4 * min(even, odd) < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are read as Windows-1252, which covers the letters of Latin-1 too."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_FALLBACK, _as_windows_1252)


def _read_at_most(stream: "BinaryIO", count: int) -> bytes:
    chunks = []
    while count and (chunk := _read_some(stream, min(count, _CHUNK))):
        chunks.append(chunk)
        count -= len(chunk)
    return b"".join(chunks)


def _read_some(stream: "BinaryIO", count: int = _CHUNK) -> bytes:
    """What a pipe or terminal has ready, without waiting for it to fill the buffer."""
    chunk: bytes = getattr(stream, "read1", stream.read)(count)
    return chunk


def _decoded_chunks(stream: "BinaryIO", name: str) -> "Iterator[str]":
    chunk = b""
    while len(chunk) < len(codecs.BOM_UTF32_LE) and (more := _read_some(stream)):
        chunk += more
    decoder = _Decoder(chunk, name)
    while chunk:
        yield decoder.decode(chunk, final=False)
        chunk = _read_some(stream)
    yield decoder.decode(b"", final=True)


def _check_length(line: str, name: str, number: int, max_line: int) -> None:
    if len(line) > max_line:
        raise LimitError(f"{name}, line {number}: longer than {max_line:,} characters, the limit for a line")


def _size(count: int) -> str:
    for unit, size in (("MB", 1 << 20), ("MB", 10**6), ("kB", 1 << 10), ("kB", 10**3)):
        if count >= size and count % size == 0:
            return f"{count // size} {unit}"
    return f"{count:,} bytes"
