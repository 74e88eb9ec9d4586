"""The exceptions that users may catch. Each message is one line that names the place and the cause."""


class HorsemillError(Exception):
    """The base of every error that horsemill raises on purpose."""


class InputError(HorsemillError, ValueError):
    """Bad input. Commands exit with status 2 for these, and with 1 for every other error."""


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


class TableError(HorsemillError):
    """A Morris table that cannot be used."""


class MissingTableError(TableError):
    """A table that was never built, or has been deleted."""


class CorruptTableError(TableError):
    """A table file that is damaged, cut short, or not the one that its name promises."""
