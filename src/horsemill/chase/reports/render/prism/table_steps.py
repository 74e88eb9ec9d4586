"""A piece's moves on a hexagon or a map, where a step is "the n-th destination from the piece's square"."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from horsemill.chase.model.piece import Piece
from horsemill.chase.model.rules import Rules
from horsemill.chase.reports.render.prism.pieces import Step, Token, all_of
from horsemill.errors import LimitError

MAX_TABLE_ENTRIES = 1_000_000
_NONE = -1


def table_steps(token: Token, kind: Piece, friends: Sequence[Token], foes: Sequence[Token]) -> Iterator[Step]:
    rules, ways, entries = Rules(token.game), [], 0
    for square in range(token.game.board.size):
        ways.append(_ways(rules.routes(token.side, kind, square)))
        if (entries := entries + sum(map(len, ways[-1]))) > MAX_TABLE_ENTRIES:
            raise LimitError(f"the moves of {kind} need more than {MAX_TABLE_ENTRIES:,} entries, the limit")
    for slot in zip_longest(*ways, fillvalue=[_NONE]):
        target, *passed = (_look_up(token.name, column) for column in zip_longest(*slot, fillvalue=_NONE))
        guards = [f"{target}>=0", *(f"{friend.name}!={target}" for friend in friends)]
        guards += [f"{other.name}!={stop}" for stop in passed for other in (*friends, *foes)]
        yield Step(all_of(guards), token.put([target]), any(len(way) == 1 for way in slot))


def _ways(routes: list[list[int]]) -> list[list[int]]:
    """Each destination, and then the squares passed. Of two ways to one square, one is a leap."""
    found = [route[stop::-1] for route in routes for stop in range(len(route))]
    shortest = {way[0]: way for way in sorted(found, key=len, reverse=True)}
    return sorted(shortest.values(), key=lambda way: (len(way), way))


def _look_up(variable: str, values: Sequence[int], first: int = 0) -> str:
    """The value at the variable's place, by halving."""
    if len(set(values)) == 1:
        return str(values[0])
    half = len(values) // 2
    low, high = _look_up(variable, values[:half], first), _look_up(variable, values[half:], first + half)
    return f"({variable}<{first + half} ? {low} : {high})"
