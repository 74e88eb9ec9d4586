"""The selective search.

It prunes by estimates and scores repetitions as draws, yet this always holds: a winning score above alpha
is a real forced win in at most that many plies, and a losing score below beta is a real forced loss. Only
the end of a game gives such a score, every shortcut gives an estimate or 0, and no move is skipped while
all those tried have lost. Such a score holds under the game's draw rules: one from the hash table is taken
only where no draw can break it. The distance may not be the shortest: that is for `prover` to show.
"""

import math
from typing import Any

import numpy as np

from horsemill.morris.engine.draws import may_repeat, outlasts_count, plies_left, quiet_after, seems_drawn
from horsemill.morris.engine.evaluation.estimate import evaluate
from horsemill.morris.engine.moves.generator import (
    ORDER_SHIFT,
    ORIGIN_SHIFT,
    TARGET_SHIFT,
    bars_after,
    is_drawn_full,
    is_over,
    list_moves,
    pick_move,
    played,
    takes,
)
from horsemill.morris.engine.moves.keys import POINT_MASK, STONES
from horsemill.morris.engine.results import END, PROVEN
from horsemill.morris.engine.state import MAX_PLY
from horsemill.morris.engine.table import (
    AT_LEAST,
    AT_MOST,
    SCORE_SHIFT,
    depth_of,
    prefetch,
    recall,
    remember,
    shares_history,
    word_of,
)
from horsemill.morris.jit.primitives import inline, kernel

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
def _moved(score: int, plies: int) -> int:
    """A forced end's score, counted from so many plies later. The table counts from each entry's position."""
    if abs(score) < PROVEN:
        return score
    return score + plies if score > 0 else score - plies


@inline
def _holds_here(state: Any, key: int, known: int, depth: int, ply: int, quiet: int) -> bool:
    """Whether a stored score can be believed under this count and history."""
    score = abs(known >> SCORE_SHIFT)
    if score < PROVEN:
        return bool(quiet + depth < state.ending_limit or depth < plies_left(state, key, quiet))
    if may_repeat(state, ply, quiet) and not shares_history(state, known, ply):
        return False
    return not outlasts_count(state, key, quiet, END - score)


@inline
def _final_score(state: Any, key: int, ply: int) -> int:
    return 0 if is_drawn_full(state.rules, key) else ply - END


@inline
def _estimate(state: Any, key: int, ply: int) -> int:
    state.nodes += 1
    return _final_score(state, key, ply) if is_over(state.rules, key) else evaluate(state, key)


@inline
def _last_ply(
    state: Any, key: int, bars: int, beta: int, ply: int, quiet: int, favourite: int
) -> tuple[int, int]:
    """The score and move of a search one ply deep, where most of the work is: it needs no recursion."""
    moves = state.moves[ply]
    count = list_moves(state.rules, key, bars, moves)
    _order_by_merit(state, key, ply, count, favourite)
    best, best_move = -END, 0
    for index in range(count):
        move = pick_move(moves, index, count) if index < 3 else moves[index]
        after, barred = played(key, move), bars_after(state.rules, key, bars, move)
        score = -_estimate(state, after, ply + 1)
        if score < PROVEN and seems_drawn(state, after, barred, ply + 1, quiet_after(key, move, quiet)):
            score = 0
        if score > best:
            best, best_move = score, move
            if score >= beta:
                _reward(state, ply, move, index)
                break
    return best, best_move


@inline
def _merit_index(ply: int, move: int) -> tuple[int, int, int]:
    return ply & 1, move >> ORIGIN_SHIFT & POINT_MASK, move >> TARGET_SHIFT & POINT_MASK


@inline
def _reward(state: Any, ply: int, move: int, index: int) -> None:
    good = _merit_index(ply, move)
    state.merit[good] += (_MOST_MERIT - state.merit[good]) >> 5
    for earlier in range(index):
        failed = _merit_index(ply, state.moves[ply, earlier])
        state.merit[failed] -= state.merit[failed] >> 5


@inline
def _order_by_merit(state: Any, key: int, ply: int, count: int, favourite: int) -> None:
    for index in range(count):
        move = state.moves[ply, index]
        order = state.merit[_merit_index(ply, move)]
        order += _MOST_MERIT if takes(key, move) else 0
        order += 2 * _MOST_MERIT if move & STONES == favourite else 0
        state.moves[ply, index] = move | order << ORDER_SHIFT


@inline
def _order_by_estimate(state: Any, key: int, bars: int, ply: int, favourite: int) -> int:
    """List every move but the favourite, each with the estimate of where it leads."""
    moves, kept = state.moves[ply], 0
    for index in range(list_moves(state.rules, key, bars, moves)):
        move = moves[index]
        if move & STONES != favourite:
            moves[kept] = move | -_estimate(state, played(key, move), ply + 1) << ORDER_SHIFT
            kept += 1
    return kept


@inline
def _reduction(depth: int, tried: int, shortfall: int) -> int:
    """Plies to take off a late move, the more the further its estimate falls short of alpha."""
    hundredths = _REDUCTIONS[min(depth, 31), min(tried, 31)] + max(-100, min(shortfall // 2, 350))
    return int(max(0, hundredths) // 100)


@kernel
def search(state: Any, key: int, bars: int, depth: int, alpha: int, beta: int, ply: int, quiet: int) -> int:
    """Fail-soft principal variation search. The result means nothing once the node limit is passed."""
    prefetch(state, key, bars)
    state.nodes += 1
    if is_over(state.rules, key):
        return _final_score(state, key, ply)
    if seems_drawn(state, key, bars, ply, quiet):
        return 0
    if depth <= 0 or ply >= MAX_PLY - 1:
        return evaluate(state, key)
    if alpha >= END - ply - 1:
        return alpha  # No win from here can be quicker than the one in hand.

    is_narrow = beta - alpha == 1
    known = recall(state, key, bars)
    if known and _holds_here(state, key, known, depth, ply, quiet):
        score = _moved(known >> SCORE_SHIFT, -ply)
        is_deep = is_narrow and depth_of(known) >= depth
        if known & AT_LEAST and score >= beta and (is_deep or score > PROVEN):
            return score
        if known & AT_MOST and score <= alpha and (is_deep or score < -PROVEN):
            return score

    favourite = known & STONES
    best, best_move, floor = -END, favourite, alpha
    if depth == 1:
        best, best_move = _last_ply(state, key, bars, beta, ply, quiet, favourite)
    else:
        # The table's move comes first, at index -1, and often spares the listing of the others.
        index, count, tried = -1 if favourite else 0, 1, 0
        while best < beta:
            if index == 0:
                count = _order_by_estimate(state, key, bars, ply, favourite)
            if index >= count:
                break
            move = favourite if index < 0 else pick_move(state.moves[ply], index, count)
            estimate = move >> ORDER_SHIFT
            if index >= 0 and is_narrow and depth <= _MARGIN_DEPTH:
                margin = _MARGIN * (depth - 1)
                if abs(beta) < PROVEN and beta + margin <= estimate < PROVEN:
                    best, best_move = estimate - margin, move
                    break
                if best > -PROVEN and abs(alpha) < PROVEN and estimate + margin <= alpha:
                    break
            after, still = played(key, move), quiet_after(key, move, quiet)
            barred = bars_after(state.rules, key, bars, move)
            score = alpha + 1
            if tried:
                less = min(_reduction(depth, tried, alpha - estimate), depth - 2)
                score = -search(state, after, barred, depth - 1 - less, -alpha - 1, -alpha, ply + 1, still)
                if less and score > alpha:
                    score = -search(state, after, barred, depth - 1, -alpha - 1, -alpha, ply + 1, still)
            if not tried or alpha < score < beta:
                score = -search(state, after, barred, depth - 1, -beta, -alpha, ply + 1, still)
            if state.nodes >= state.node_limit:
                return 0
            if score > best:
                best = score
                if score > alpha:
                    alpha, best_move = score, move
            index += 1
            tried += 1

    bound = (AT_LEAST if best > floor else 0) | (AT_MOST if best < beta else 0)
    remember(state, key, bars, ply, word_of(best_move, depth, bound, _moved(best, ply)))
    return best
