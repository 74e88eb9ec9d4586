"""What earlier solves left in a folder, and the manifests that list it."""

import contextlib
from pathlib import Path

from horsemill.errors import CorruptTableError, MissingTableError, StorageError
from horsemill.morris.tables.build.store import SCRATCH, UNFINISHED, put_file
from horsemill.morris.tables.format.file import TableFile
from horsemill.morris.tables.format.folder import (
    MANIFEST,
    limit_folder,
    manifest_bytes,
    read_manifest,
    table_names,
    table_path,
)
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers


class Inventory:
    """Only the holder of the folder's lock makes one. It checks every byte of the files that are wanted."""

    def __init__(self, folder: Path, subspaces: list[Subspace], workers: Workers) -> None:
        self._folder, self._subspaces = folder, subspaces
        self._listed = {
            limit: _listed_in(limit_folder(folder, limit))
            for limit in {each.quiet_plies for each in subspaces}
        }
        self.finished = self._sound_files(workers, "")
        self._scratch = self._sound_files(workers, SCRATCH)
        self.damaged = [
            each
            for each in subspaces
            if each not in self.finished and each.file_name in self._listed[each.quiet_plies]
        ]

    def holds(self, subspace: Subspace, rows: int) -> bool:
        """Whether so many of the table's first rows can be read."""
        file = (self.finished if subspace.whole else self._scratch).get(subspace)
        return file is not None and file.rows >= rows

    def add(self, subspaces: list[Subspace]) -> None:
        for subspace in subspaces:
            self.finished[subspace] = TableFile(self._folder, subspace)
            self._listed[subspace.quiet_plies].add(subspace.file_name)
        for limit in {subspace.quiet_plies for subspace in subspaces}:
            self._write_manifest(limit)

    def mend_manifests(self) -> None:
        for limit, names in self._listed.items():
            if names or limit is None:
                self._write_manifest(limit)

    def drop_scratch(self, subspace: Subspace) -> None:
        with contextlib.suppress(OSError):
            table_path(self._folder, subspace, SCRATCH).unlink()

    def tidy(self) -> None:
        """Only by name: other files there are the user's, or those of a stopped solve of other tables."""
        for subspace in self._subspaces:
            self.drop_scratch(subspace)
        for path in self._folder.glob(UNFINISHED.format("*")):
            with contextlib.suppress(OSError):
                path.unlink()
        families = {table_path(self._folder, subspace, SCRATCH).parent for subspace in self._subspaces}
        for folder in (*families, *{family.parent for family in families}):
            with contextlib.suppress(OSError):
                folder.rmdir()

    def _write_manifest(self, limit: int | None) -> None:
        path, content = limit_folder(self._folder, limit) / MANIFEST, manifest_bytes(self._listed[limit])
        with contextlib.suppress(OSError):
            if path.read_bytes() == content:
                return
        put_file(self._folder, path, [content], durable=False)

    def _sound_files(self, workers: Workers, within: str) -> dict[Subspace, TableFile]:
        def examine(subspace: Subspace) -> TableFile | None:
            try:
                file = TableFile(self._folder, subspace, within)
                file.check()
            except (CorruptTableError, MissingTableError):
                return None
            # Anew, so as not to keep the directories of thousands of files in memory.
            return TableFile(self._folder, subspace, within)

        return {file.subspace: file for file in workers.map(examine, self._subspaces) if file}


def _listed_in(folder: Path) -> set[str]:
    present = table_names(folder)
    try:
        return present | (read_manifest(folder) or set())
    except CorruptTableError:
        if not present and b'"crc32"' not in (folder / MANIFEST).read_bytes():
            raise StorageError(
                f"{folder / MANIFEST} is not a list of tables: move it, or choose another folder"
            ) from None
    return present
