"""The files of a folder that probes have opened, and the blocks that they have unpacked."""

from functools import lru_cache
from pathlib import Path

from horsemill.errors import MissingTableError
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.tables import codes
from horsemill.morris.tables.file import TableFile
from horsemill.morris.tables.folder import is_there, read_manifest, solve_command
from horsemill.morris.tables.index import locate
from horsemill.morris.tables.lookahead import StoredCode
from horsemill.morris.tables.subspace import Subspace

_CACHED_BLOCKS = 4096


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[tuple[Subspace, Rules], TableFile] = {}
        self._block = lru_cache(_CACHED_BLOCKS)(TableFile.block)

    def clear(self) -> None:
        self._files.clear()
        self._block.cache_clear()

    def built(self, subspace: Subspace, rules: Rules) -> bool:
        if (subspace, rules) in self._files:
            return True
        name = subspace.file_name(rules)
        return is_there(self._folder, name) or name in (read_manifest(self._folder) or ())

    def file(self, subspace: Subspace, rules: Rules) -> TableFile:
        file = self._files.get((subspace, rules))
        if file is None:
            if not subspace.hands_arise:
                raise MissingTableError(
                    f"no table has {subspace.mover_in_hand} in hand for the side to move and "
                    f"{subspace.other_in_hand} for the other, since no game does"
                )
            if not self.built(subspace, rules):
                command = solve_command(self._folder, subspace, rules)
                raise MissingTableError(f"no table for {subspace}: `{command}` builds it")
            file = self._files[subspace, rules] = TableFile(self._folder, subspace, rules)
        return file

    def reader(self, subspace: Subspace, rules: Rules) -> StoredCode:
        if subspace.lost or not subspace.stored:
            code = codes.LOST if subspace.lost else codes.ABSENT
            return lambda _mover, _other: code
        file = self.file(subspace, rules)

        def read(mover: int, other: int) -> int:
            number, offset = divmod(file.offset(*locate(mover, other)), file.block_length)
            return file.code_in(self._block(file, number), offset)

        return read
