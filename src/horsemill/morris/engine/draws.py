"""The draw rules of a `Standing`, for the kernels.

A proof need only avoid two things: the limit of the count, and the earlier positions that end the game if
they come once more. Repetitions within its own line do not matter, since the quickest win has none.
"""

import sys
from collections import Counter
from typing import Any

import numpy as np

from horsemill.errors import LimitError
from horsemill.morris.engine.moves.generator import fewest_stones, places, takes
from horsemill.morris.engine.moves.keys import bars_of, key_of
from horsemill.morris.engine.state import MAX_EARLIER
from horsemill.morris.jit.primitives import inline
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.stones import FEWEST_STONES

_NEVER = sys.maxsize >> 2
_NEW, _SHUNNED, _DRAWING = range(3)
_BARS_MIXER = 0x9E3779B97F5


def set_draws(state: np.void, standing: Standing, shun_returns: bool) -> None:
    """With `shun_returns`, the selective search takes any earlier position for a draw."""
    draws, root = standing.draws, standing.position
    state["quiet_limit"] = limit = min(draws.quiet_plies or _NEVER, _NEVER)
    state["ending_limit"] = min(draws.ending_quiet_plies or _NEVER, limit)
    earlier = []
    for position, count in Counter([*standing.earlier, root]).items():
        kind = _DRAWING if count + 1 >= (draws.repetitions or _NEVER) else _SHUNNED
        if kind == _DRAWING or (shun_returns and position != root):
            earlier.append((key_of(position), bars_of(position) << 1 | (position.turn != root.turn), kind))
    if len(earlier) > MAX_EARLIER:
        raise LimitError(f"a search heeds at most {MAX_EARLIER:,} positions since the last capture")
    state["earlier"][: len(earlier)] = np.reshape(sorted(earlier), (-1, 3))
    state["earlier_count"] = len(earlier)
    state["repetition_looms"] = any(kind == _DRAWING for _, _, kind in earlier)
    state["path"][0] = _path_mark.py_func(key_of(root), bars_of(root))  # type: ignore[attr-defined]


def count_of(standing: Standing) -> int:
    """The count of quiet plies, as a number that a kernel can add to."""
    return min(standing.quiet_plies, _NEVER // 2)


@inline
def quiet_after(key: int, move: int, quiet: int) -> int:
    """The plies since a placement or capture, after one more move."""
    return 0 if places(key, move) or takes(key, move) else quiet + 1


@inline
def plies_left(state: Any, key: int, quiet: int) -> int:
    return int((state.quiet_limit if fewest_stones(key) > FEWEST_STONES else state.ending_limit) - quiet)


@inline
def outlasts_count(state: Any, key: int, quiet: int, plies: int) -> bool:
    """Whether the count could end some line from here before it is `plies` long."""
    if quiet + plies <= state.ending_limit:
        return False
    return bool(plies > min(plies_left(state, key, quiet), state.ending_limit))


@inline
def may_repeat(state: Any, ply: int, quiet: int) -> bool:
    """Whether a position that draws by repetition can still be reached."""
    return bool(state.repetition_looms != 0 and quiet >= ply)


@inline
def _earlier_kind(state: Any, key: int, bars: int, ply: int, quiet: int) -> int:
    if quiet < ply:
        return _NEW
    low, high = 0, state.earlier_count
    while low < high:
        middle = low + high >> 1
        if state.earlier[middle, 0] < key:
            low = middle + 1
        else:
            high = middle
    while low < state.earlier_count and state.earlier[low, 0] == key:
        if state.earlier[low, 1] == bars << 1 | ply & 1:
            return int(state.earlier[low, 2])
        low += 1
    return _NEW


@inline
def is_drawn(state: Any, key: int, bars: int, ply: int, quiet: int) -> bool:
    """Whether a draw rule ends the game in this position, which is not over on the board."""
    return outlasts_count(state, key, quiet, 1) or _earlier_kind(state, key, bars, ply, quiet) == _DRAWING


@inline
def _path_mark(key: int, bars: int) -> int:
    return key ^ bars * _BARS_MIXER


@inline
def seems_drawn(state: Any, key: int, bars: int, ply: int, quiet: int) -> bool:
    """Whether it is drawn, shunned, or a return to a position of the line being searched, which it joins."""
    state.path[ply] = mark = _path_mark(key, bars)
    back = 4
    while back <= min(quiet, ply):
        if state.path[ply - back] == mark:
            return True
        back += 2
    return outlasts_count(state, key, quiet, 1) or _earlier_kind(state, key, bars, ply, quiet) != _NEW
