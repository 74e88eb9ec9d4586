"""What the tables say of arrays of positions: the value, the distance and the moves that keep the value."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.engine.moves.generator import (
    MAX_MOVES,
    ORIGIN_SHIFT,
    TARGET_SHIFT,
    bars_after,
    is_over,
    list_moves,
    played,
)
from horsemill.morris.engine.moves.keys import OTHER_SHIFT, POINT_MASK, STONES
from horsemill.morris.engine.moves.rulebook import rulebook_of
from horsemill.morris.jit.primitives import kernel
from horsemill.morris.learning.keys import Longs, fields_of, position_of
from horsemill.morris.learning.stepping import action_of
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.tables import Tablebase

_TURN = np.dtype(
    [("after", np.int64), ("bars", np.int32), ("row", np.int32), ("taken", np.int32), ("action", np.int16)],
    align=True,
)
_NUMBERS = {"win": 1, "draw": 0, "loss": -1}
_LONGER_THAN_ANY = 1 << 14


class Labels(NamedTuple):
    value: NDArray[np.int8]
    plies: NDArray[np.int16]
    keep_row: NDArray[np.int32]
    keep_action: NDArray[np.int16]
    keep_taken: NDArray[np.int32]


@kernel
def _list_turns(book: Any, keys: Any, moves: Any, turns: Any) -> int:
    """Count every move of every position, and write down as many as `turns` has room for."""
    total = 0
    for row in range(len(keys)):
        key = keys[row]
        for index in range(0 if is_over(book, key) else list_moves(book, key, 0, moves)):
            if total < len(turns):
                turn, move = turns[total], moves[index]
                turn.after, turn.bars, turn.row = played(key, move), bars_after(book, key, 0, move), row
                turn.action = action_of(
                    book, move >> ORIGIN_SHIFT & POINT_MASK, move >> TARGET_SHIFT & POINT_MASK
                )
                turn.taken = move & key >> OTHER_SHIFT & STONES
            total += 1
    return total


def label(keys: Longs, tables: Tablebase, rules: Rules, threads: int | None) -> Labels:
    """A position's own value follows from those of its moves, which are needed anyway."""
    book, moves = rulebook_of(rules), np.empty(MAX_MOVES, np.int64)
    turns = np.empty(_list_turns(book, keys, moves, np.empty(0, _TURN)), _TURN)
    _list_turns(book, keys, moves, turns)
    rows = turns["row"].copy()
    replies, later = _probe(turns, tables, rules, threads)
    # A win is the better the sooner it comes, and a loss the later.
    merits = -replies.astype(np.int16) * (_LONGER_THAN_ANY - later - 1)
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    best, is_finished = np.zeros(len(keys), np.int16), np.ones(len(keys), np.bool_)
    best[rows[starts]], is_finished[rows[starts]] = np.maximum.reduceat(merits, starts), False
    value = np.sign(best).astype(np.int8)
    plies = np.where(best, _LONGER_THAN_ANY - np.abs(best), -1).astype(np.int16)
    value[is_finished], plies[is_finished] = tables.probe_many(*fields_of(keys[is_finished]), rules)
    kept = turns[-replies == value[rows]]
    return Labels(value, plies, kept["row"], kept["action"], kept["taken"])


def _probe(
    turns: NDArray[np.void], tables: Tablebase, rules: Rules, threads: int | None
) -> tuple[NDArray[np.int8], NDArray[np.int16]]:
    values, plies = tables.probe_many(*fields_of(turns["after"].copy()), rules, threads=threads)
    # An array has no place for the memory of swing-back=no.
    for index in np.flatnonzero(turns["bars"]):
        outcome = tables.probe(position_of(int(turns["after"][index]), int(turns["bars"][index]), rules))
        values[index], plies[index] = _NUMBERS[outcome.value], -1 if outcome.plies is None else outcome.plies
    return values, plies
