"""Writing a file so that a crash, a full disk or Ctrl-C never leaves half of it."""

import contextlib
import os
import stat
from pathlib import Path

from horsemill.errors import StorageError


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Give `path` the content `data`, or raise StorageError and leave what was there untouched."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            # A device or named pipe, such as /dev/stdout, must be written to and not replaced.
            target.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(target)), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StorageError(f"cannot write {target}: {(error.strerror or str(error)).lower()}") from None


def _replace(target: Path, data: bytes) -> None:
    temporary = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            # A rename would get past the protection of a read-only file.
            target.open("ab").close()
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        temporary.replace(target)
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
