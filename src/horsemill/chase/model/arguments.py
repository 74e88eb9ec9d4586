"""Refusing a Python argument of the wrong type in the same way as any other bad input."""

import operator
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any

from horsemill.errors import InvalidGameError


def wrong_type(value: object, role: str, expected: str) -> InvalidGameError:
    return InvalidGameError(f"{role}: expected {expected}, not {' '.join(reprlib.repr(value).split())}")


def expect(value: object, kind: type | tuple[type, ...], role: str, expected: str) -> None:
    if not isinstance(value, kind):
        raise wrong_type(value, role, expected)


def whole(value: Any, role: str, expected: str = "a whole number") -> int:
    """An int or one of NumPy's, but not True or 2.0."""
    try:
        if not isinstance(value, bool):
            return operator.index(value)
    except TypeError:
        pass
    raise wrong_type(value, role, expected)


def flag(value: Any, role: str) -> bool:
    """Refuses text above all, since "false" would count as true."""
    if not hasattr(value, "__len__") and value in (True, False, None):
        return bool(value)
    raise wrong_type(value, role, "true or false")


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise wrong_type(progress, "progress", "a function of a label and a share")


def names(value: str | Iterable[str], role: str) -> list[str]:
    """Names of squares, one by one or in a text with commas or spaces between them."""
    if isinstance(value, str):
        return value.replace(",", " ").split()
    if not isinstance(value, Iterable) or isinstance(value, Mapping):
        raise wrong_type(value, role, "a list of squares")
    found = list(value)
    for name in found:
        expect(name, str, role, "the name of a square")
    return found
