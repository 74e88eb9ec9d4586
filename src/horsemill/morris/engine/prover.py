"""The exhaustive search that settles distances under the game's draw rules. No estimate prunes it."""

from typing import Any

from horsemill.morris.engine.draws import is_drawn, may_repeat, outlasts_count, plies_left, quiet_after
from horsemill.morris.engine.evaluation.estimate import evaluate
from horsemill.morris.engine.moves.generator import (
    ORDER_SHIFT,
    bars_after,
    is_drawn_full,
    is_over,
    list_moves,
    pick_move,
    played,
    takes,
    unpack,
)
from horsemill.morris.engine.moves.keys import STONES
from horsemill.morris.engine.table import (
    AT_LEAST,
    AT_MOST,
    FIRST_MARK,
    SCORE_SHIFT,
    depth_of,
    recall,
    remember,
    shares_history,
    word_of,
)
from horsemill.morris.jit.primitives import inline, kernel, popcount
from horsemill.morris.rules.stones import FEWEST_STONES

# Each kind of question has keys of its own: for a win, for a loss, and for either near a draw.
_NEAR_DRAWS = FIRST_MARK << 2


@inline
def _is_out_of_reach(rules: Any, key: int, plies: int) -> bool:
    """Whether the defender can be neither brought down to two stones nor blocked in the plies left."""
    mover, other, in_hand, other_in_hand = unpack(key)
    stones, in_hand = (other, other_in_hand) if plies & 1 else (mover, in_hand)
    total = popcount(stones) + in_hand
    most_taken = (plies + 1 >> 1) * (2 if rules.double_capture else 1)
    return bool(total - most_taken >= FEWEST_STONES and in_hand > plies >> 1)


@inline
def _order(state: Any, key: int, moves: Any, count: int, plies: int, favourite: int) -> None:
    for index in range(count):
        move = moves[index]
        if move & STONES == favourite:
            moves[index] |= 1 << 16 + ORDER_SHIFT
        elif plies > 3:
            moves[index] |= -evaluate(state, played(key, move)) << ORDER_SHIFT
        elif takes(key, move):
            moves[index] |= 1 << ORDER_SHIFT


@kernel
def is_forced(state: Any, key: int, bars: int, plies: int, ply: int, quiet: int) -> int:
    """Whether the mover wins (for odd `plies`) or loses (for even) within that many plies, as 1 or 0.

    The result means nothing once the node limit is passed.
    """
    state.nodes += 1
    rules, attacks = state.rules, plies & 1
    if is_over(rules, key):
        return 0 if is_drawn_full(rules, key) else 1 - attacks
    if plies == 0 or _is_out_of_reach(rules, key, plies) or is_drawn(state, key, bars, ply, quiet):
        return 0

    # An answer that no draw rule could touch holds in any game. Another holds in this search only, and is
    # stored with the quiet plies that it had room for.
    near_draws = may_repeat(state, ply, quiet) or outlasts_count(state, key, quiet, plies)
    question = key | FIRST_MARK << attacks | (_NEAR_DRAWS if near_draws else 0)
    room = min(plies_left(state, key, quiet), plies)
    known = recall(state, question, bars) if plies > 1 else 0
    if not near_draws or shares_history(state, known, ply):
        if known & AT_LEAST and depth_of(known) <= plies and known >> SCORE_SHIFT <= room:
            return 1
        if known & AT_MOST and depth_of(known) >= plies and known >> SCORE_SHIFT >= room:
            return 0

    moves = state.moves[ply]
    count = list_moves(rules, key, bars, moves)
    _order(state, key, moves, count, plies, known & STONES)
    forced, decisive = 1 - attacks, known
    for index in range(count):
        move = pick_move(moves, index, count) if plies > 1 else moves[index]
        after, barred = played(key, move), bars_after(rules, key, bars, move)
        answer = is_forced(state, after, barred, plies - 1, ply + 1, quiet_after(key, move, quiet))
        if state.nodes >= state.node_limit:
            return 0
        if answer == attacks:
            forced, decisive = attacks, move
            break
    if plies > 1:
        remember(state, question, bars, ply, word_of(decisive, plies, AT_LEAST if forced else AT_MOST, room))
    return forced
