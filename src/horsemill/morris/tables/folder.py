"""The folder of tables, and its manifest: the list that tells a deleted table from one never built."""

import errno
import json
import os
import re
import shlex
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from horsemill.errors import CorruptTableError, StorageError, TableError
from horsemill.morris.rules.rule_set import CLASSIC, RULE_SETS, Rules
from horsemill.morris.tables.subspace import Subspace, all_subspaces

MANIFEST = "manifest.json"
_MANIFEST_VERSION = 1

Folder = str | os.PathLike[str] | None


def tables_folder(folder: Folder = None) -> Path:
    """The folder given, else `HORSEMILL_TABLES`, else the user's data folder."""
    chosen = folder or os.environ.get("HORSEMILL_TABLES")
    if chosen:
        path = Path(chosen)
        with suppress(RuntimeError):  # `~name` is nobody's home
            path = path.expanduser()
        # Files are opened as they are needed, by which time the working folder may be another.
        return path.absolute()
    import platformdirs

    return platformdirs.user_data_path("horsemill", appauthor=False) / "tables"


def solve_command(folder: Path, subspace: Subspace | None = None, rules: Rules = CLASSIC) -> str:
    """The smallest solve that builds the subspace in this folder, as a user would type it."""
    words = ["horsemill morris solve"]
    if subspace and not subspace.placing:
        words.append(f"--stones {max(subspace.mover, subspace.other)}")
    if (subspace.family(rules) if subspace else rules.name) not in ("flying", CLASSIC.name):
        words.append(f"--rules {rules}")
    if folder != tables_folder():
        words.append(f"--tables {_for_the_shell(str(folder))}")
    return " ".join(words)


def _for_the_shell(word: str) -> str:
    if os.name == "nt":
        return word if re.fullmatch(r"[\w.:~\\-]+", word) else f'"{word}"'
    return shlex.quote(word)


def table_names(rule_sets: Iterable[Rules] = RULE_SETS[:3]) -> dict[str, tuple[Subspace, Rules]]:
    """Every file that solves can finish, with its subspace and the first of the rule sets that uses it."""
    names: dict[str, tuple[Subspace, Rules]] = {}
    for rules in rule_sets:
        for subspace in all_subspaces():
            names.setdefault(subspace.file_name(rules), (subspace, rules))
    return names


def is_there(folder: Path, name: str) -> bool:
    path = folder / name
    try:
        return path.exists()
    except OSError as error:
        raise _unreadable(path, error) from None


def _unreadable(path: Path, error: OSError) -> TableError:
    return TableError(f"cannot read {path}: {(error.strerror or str(error)).lower()}")


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Put a failing disk into words."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise StorageError(
                f"the disk of {folder} is full: the finished tables are kept, so make room and solve again"
            ) from None
        raise StorageError(f"cannot write to {folder}: {(error.strerror or str(error)).lower()}") from None


def manifest_bytes(names: Iterable[str], version: int = _MANIFEST_VERSION) -> bytes:
    files = sorted(names)
    checksum = zlib.crc32("\n".join([str(version), *files]).encode())
    return json.dumps({"version": version, "files": files, "crc32": checksum}, indent=0).encode() + b"\n"


def read_manifest(folder: Path) -> set[str] | None:
    """The names of the files that solves have finished, or None without a manifest."""
    path = folder / MANIFEST
    try:
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise _unreadable(path, error) from None
    try:
        fields = json.loads(data)
        intact = data == manifest_bytes(fields["files"], fields["version"])
    except (ValueError, KeyError, TypeError, RecursionError):
        intact = False
    if not intact:
        raise CorruptTableError(f"{path} is damaged: any solve in that folder writes it again")
    if fields["version"] > _MANIFEST_VERSION:
        raise TableError(f"{path} has format version {fields['version']}: it needs a newer horsemill")
    return set(fields["files"])
