"""The files of a folder that probes have opened, and the blocks that they have unpacked."""

from functools import lru_cache
from pathlib import Path

from horsemill.errors import MissingTableError
from horsemill.morris.tables.format import codes
from horsemill.morris.tables.format.catalog import why_unsolvable
from horsemill.morris.tables.format.file import TableFile
from horsemill.morris.tables.format.folder import is_there, limit_folder, read_manifest, solve_command
from horsemill.morris.tables.format.index import index_of
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.probe.lookahead import StoredCode

_CACHED_BLOCKS = 4096


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[Subspace, TableFile] = {}
        self._block = lru_cache(_CACHED_BLOCKS)(TableFile.block)

    def clear(self) -> None:
        self._files.clear()
        self._block.cache_clear()

    def built(self, subspace: Subspace) -> bool:
        if subspace in self._files:
            return True
        folder, name = limit_folder(self._folder, subspace.quiet_plies), subspace.file_name
        return is_there(folder, name) or name in (read_manifest(folder) or ())

    def file(self, subspace: Subspace) -> TableFile:
        file = self._files.get(subspace)
        if file is None:
            if not self.built(subspace):
                raise MissingTableError(self._why_missing(subspace))
            file = self._files[subspace] = TableFile(self._folder, subspace)
        return file

    def _why_missing(self, subspace: Subspace) -> str:
        if not subspace.hands_arise:
            return (
                f"no table has {subspace.mover_in_hand} in hand for the side to move and "
                f"{subspace.other_in_hand} for the other, since no game does"
            )
        command = solve_command(self._folder, subspace)
        return why_unsolvable(subspace.rules) or f"no table for {subspace}: `{command}` builds it"

    def reader(self, subspace: Subspace) -> StoredCode:
        if subspace.lost or not subspace.stored:
            code = codes.LOST if subspace.lost else codes.ABSENT
            return lambda _mover, _other: code
        file, locate = self.file(subspace.unlimited), index_of(subspace.board).locate

        def read(mover: int, other: int) -> int:
            key, column = locate(mover, other)
            return self._code_at(file, file.offset(key, column))

        if subspace.quiet_plies is None:
            return read
        overlay, sliding = self.file(subspace), subspace.sliding

        def read_counted(mover: int, other: int) -> int:
            place = file.offset(*locate(mover, other))
            code = self._code_at(file, place)
            entry = codes.AS_USUAL if code in (codes.ABSENT, codes.DRAWN) else self._code_at(overlay, place)
            if entry == codes.AS_USUAL:
                return codes.usual(code, sliding)
            return codes.DRAWN if entry == codes.DRAWN_BY_COUNT else entry

        return read_counted

    def _code_at(self, file: TableFile, place: int) -> int:
        number, offset = divmod(place, file.block_length)
        return file.code_in(self._block(file, number), offset)
