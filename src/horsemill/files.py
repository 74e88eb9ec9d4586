"""Writing files so that a crash, a full disk, Ctrl-C or a second process never costs anyone's work."""

import contextlib
import errno
import itertools
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from horsemill.errors import DiskFullError, InputError, StorageError, system_cause

StrPath = str | os.PathLike[str]
Content = bytes | Iterable[bytes]

_RENAME_PAUSES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0)
_BUFFER = 1 << 20


def write_atomically(
    path: StrPath, content: Content, *, durable: bool = True, temporary: Path | None = None
) -> None:
    """Give `path` the content, whole or in pieces; or raise, and leave what was there untouched.

    Without `durable` it does not wait for the disk. Whoever holds a lock on the folder may name the
    `temporary` file, so that the next run writes over what a killed one left.
    """
    target = Path(path)
    pieces = [content] if isinstance(content, bytes) else content
    with writing(target):
        if _is_device(target):
            with target.open("wb") as file:
                file.writelines(pieces)
        else:
            target = Path(os.path.realpath(target))
            _replace(target, pieces, temporary or _temporary_beside(target), durable)


def check_writable(path: StrPath) -> None:
    """Raise now what writing `path` would raise later. It leaves nothing behind."""
    target = Path(path)
    with writing(target):
        if target.is_dir() or os.fspath(path).endswith(("/", os.sep)):
            raise InputError(f"cannot write {target}: it is a folder, and a file's name is needed")
        if _is_device(target):
            return
        if not target.parent.is_dir():
            raise InputError(f"cannot write {target}: there is no folder {target.parent}")
        _respect_protection(target)
        trial = _temporary_beside(Path(os.path.realpath(target)))
        try:
            trial.write_bytes(b"\n")
        finally:
            with contextlib.suppress(OSError):
                trial.unlink()


def is_same_file(path: StrPath, source: StrPath) -> bool:
    """Whether writing `path` would replace `source`, under any name. `-` is what standard input reads."""
    try:
        read = os.fstat(sys.stdin.fileno()) if os.fspath(source) == "-" else Path(source).stat()
        return stat.S_ISREG(read.st_mode) and os.path.samestat(read, Path(path).stat())
    except (OSError, ValueError):
        return False


def claim_new(path: StrPath) -> Path:
    """Make an empty file that no other process has: `match.pgn`, else `match-2.pgn`, and so on."""
    first = Path(path)
    names = (first.with_stem(f"{first.stem}-{number}") for number in itertools.count(2))
    name = first
    with writing(first):
        while not _claim(name):
            name = next(names)
    return name


def write_new(path: StrPath, content: Content) -> Path:
    """Write to the name that `claim_new` finds, and return it."""
    name = claim_new(path)
    try:
        write_atomically(name, content)
    except BaseException:
        with contextlib.suppress(OSError):
            name.unlink()
        raise
    return name


def save_partial(path: StrPath, content: Content) -> Path:
    """Keep unfinished work in `path`; or, if that holds something, in `NAME.partial.SUFFIX`. Says which."""
    target = Path(path)
    with writing(target):
        is_taken = target.is_file() and target.stat().st_size > 0
    if is_taken:
        return write_new(target.with_stem(f"{target.stem}.partial"), content)
    write_atomically(target, content)
    return target


@contextlib.contextmanager
def writing(path: StrPath) -> Iterator[None]:
    """Put a disk that fails under `path` into words: StorageError, or DiskFullError."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        kind = DiskFullError if error.errno in (errno.ENOSPC, errno.EDQUOT) else StorageError
        raise kind(system_cause(error), f"cannot write {os.fspath(path)}") from None


def _is_device(target: Path) -> bool:
    """A device or named pipe, such as /dev/stdout, must be written to and not replaced."""
    return target.exists() and not target.is_file()


def _claim(name: Path) -> bool:
    try:
        name.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def _temporary_beside(target: Path) -> Path:
    return target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")


def _respect_protection(target: Path) -> None:
    """A rename would get past the protection of a read-only file."""
    if target.exists():
        target.open("ab").close()


def _replace(target: Path, pieces: Iterable[bytes], temporary: Path, durable: bool) -> None:
    try:
        with temporary.open("wb", buffering=_BUFFER) as file:
            file.writelines(pieces)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _respect_protection(target)
        if target.exists():
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        _rename(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise


def _rename(source: Path, target: Path) -> None:
    """Windows refuses for as long as a reader or a virus scanner has either file open."""
    for pause in _RENAME_PAUSES:
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)
