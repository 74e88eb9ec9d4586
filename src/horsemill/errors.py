"""The exceptions that users may catch. Each message is one line that names the place and the cause."""

import copy
import errno
from typing import Self


class HorsemillError(Exception):
    """The base of every error that horsemill raises on purpose. Its message is `place: cause`."""

    def __init__(self, cause: str = "", place: str | None = None) -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.place = place or None

    def at(self, place: str) -> Self:
        """The same error inside a wider place: `line 3` at `games.pgn` is `games.pgn, line 3`."""
        wider = copy.copy(self)
        HorsemillError.__init__(wider, self.cause, f"{place}, {self.place}" if self.place else place)
        return wider


class InputError(HorsemillError, ValueError):
    """Bad input. Commands exit with status 2 for these, and with 1 for every other error."""

    #: The names of the Morris rule sets under which the refused position or game is legal.
    legal_under: tuple[str, ...] = ()


class ParseError(InputError):
    """Text that cannot be read."""


class LimitError(InputError):
    """Input past a documented limit, or work too big for this machine's memory."""


class InvalidGameError(InputError):
    """A chase game or start that cannot exist."""


class InvalidPositionError(InputError):
    """A Morris position that cannot exist."""


class IllegalMoveError(InputError):
    """A readable move that the rules forbid."""


class SolverError(HorsemillError):
    """No method could certify an answer."""


class StorageError(HorsemillError):
    """A disk or folder that cannot be used: full, read-only, or locked by another solve."""


class DiskFullError(StorageError):
    """A disk, or the user's share of it, with no room left."""


class TableError(HorsemillError):
    """A Morris table that cannot be used."""


class MissingTableError(TableError):
    """A table that was never built, or has been deleted."""


class CorruptTableError(TableError):
    """A table file that is damaged, cut short, or not the one that its name promises."""


_SYSTEM_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EFBIG: "the file would be larger than this disk or account allows",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "permission denied",
    errno.EPERM: "permission denied",
    errno.ENOENT: "no such file or folder",
    errno.EISDIR: "is a folder, not a file",
    errno.ENOTDIR: "a part of the path is a file, not a folder",
    errno.EEXIST: "a file of that name is in the way",
    errno.ENAMETOOLONG: "the name is too long",
    errno.ELOOP: "its links lead in a circle",
    errno.EIO: "the disk or terminal does not answer",
    errno.EMFILE: "too many files are open",
    errno.ENOMEM: "out of memory",
}


def system_cause(error: OSError) -> str:
    """What the operating system refused, in plain words and without its error number."""
    return _SYSTEM_CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
