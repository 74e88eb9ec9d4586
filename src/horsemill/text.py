"""Text as people save it: any common encoding and line ending in, clean lines out.

chardet names the encoding, unless the caller does.
"""

import codecs
import contextlib
import io
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from horsemill.errors import InputError, LimitError, ParseError, system_cause

_PIECE = 1 << 17
_END_OF_FILE = "\x1a"  # Ctrl-Z, which some Windows tools append
_ASCII_LINES = re.compile(rb"^[^\n\x80-\xff]*+(?:\n|\Z)|\x1a\Z", re.MULTILINE)


def source_name(path: str) -> str:
    """What messages call the file: `-` is standard input."""
    if path == "-":
        return "standard input"
    return path if path.isprintable() and path else repr(path)


def check_encoding(name: str) -> str:
    """The name, if Python has such an encoding for text."""
    try:
        b"text".decode(name, "replace")
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {name!r}: try utf-8, utf-16, cp1252, cp1251 or gbk") from None
    return name


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text in `data`, with `\\n` for every line ending and no byte-order mark."""
    return "".join(_decoded(_pieces(io.BytesIO(data)), name, encoding))


def read_text(path: str, limit: int, encoding: str | None = None) -> str:
    """The text of a file (`-` is standard input). More than `limit` bytes are refused unread."""
    with opened(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise LimitError(f"more than {_size(limit)}, the limit for this input", source_name(path))
    return decode(data, source_name(path), encoding)


def read_lines(stream: BinaryIO, name: str, max_line: int, encoding: str | None = None) -> Iterator[str]:
    """Each line as soon as it arrives, without its ending. One over `max_line` characters is refused."""
    number, unfinished = 0, ""
    for text in _decoded(_pieces(stream), name, encoding):
        *lines, unfinished = (unfinished + text).split("\n")
        for line in lines:
            number += 1
            _check_length(line, name, number, max_line)
            yield line
        _check_length(unfinished, name, number + 1, max_line)
    if unfinished:
        yield unfinished


@contextlib.contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    """The file, or standard input for `-`. One that cannot be read is bad input."""
    try:
        if path != "-":
            with Path(path).open("rb") as file:
                yield file
        elif sys.stdin is None:
            raise InputError("standard input is closed")
        else:
            yield sys.stdin.buffer
    except OSError as error:
        raise InputError(system_cause(error), source_name(path)) from None


def _pieces(stream: BinaryIO) -> Iterator[bytes]:
    """What a file or pipe has ready, up to the end of a line, without waiting for it to fill a buffer."""
    while piece := getattr(stream, "read1", stream.read)(_PIECE):
        if not piece.endswith(b"\n"):
            piece += stream.readline(_PIECE)
        # In UTF-16 and UTF-32 a line ends some zeros later.
        yield piece + stream.read(-len(piece) % 4) if b"\0" in piece else piece


def _decoded(pieces: Iterable[bytes], name: str, encoding: str | None) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(check_encoding(encoding))() if encoding else None
    endings = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for piece in pieces:
            # ASCII is the start of text in any encoding, so the question stays open for the next piece.
            if not decoder:
                encoding = _detected(piece, name)
                decoder = None if encoding == "ascii" else codecs.getincrementaldecoder(encoding)()
            text = endings.decode(decoder.decode(piece) if decoder else piece.decode("ascii"))
            # Files joined end to end carry a mark at each join.
            yield text.replace("\ufeff", "").replace(_END_OF_FILE, "")
        yield endings.decode(decoder.decode(b"", final=True) if decoder else "", final=True)
    except UnicodeError:
        raise ParseError(
            f"not all of it is {encoding} text: name its encoding with --encoding", name
        ) from None


def _detected(data: bytes, name: str) -> str:
    import chardet

    # chardet takes moves for a Western language, and they outweigh any name. UTF-16 has no ASCII lines.
    found = chardet.detect(
        data if b"\0" in data else _ASCII_LINES.sub(b"", data),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data),
        compat_names=False,
        empty_input_encoding="ascii",
    )
    if found["encoding"] is None:
        raise ParseError("binary data, not plain text", name)
    return found["encoding"]


def _check_length(line: str, name: str, number: int, max_line: int) -> None:
    if len(line) > max_line:
        raise LimitError(
            f"longer than {max_line:,} characters, the limit for a line", f"{name}, line {number}"
        )


def _size(count: int) -> str:
    for unit, size in (("MB", 1 << 20), ("MB", 10**6), ("kB", 1 << 10), ("kB", 10**3)):
        if count >= size and count % size == 0:
            return f"{count // size} {unit}"
    return f"{count:,} bytes"
