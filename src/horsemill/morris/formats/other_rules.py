"""When a text is refused under one rule set, find those under which it would be read."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from horsemill.errors import InputError, LimitError
from horsemill.morris.rules.rule_set import RULE_SETS, Rules
from horsemill.morris.rules.wording import listed

_Read = TypeVar("_Read")


def read_under(rules: Rules, read: Callable[[Rules], _Read], what: str) -> _Read:
    """`read(rules)`. Its error names the rule sets that would do, the nearest kind only."""
    try:
        return read(rules)
    except LimitError:
        raise
    except InputError as error:
        same_board = (other for other in RULE_SETS if other.board == rules.board and other != rules)
        other_boards = (other for other in RULE_SETS if other.board != rules.board)
        found = (_accepting(group, read) for group in (same_board, other_boards, _one_switch_from(rules)))
        if names := next(filter(None, found), None):
            cause = f"{error.cause}; the {what} is legal under {listed(names)} rules"
            hinted = type(error)(cause, error.place)
            hinted.legal_under = tuple(names)
            raise hinted from None
        raise


def _accepting(candidates: Iterable[Rules], read: Callable[[Rules], object]) -> list[str]:
    names = []
    for rules in candidates:
        with contextlib.suppress(InputError):
            read(rules)
            names.append(rules.name)
    return names


def _one_switch_from(rules: Rules) -> Iterator[Rules]:
    yield Rules(rules.name, flying=not rules.flying)
    yield Rules(rules.name, double_capture=not rules.double_capture)
    yield Rules(rules.name, take_from_mills=not rules.take_from_mills)
    yield Rules(rules.name, swing_back=True)
