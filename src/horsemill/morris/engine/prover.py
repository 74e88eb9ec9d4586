"""The exhaustive search that settles distances. No estimate prunes it, and no game's history enters it."""

from typing import Any

from horsemill.morris.engine.evaluation import evaluate
from horsemill.morris.engine.keys import DOUBLE_CAPTURE, FIRST_FREE_BIT, OTHER_SHIFT
from horsemill.morris.engine.movegen import ORDER_SHIFT, is_lost, list_moves, pick_move, played, unpack
from horsemill.morris.engine.table import AT_LEAST, AT_MOST, DEPTH_SHIFT, recall, remember
from horsemill.morris.jit.primitives import inline, kernel, popcount
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.stones import FEWEST_STONES

FULL = NINE.full


@inline
def _is_out_of_reach(key: int, plies: int) -> bool:
    """Whether the defender can be neither brought down to two stones nor blocked in the plies left."""
    mover, other, in_hand, other_in_hand = unpack(key)
    stones, in_hand = (other, other_in_hand) if plies & 1 else (mover, in_hand)
    total = popcount(stones) + in_hand
    most_taken = (plies + 1 >> 1) * (2 if key & DOUBLE_CAPTURE else 1)
    return bool(total - most_taken >= FEWEST_STONES and in_hand > plies >> 1)


@kernel
def is_forced(state: Any, key: int, plies: int, ply: int) -> int:
    """Whether the mover wins (for odd `plies`) or loses (for even) within that many plies, as 1 or 0.

    The result means nothing once the node limit is passed.
    """
    state.nodes += 1
    attacks = plies & 1
    if is_lost(key):
        return 1 - attacks
    if plies == 0 or _is_out_of_reach(key, plies):
        return 0

    # Each of the two questions has its own keys, apart from those of the selective search.
    question = key | FIRST_FREE_BIT << attacks
    known = recall(state, question) if plies > 1 else 0
    if known & AT_LEAST and known >> DEPTH_SHIFT & 255 <= plies:
        return 1
    if known & AT_MOST and known >> DEPTH_SHIFT & 255 >= plies:
        return 0

    count = list_moves(state, ply, key)
    for index in range(count):
        move = state.moves[ply, index]
        if move & FULL == known & FULL:
            state.moves[ply, index] |= 1 << 16 + ORDER_SHIFT
        elif plies > 3:
            # The estimate only orders the moves.
            state.moves[ply, index] |= -evaluate(state, played(key, move)) << ORDER_SHIFT
        elif move & key >> OTHER_SHIFT & FULL:
            state.moves[ply, index] |= 1 << ORDER_SHIFT

    forced, decisive = 1 - attacks, known
    for index in range(count):
        move = pick_move(state, ply, index, count) if plies > 1 else state.moves[ply, index]
        answer = is_forced(state, played(key, move), plies - 1, ply + 1)
        if state.nodes >= state.node_limit:
            return 0
        if answer == attacks:
            forced, decisive = attacks, move
            break
    if plies > 1:
        remember(state, question, decisive, plies, AT_LEAST if forced else AT_MOST, 0)
    return forced
