"""How a solve's tables get into and out of files.

Scratch files hold tables that later steps read but that users' probes do not need.
"""

import uuid
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import zstandard

from horsemill.errors import DiskFullError
from horsemill.files import write_atomically, writing
from horsemill.morris.jit.arrays import Bytes
from horsemill.morris.rules.boards import board_name
from horsemill.morris.tables.build.rows import row_count, row_keys
from horsemill.morris.tables.build.unreachable import reachable_bytes
from horsemill.morris.tables.format import codes
from horsemill.morris.tables.format.census import Census
from horsemill.morris.tables.format.file import TableFile, file_pieces
from horsemill.morris.tables.format.folder import table_path
from horsemill.morris.tables.format.overlay import apply_overlay, make_overlay
from horsemill.morris.tables.format.packing import join_blocks, split_blocks
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers

SCRATCH = "scratch"
UNFINISHED = "unfinished-{}.hmt.tmp"
_TASK_BYTES = 1 << 21
_OPEN_FILES = 32

# Small blocks keep a probe quick. Scratch files are read in bulk, and are not worth much effort.
_BLOCK_LENGTH = 1 << 14
_SCRATCH_BLOCK_LENGTH = 1 << 17
_PACKING = zstandard.ZstdCompressionParameters.from_level(
    1, source_size=_BLOCK_LENGTH, min_match=7, hash_log=6
)
_SCRATCH_PACKING = zstandard.ZstdCompressionParameters.from_level(
    1, source_size=_SCRATCH_BLOCK_LENGTH, min_match=7, hash_log=6
)


class Store:
    def __init__(self, folder: Path, workers: Workers) -> None:
        self._folder, self._workers = folder, workers
        self._file = lru_cache(_OPEN_FILES)(TableFile)

    def read_rows(self, subspace: Subspace, first: int, stop: int) -> Bytes:
        out = np.empty((stop - first) * subspace.stride, np.uint8)
        self._read_into(subspace, first * subspace.stride, out)
        return out

    def read_table(self, subspace: Subspace, table: Bytes) -> Bytes:
        stride = subspace.stride
        self._workers.over_rows(
            lambda first, stop: self._read_into(
                subspace, first * stride, table[first * stride : stop * stride]
            ),
            row_count(subspace),
            stride,
        )
        return table

    def write_finished(self, subspace: Subspace, table: Bytes, census: Census) -> None:
        def content(start: int, stop: int) -> Bytes:
            if subspace.quiet_plies is None:
                return (
                    reachable_bytes(subspace, table, start, stop) if subspace.blanked else table[start:stop]
                )
            overlay = np.empty(stop - start, np.uint8)
            self._unpack(subspace.unlimited, "", start, overlay)
            make_overlay(
                table[start:stop], overlay, codes.usual(codes.LOST, subspace.sliding), subspace.sliding
            )
            return overlay

        description = {"census": census.to_json(), "block_length": _BLOCK_LENGTH}
        self._write(
            "", subspace, row_count(subspace) if subspace.stored else 0, content, description, _PACKING
        )

    def write_scratch(self, subspace: Subspace, table: Bytes, rows: int) -> None:
        description = {"block_length": _SCRATCH_BLOCK_LENGTH}
        self._write(
            SCRATCH, subspace, rows, lambda start, stop: table[start:stop], description, _SCRATCH_PACKING
        )

    def _read_into(self, subspace: Subspace, start: int, out: Bytes) -> None:
        if not subspace.whole:
            self._unpack(subspace, SCRATCH, start, out)
            return
        self._unpack(subspace.unlimited, "", start, out)
        if subspace.quiet_plies is not None:
            overlay = np.empty_like(out)
            self._unpack(subspace, "", start, overlay)
            apply_overlay(overlay, out, codes.usual(codes.LOST, subspace.sliding))

    def _unpack(self, subspace: Subspace, within: str, start: int, out: Bytes) -> None:
        file = self._file(self._folder, subspace, within)
        first, skip = divmod(start, file.block_length)
        blocks = file.read_blocks(range(first, -(-(start + len(out)) // file.block_length)))
        join_blocks(np.frombuffer(blocks, np.uint8), file.block_length, skip, out)

    def _write(
        self,
        within: str,
        subspace: Subspace,
        rows: int,
        content: Callable[[int, int], Bytes],
        description: dict[str, Any],
        packing: zstandard.ZstdCompressionParameters,
    ) -> None:
        size, block_length = rows * subspace.stride, description["block_length"]

        def pack(start: int) -> list[bytes]:
            return _compressed(content(start, min(start + _TASK_BYTES, size)), block_length, packing)

        def frames() -> Iterator[bytes]:
            for packed in self._workers.map(pack, range(0, size, _TASK_BYTES)):
                yield from packed

        identity = {
            "board": board_name(subspace.board),
            "rules": subspace.family,
            "subspace": subspace.numbers,
        }
        limit = {} if subspace.quiet_plies is None else {"quiet_plies": subspace.quiet_plies}
        keys = row_keys(subspace.board, subspace.other)[:rows].tolist()
        pieces = file_pieces(identity | limit | description, keys, frames())
        put_file(self._folder, table_path(self._folder, subspace, within), pieces, durable=within != SCRATCH)


def put_file(folder: Path, path: Path, pieces: Iterable[bytes], *, durable: bool) -> None:
    """A file gets its name only once it is complete. The next solve removes what a kill leaves."""
    try:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(
            path, pieces, durable=durable, temporary=folder / UNFINISHED.format(uuid.uuid4().hex)
        )
    except DiskFullError:
        raise DiskFullError(
            f"the disk of {folder} is full: the finished tables are kept, so make room and solve again"
        ) from None


def _compressed(table: Bytes, block_length: int, packing: zstandard.ZstdCompressionParameters) -> list[bytes]:
    """A frame for each block."""
    bounds = np.empty(-(-len(table) // block_length) + 1, np.int64)
    blocks = np.empty(len(table) + len(bounds) * block_length // 8, np.uint8)
    split_blocks(table, block_length, blocks, bounds)
    compressor, data, frames = zstandard.ZstdCompressor(compression_params=packing), blocks.data, []
    for start, stop in pairwise(bounds.tolist()):
        stream, middle = compressor.compressobj(stop - start), start + block_length // 8
        # Flushed in between, the bits and the codes each get a Huffman code of their own.
        marks = stream.compress(data[start:middle]) + stream.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)
        frames.append(marks + stream.compress(data[middle:stop]) + stream.flush())
    return frames
