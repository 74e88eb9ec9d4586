"""One table file, as docs/tables.md describes it. Every byte is checked before it is believed."""

import json
import os
import struct
import sys
import threading
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import zstandard

from horsemill.errors import CorruptTableError, MissingTableError, TableError, system_cause
from horsemill.morris.tables.format.codes import DRAWN
from horsemill.morris.tables.format.folder import solve_command, table_path
from horsemill.morris.tables.format.subspace import Subspace

FORMAT_VERSION = 1
MAGIC = b"\x89HMT\r\n\x1a\n"

_TRAILER = struct.Struct("<III")  # the format version, the description's length, a checksum
_TAIL_BYTES = 4096  # more than any description and trailer
_CHECK_BLOCKS = 256
_READ_ACROSS = 3
_READ_BINARY = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_local = threading.local()


def _decompressor() -> zstandard.ZstdDecompressor:
    if not hasattr(_local, "decompressor"):
        _local.decompressor = zstandard.ZstdDecompressor()
    decompressor: zstandard.ZstdDecompressor = _local.decompressor
    return decompressor


class TableFile:
    """Holds no open file, so that it is safe from threads and never in a solve's way."""

    def __init__(self, folder: Path, subspace: Subspace, within: str = "") -> None:
        """`within` names the folder of a solve's working files, which have no census and may lack rows."""
        self.path, self.subspace = table_path(folder, subspace, within), subspace
        self._folder = folder
        self.stride = subspace.stride
        self.description, self.size = self._read_description()
        if not within and "census" not in self.description:
            raise self._damaged("it is a solve's working file, not a finished table")
        self.rows: int = self.description["rows"]
        self.block_length: int = self.description["block_length"]
        self.blocks = -(-self.rows * self.stride // self.block_length)

    def offset(self, row_key: int, column: int) -> int:
        return bisect_left(self._directory[0], row_key) * self.stride + column

    def block(self, number: int) -> bytes:
        return _decompressor().decompress(self._frames([number])[0])

    def code_in(self, block: bytes, offset: int) -> int:
        """A block has a bit for each position that is no draw, and then the codes of those."""
        whole, bit = offset >> 3, 1 << (offset & 7)
        if not block[whole] & bit:
            return DRAWN
        # Counting from the nearer end halves the work.
        if offset * 2 < self.block_length:
            earlier = int.from_bytes(block[:whole]).bit_count() + (block[whole] & bit - 1).bit_count()
            return block[self.block_length // 8 + earlier]
        later = int.from_bytes(block[whole + 1 : self.block_length // 8]).bit_count()
        return block[-later - (block[whole] & -bit).bit_count()]

    def read_blocks(self, numbers: Sequence[int]) -> bytes:
        """Some blocks, given in ascending order, one after the other."""
        frames = self._frames(numbers)
        if frames and "multi_decompress_to_buffer" in zstandard.backend_features:
            # Releases the GIL once and not for every block, which lets threads scale.
            unpacked: Any = _decompressor().multi_decompress_to_buffer(frames)  # type: ignore[arg-type]
            return b"".join([unpacked[number] for number in range(len(frames))])
        return b"".join(map(_decompressor().decompress, frames))

    def check(self) -> None:
        """Compare every checksum in the file."""
        for first in range(0, self.blocks or 1, _CHECK_BLOCKS):
            self._frames(range(first, min(first + _CHECK_BLOCKS, self.blocks)))

    def _frames(self, numbers: Sequence[int]) -> list[memoryview]:
        """Read each run of blocks that lie close together in one go."""
        _, ends, checksums = self._directory
        frames, data, data_start = [], memoryview(b""), 0
        for place, number in enumerate(numbers):
            start = ends[number - 1] if number else len(MAGIC)
            if ends[number] > data_start + len(data):
                last = place
                while last + 1 < len(numbers) and numbers[last + 1] - numbers[last] <= _READ_ACROSS:
                    last += 1
                data_start, data = start, self._read(start, ends[numbers[last]])
            frame = data[start - data_start : ends[number] - data_start]
            if zlib.crc32(frame) != checksums[number]:
                raise self._damaged(f"block {number} fails its checksum")
            frames.append(frame)
        return frames

    @cached_property
    def _directory(self) -> "tuple[array[int], ...]":
        """The key of each row, and the end and checksum of each block."""
        start = self.description["directory_offset"]
        data = self._read(start, start + 4 * (self.rows + 2 * self.blocks))
        if zlib.crc32(data) != self.description["directory_crc32"]:
            raise self._damaged("its directory fails its checksum")
        words = array("I")
        words.frombytes(data)
        _little_endian(words)
        return (
            words[: self.rows],
            words[self.rows : self.rows + self.blocks],
            words[self.rows + self.blocks :],
        )

    def _read_description(self) -> tuple[dict[str, Any], int]:
        try:
            size = self.path.stat().st_size
        except OSError as error:
            raise self._unreadable(error) from None
        magic, tail = self._read(0, len(MAGIC)), bytes(self._read(max(0, size - _TAIL_BYTES), size))
        if magic != MAGIC or len(tail) < len(MAGIC) + _TRAILER.size:
            raise self._damaged("it does not start like a table")
        version, length, checksum = _TRAILER.unpack(tail[-_TRAILER.size :])
        covered = tail[-_TRAILER.size - length : -4]
        if zlib.crc32(covered) != checksum:
            raise self._damaged("it is cut short, or its end fails its checksum")
        if version > FORMAT_VERSION:
            raise TableError(f"{self.path} has format version {version}: it needs a newer horsemill")
        description: dict[str, Any] = json.loads(covered[:length])
        found, wanted = description["rules"], self.subspace.family
        if found != wanted:
            raise self._damaged(f"it is a table for {found} rules, not {wanted}")
        mover, other, mover_hand, other_hand = description["subspace"]
        held = Subspace(
            mover, other, mover_hand, other_hand, self.subspace.rules, description.get("quiet_plies")
        )
        if held != self.subspace:
            raise self._damaged(f"it is the table for {held}")
        blocks = -(-description["rows"] * self.stride // description["block_length"])
        if (
            size
            != description["directory_offset"] + 4 * (description["rows"] + 2 * blocks) + len(covered) + 4
        ):
            raise self._damaged("bytes have been added to it or taken out")
        return description, size

    def _read(self, start: int, stop: int) -> memoryview:
        """Without a file object, which would cost a probe more than the reading does."""
        try:
            descriptor = os.open(self.path, _READ_BINARY)
            try:
                os.lseek(descriptor, start, os.SEEK_SET)
                return memoryview(os.read(descriptor, stop - start))
            finally:
                os.close(descriptor)
        except OSError as error:
            raise self._unreadable(error) from None

    def _unreadable(self, error: OSError) -> TableError:
        if isinstance(error, FileNotFoundError | NotADirectoryError):
            command = solve_command(self._folder, self.subspace)
            return MissingTableError(f"{self.path} is missing: `{command}` builds it")
        return TableError(f"cannot read {self.path}: {system_cause(error)}")

    def _damaged(self, cause: str) -> CorruptTableError:
        command = solve_command(self._folder, self.subspace)
        return CorruptTableError(f"{self.path} is damaged ({cause}): `{command}` rebuilds it")


def file_pieces(description: dict[str, Any], row_keys: list[int], frames: Iterable[bytes]) -> Iterator[bytes]:
    """The content of a table file, piece by piece."""
    yield MAGIC
    end, ends, checksums = len(MAGIC), [], []
    for frame in frames:
        end += len(frame)
        ends.append(end)
        checksums.append(zlib.crc32(frame))
        yield frame
    directory = _little_endian(array("I", row_keys + ends + checksums)).tobytes()
    located = {"rows": len(row_keys), "directory_offset": end, "directory_crc32": zlib.crc32(directory)}
    text = json.dumps(description | located, sort_keys=True).encode("ascii")
    covered = text + _TRAILER.pack(FORMAT_VERSION, len(text), 0)[:-4]
    yield directory + covered + zlib.crc32(covered).to_bytes(4, "little")


def _little_endian(words: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        words.byteswap()
    return words
