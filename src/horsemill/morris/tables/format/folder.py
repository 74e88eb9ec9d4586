"""The folder of tables, and its manifest: the list that tells a deleted table from one never built.

The tables under a limit of quiet plies have a folder within it, with a manifest of their own.
"""

import json
import os
import re
import shlex
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from horsemill.errors import CorruptTableError, TableError, system_cause
from horsemill.morris.rules.draws import QUIET_PLIES
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.tables.format.catalog import subspace_named, why_unsolvable
from horsemill.morris.tables.format.subspace import FLYING, RING_BOARDS, Subspace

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


def limit_folder(folder: Path, quiet_plies: int | None) -> Path:
    return folder if quiet_plies is None else folder / f"quiet-{quiet_plies}"


def limits_in(folder: Path) -> list[int]:
    """The limits of quiet plies that have a folder, ascending."""
    found = (re.fullmatch("quiet-([1-9][0-9]*)", path.name) for path in folder.glob("quiet-*"))
    return sorted(int(name[1]) for name in found if name)


def table_path(folder: Path, subspace: Subspace, within: str = "") -> Path:
    return limit_folder(folder, subspace.quiet_plies) / within / subspace.file_name


def solve_command(
    folder: Path, subspace: Subspace | None = None, rules: Rules = CLASSIC, quiet_plies: int | None = None
) -> str:
    """The smallest solve that builds the subspace in this folder, else all of `rules`, as it is typed."""
    words = ["horsemill morris solve"]
    if subspace:
        shared = subspace.family == FLYING and max(subspace.totals) <= CLASSIC.stones
        rules = CLASSIC if shared else subspace.rules
        quiet_plies = subspace.quiet_plies
        if subspace.sliding and subspace.board in RING_BOARDS:
            words.append(f"--stones {max(subspace.totals)}")
    if rules != CLASSIC:
        words.append(f"--rules {_for_the_shell(rules.name)}")
    if quiet_plies not in (None, QUIET_PLIES):
        words.append(f"--quiet-plies {quiet_plies}")
    if folder != tables_folder():
        words.append(f"--tables {_for_the_shell(str(folder))}")
    return " ".join(words)


def no_tables(
    folder: Path, rules: Rules | None, quiet_plies: int | None = None, up_to: Subspace | None = None
) -> str:
    """The message for a folder without any table of these rules, or of any."""
    which = (f" for {rules} rules" if rules else "") + (
        f" under a limit of {quiet_plies}" if quiet_plies else ""
    )
    command = solve_command(folder, up_to, rules or CLASSIC, quiet_plies)
    return why_unsolvable(rules or CLASSIC) or f"no tables{which} in {folder}: `{command}` builds them"


def _for_the_shell(word: str) -> str:
    if os.name == "nt":
        return word if re.fullmatch(r"[\w.:~\\-]+", word) else f'"{word}"'
    return shlex.quote(word)


def table_names(folder: Path) -> set[str]:
    """The files that are there, and have the name of a table."""
    names = (path.relative_to(folder).as_posix() for path in folder.glob("*/*.hmt"))
    return {name for name in names if subspace_named(name, None)}


def is_there(folder: Path, name: str) -> bool:
    path = folder / name
    try:
        return path.exists()
    except OSError as error:
        raise _unreadable(path, error) from None


def _unreadable(path: Path, error: OSError) -> TableError:
    return TableError(f"cannot read {path}: {system_cause(error)}")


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
