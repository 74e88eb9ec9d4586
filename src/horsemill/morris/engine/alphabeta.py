"""The selective search.

It prunes by estimates and scores repetitions as draws, yet this always holds: a winning score above alpha
is a real forced win in at most that many plies, and a losing score below beta is a real forced loss. Only
the end of a game gives such a score, every shortcut gives an estimate or 0, and no move is skipped while
all those tried have lost. The distance may not be the shortest: that is for `prover` to show.
"""

import math
from typing import Any

import numpy as np

from horsemill.morris.engine.evaluation import evaluate
from horsemill.morris.engine.keys import HAND_MASK, MOVER_HAND_SHIFT, OTHER_SHIFT
from horsemill.morris.engine.movegen import (
    ORDER_SHIFT,
    ORIGIN_SHIFT,
    TARGET_SHIFT,
    is_lost,
    list_moves,
    pick_move,
    played,
)
from horsemill.morris.engine.results import END, PROVEN
from horsemill.morris.engine.state import MAX_HISTORY, MAX_PLY
from horsemill.morris.engine.table import (
    AT_LEAST,
    AT_MOST,
    DEPTH_SHIFT,
    SCORE_SHIFT,
    bucket_of,
    recall,
    remember,
)
from horsemill.morris.engine.vectors import prefetch_bucket
from horsemill.morris.jit.primitives import inline, kernel
from horsemill.morris.rules.boards import NINE

FULL = NINE.full

# In hundredths of a ply, by depth and by the number of moves already tried.
_REDUCTIONS = np.array(
    [[60 * math.log(max(depth, 1)) * math.log(tried + 1) for tried in range(32)] for depth in range(32)],
    np.int16,
)
_MOST_MERIT = 1 << 14
# Near the leaves, an estimate outside the window by this much for each ply left is believed.
_MARGIN = 220
_MARGIN_DEPTH = 4


@inline
def quiet_after(key: int, move: int, quiet: int) -> int:
    """The plies since a placement or capture, after one more move."""
    return 0 if key >> MOVER_HAND_SHIFT & HAND_MASK or move & key >> OTHER_SHIFT & FULL else quiet + 1


@inline
def _is_drawn(state: Any, key: int, ply: int, quiet: int) -> bool:
    here = MAX_HISTORY + ply
    state.path[here] = key
    back = 4
    while back <= min(quiet, MAX_HISTORY):
        if state.path[here - back] == key:
            return True
        back += 2
    return bool(quiet >= state.quiet_limit)


@inline
def _moved(score: int, plies: int) -> int:
    """A forced end's score, counted from so many plies later. The table counts from each entry's position."""
    if abs(score) < PROVEN:
        return score
    return score + plies if score > 0 else score - plies


@inline
def _estimate(state: Any, key: int, ply: int) -> int:
    state.nodes += 1
    return ply - END if is_lost(key) else evaluate(state, key)


@inline
def _last_ply(state: Any, key: int, beta: int, ply: int, quiet: int, favourite: int) -> tuple[int, int]:
    """The score and move of a search one ply deep, where most of the work is: it needs no recursion."""
    count = list_moves(state, ply, key)
    _order_by_merit(state, key, ply, count, favourite)
    best, best_move = -END, 0
    for index in range(count):
        move = pick_move(state, ply, index, count) if index < 3 else state.moves[ply, index]
        after = played(key, move)
        score = -_estimate(state, after, ply + 1)
        if score < PROVEN and _is_drawn(state, after, ply + 1, quiet_after(key, move, quiet)):
            score = 0
        if score > best:
            best, best_move = score, move
            if score >= beta:
                _reward(state, ply, move, index)
                break
    return best, best_move


@inline
def _reward(state: Any, ply: int, move: int, index: int) -> None:
    origin, target = move >> ORIGIN_SHIFT & 31, move >> TARGET_SHIFT & 31
    state.merit[ply & 1, origin, target] += (_MOST_MERIT - state.merit[ply & 1, origin, target]) >> 5
    for earlier in range(index):
        failed = state.moves[ply, earlier]
        origin, target = failed >> ORIGIN_SHIFT & 31, failed >> TARGET_SHIFT & 31
        state.merit[ply & 1, origin, target] -= state.merit[ply & 1, origin, target] >> 5


@inline
def _order_by_merit(state: Any, key: int, ply: int, count: int, favourite: int) -> None:
    for index in range(count):
        move = state.moves[ply, index]
        order = state.merit[ply & 1, move >> ORIGIN_SHIFT & 31, move >> TARGET_SHIFT & 31]
        order += _MOST_MERIT if move & key >> OTHER_SHIFT & FULL else 0
        order += 2 * _MOST_MERIT if move & FULL == favourite else 0
        state.moves[ply, index] = move | order << ORDER_SHIFT


@inline
def _order_by_estimate(state: Any, key: int, ply: int, favourite: int) -> int:
    """List every move but the favourite, each with the estimate of where it leads."""
    kept = 0
    for index in range(list_moves(state, ply, key)):
        move = state.moves[ply, index]
        if move & FULL != favourite:
            state.moves[ply, kept] = move | -_estimate(state, played(key, move), ply + 1) << ORDER_SHIFT
            kept += 1
    return kept


@inline
def _reduction(depth: int, tried: int, shortfall: int) -> int:
    """Plies to take off a late move, the more the further its estimate falls short of alpha."""
    hundredths = _REDUCTIONS[min(depth, 31), min(tried, 31)] + max(-100, min(shortfall // 2, 350))
    return int(max(0, hundredths) // 100)


@kernel
def search(state: Any, key: int, depth: int, alpha: int, beta: int, ply: int, quiet: int) -> int:
    """Fail-soft principal variation search. The result means nothing once the node limit is passed."""
    prefetch_bucket(state, bucket_of(key))
    state.nodes += 1
    if is_lost(key):
        return ply - END
    if _is_drawn(state, key, ply, quiet):
        return 0
    if depth <= 0 or ply >= MAX_PLY - 1:
        return evaluate(state, key)
    if alpha >= END - ply - 1:
        return alpha  # No win from here can be quicker than the one in hand.

    is_narrow = beta - alpha == 1
    known = recall(state, key)
    if known and quiet + depth < state.quiet_limit:
        score = _moved(known >> SCORE_SHIFT, -ply)
        is_deep = is_narrow and known >> DEPTH_SHIFT & 255 >= depth
        if known & AT_LEAST and score >= beta and (is_deep or score > PROVEN):
            return score
        if known & AT_MOST and score <= alpha and (is_deep or score < -PROVEN):
            return score

    favourite = known & FULL
    best, best_move, floor = -END, favourite, alpha
    if depth == 1:
        best, best_move = _last_ply(state, key, beta, ply, quiet, favourite)
    else:
        # The table's move comes first, at index -1, and often spares the listing of the others.
        index, count, tried = -1 if favourite else 0, 1, 0
        while best < beta:
            if index == 0:
                count = _order_by_estimate(state, key, ply, favourite)
            if index >= count:
                break
            move = favourite if index < 0 else pick_move(state, ply, index, count)
            estimate = move >> ORDER_SHIFT
            if index >= 0 and is_narrow and depth <= _MARGIN_DEPTH:
                margin = _MARGIN * (depth - 1)
                if abs(beta) < PROVEN and beta + margin <= estimate < PROVEN:
                    best, best_move = estimate - margin, move
                    break
                if best > -PROVEN and abs(alpha) < PROVEN and estimate + margin <= alpha:
                    break
            after, still = played(key, move), quiet_after(key, move, quiet)
            score = alpha + 1
            if tried:
                less = min(_reduction(depth, tried, alpha - estimate), depth - 2)
                score = -search(state, after, depth - 1 - less, -alpha - 1, -alpha, ply + 1, still)
                if less and score > alpha:
                    score = -search(state, after, depth - 1, -alpha - 1, -alpha, ply + 1, still)
            if not tried or alpha < score < beta:
                score = -search(state, after, depth - 1, -beta, -alpha, ply + 1, still)
            if state.nodes >= state.node_limit:
                return 0
            if score > best:
                best = score
                if score > alpha:
                    alpha, best_move = score, move
            index += 1
            tried += 1

    bound = (AT_LEAST if best > floor else 0) | (AT_MOST if best < beta else 0)
    remember(state, key, best_move, depth, bound, _moved(best, ply))
    return best
