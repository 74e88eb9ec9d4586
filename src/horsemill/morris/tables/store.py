"""The files of a solve: which are sound, and how tables get into and out of them."""

import contextlib
import os
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import zstandard

from horsemill.errors import CorruptTableError, MissingTableError, StorageError
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.tables.census import Census
from horsemill.morris.tables.compiled.arena import Arena
from horsemill.morris.tables.compiled.geometry import Bytes
from horsemill.morris.tables.compiled.layout import classes_of, row_keys
from horsemill.morris.tables.compiled.packing import join_blocks, split_blocks
from horsemill.morris.tables.compiled.thinning import thinned_bytes
from horsemill.morris.tables.file import TableFile, file_pieces
from horsemill.morris.tables.folder import (
    MANIFEST,
    is_there,
    manifest_bytes,
    read_manifest,
    table_names,
    writing_to,
)
from horsemill.morris.tables.subspace import Subspace
from horsemill.morris.tables.workers import Workers

SCRATCH = "scratch"
_UNFINISHED = "unfinished.hmt.tmp"
_TASK_BYTES = 1 << 21
_RENAME_PAUSES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0)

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
    """Only the holder of the folder's lock makes one.

    Scratch files hold tables that later steps read but that users' probes do not need.
    """

    def __init__(self, folder: Path, rules: Rules, workers: Workers) -> None:
        self._folder, self._rules, self._workers = folder, rules, workers
        self.finished: dict[Subspace, TableFile] = {}
        self.scratch: dict[Subspace, TableFile] = {}
        self.damaged: list[Subspace] = []
        self._listed = {name for name in table_names() if is_there(folder, name)}
        try:
            self._listed |= read_manifest(folder) or set()
        except CorruptTableError:
            if not self._listed and b'"crc32"' not in (folder / MANIFEST).read_bytes():
                raise StorageError(
                    f"{folder / MANIFEST} is not a list of tables: move it, or choose another folder"
                ) from None

    def survey(self, subspaces: list[Subspace]) -> None:
        """Check what earlier solves left, byte by byte."""

        def examine(subspace: Subspace) -> tuple[TableFile | None, TableFile | None]:
            return self._sound(subspace), self._sound(subspace, SCRATCH)

        for subspace, (finished, scratch) in zip(
            subspaces, self._workers.map(examine, subspaces), strict=True
        ):
            if finished:
                self.finished[subspace] = finished
            elif subspace.file_name(self._rules) in self._listed:
                self.damaged.append(subspace)
            if scratch:
                self.scratch[subspace] = scratch

    def holds(self, subspace: Subspace, rows: int) -> bool:
        """Whether so many of the table's first rows can be read."""
        file = (self.finished if subspace.whole else self.scratch).get(subspace)
        return file is not None and file.rows >= rows

    def read_rows(self, subspace: Subspace, first: int, stop: int) -> Bytes:
        out = np.empty((stop - first) * subspace.stride, np.uint8)
        self._read_into(subspace, first * subspace.stride, out)
        return out

    def read_table(self, subspace: Subspace, arena: Arena) -> Bytes:
        rows, stride = len(classes_of(subspace.other).rows), subspace.stride
        table = arena.for_input(rows * stride)
        self._workers.over_rows(
            lambda first, stop: self._read_into(
                subspace, first * stride, table[first * stride : stop * stride]
            ),
            rows,
            stride,
        )
        return table

    def write_finished(self, subspace: Subspace, table: Bytes, census: Census) -> None:
        def content(start: int, stop: int) -> Bytes:
            return thinned_bytes(subspace, table, start, stop) if subspace.thinned else table[start:stop]

        rows = len(table) // subspace.stride if subspace.stored else 0
        description = {"census": census.to_json(), "block_length": _BLOCK_LENGTH}
        self.finished[subspace] = self._write("", subspace, rows, content, description, _PACKING)
        self._listed.add(subspace.file_name(self._rules))
        self.write_manifest()

    def write_scratch(self, subspace: Subspace, table: Bytes, rows: int) -> None:
        description = {"block_length": _SCRATCH_BLOCK_LENGTH}
        self.scratch[subspace] = self._write(
            SCRATCH, subspace, rows, lambda start, stop: table[start:stop], description, _SCRATCH_PACKING
        )

    def write_manifest(self) -> None:
        self._put(self._folder / MANIFEST, [manifest_bytes(self._listed)], durable=False)

    def drop_scratch(self, subspace: Subspace) -> None:
        self.scratch.pop(subspace, None)
        with contextlib.suppress(OSError):
            self._path(subspace, SCRATCH).unlink()

    def clear_scratch(self, subspaces: list[Subspace]) -> None:
        """Only by name: other files there are the user's, or those of a stopped solve of other tables."""
        for subspace in subspaces:
            self.drop_scratch(subspace)
        families = {self._path(subspace, SCRATCH).parent for subspace in subspaces}
        for folder in (*families, self._folder / SCRATCH):
            with contextlib.suppress(OSError):
                folder.rmdir()

    def _path(self, subspace: Subspace, within: str = "") -> Path:
        return self._folder / within / subspace.file_name(self._rules)

    def _sound(self, subspace: Subspace, within: str = "") -> TableFile | None:
        try:
            file = TableFile(self._folder, subspace, self._rules, within)
            file.check()
        except (CorruptTableError, MissingTableError):
            return None
        return file

    def _read_into(self, subspace: Subspace, start: int, out: Bytes) -> None:
        file = (self.finished if subspace.whole else self.scratch)[subspace]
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
    ) -> TableFile:
        size, block_length = rows * subspace.stride, description["block_length"]

        def pack(start: int) -> list[bytes]:
            return _compressed(content(start, min(start + _TASK_BYTES, size)), block_length, packing)

        def frames() -> Iterator[bytes]:
            for packed in self._workers.map(pack, range(0, size, _TASK_BYTES)):
                yield from packed

        identity = {"rules": subspace.family(self._rules), "subspace": list(subspace)}
        keys = row_keys(classes_of(subspace.other))[:rows].tolist()
        pieces = file_pieces(identity | description, keys, frames())
        self._put(self._path(subspace, within), pieces, durable=within != SCRATCH)
        return TableFile(self._folder, subspace, self._rules, within)

    def _put(self, path: Path, pieces: Iterable[bytes], *, durable: bool) -> None:
        """A file gets its name only once it is complete."""
        unfinished = self._folder / _UNFINISHED
        with writing_to(self._folder):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with unfinished.open("wb", buffering=1 << 20) as file:
                    file.writelines(pieces)
                    if durable:
                        file.flush()
                        os.fsync(file.fileno())
                _rename(unfinished, path)
            finally:
                unfinished.unlink(missing_ok=True)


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


def _rename(source: Path, target: Path) -> None:
    """Windows refuses for as long as a probe or a virus scanner has either file open."""
    for pause in _RENAME_PAUSES:
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)
