"""The protocol's text: lines of UTF-8."""

import io
from collections.abc import Iterator
from typing import BinaryIO

MAX_LINE = 1 << 20


def protocol_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line as it arrives. Any bytes are let through, and too long a line is cut just past the limit."""
    with io.TextIOWrapper(stream, "utf-8-sig", "replace") as text:
        while line := text.readline(MAX_LINE + 1):
            rest = line
            while len(rest) > MAX_LINE and not rest.endswith("\n"):
                rest = text.readline(MAX_LINE + 1)
            yield line.removesuffix("\n")
