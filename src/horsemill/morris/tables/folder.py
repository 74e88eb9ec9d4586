"""The folder of tables, and its manifest: the list that tells a deleted table from one never built."""

import json
import os
import zlib
from collections.abc import Iterable
from pathlib import Path

from horsemill.errors import CorruptTableError, TableError
from horsemill.morris.rules import CLASSIC, Rules
from horsemill.morris.tables.subspace import Subspace

MANIFEST = "manifest.json"
_MANIFEST_VERSION = 1

Folder = str | os.PathLike[str] | None


def tables_folder(folder: Folder = None) -> Path:
    """The folder given, else `HORSEMILL_TABLES`, else the user's data folder."""
    chosen = folder or os.environ.get("HORSEMILL_TABLES")
    if chosen:
        return Path(chosen).expanduser()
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
        words.append(f'--tables "{folder}"' if " " in str(folder) else f"--tables {folder}")
    return " ".join(words)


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
        raise TableError(f"cannot read {path}: {(error.strerror or str(error)).lower()}") from None
    try:
        fields = json.loads(data)
        intact = data == manifest_bytes(fields["files"], fields["version"])
    except (ValueError, KeyError, TypeError):
        intact = False
    if not intact:
        raise CorruptTableError(f"{path} is damaged: any solve in that folder writes it again")
    if fields["version"] > _MANIFEST_VERSION:
        raise TableError(f"{path} has format version {fields['version']}: it needs a newer horsemill")
    return set(fields["files"])
