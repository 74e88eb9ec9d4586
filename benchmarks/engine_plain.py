"""The peer of `engine_matches.py plain`: alpha-beta that counts stones.

It is compiled, on the engine's own move generator. It deepens ply by ply, tries captures first, and chooses
at random among equal moves. It has no hash table and knows no draw rule.
"""

import random
import time

import numpy as np

from horsemill.morris.engine.moves import generator
from horsemill.morris.engine.moves.keys import bars_of, key_of
from horsemill.morris.engine.moves.rulebook import rulebook_of
from horsemill.morris.jit.primitives import kernel, popcount

END = 1000
MAX_DEPTH = 60


@kernel
def negamax(rules, key, bars, depth, alpha, beta, lists, nodes_left):
    nodes_left[0] -= 1
    if generator.is_over(rules, key):
        return 0 if generator.is_drawn_full(rules, key) else -END - depth
    if depth == 0:
        mover, other, in_hand, other_in_hand = generator.unpack(key)
        return popcount(mover) + in_hand - popcount(other) - other_in_hand
    moves = lists[depth]
    count = generator.list_moves(rules, key, bars, moves)
    for captures in (True, False):
        for move in moves[:count]:
            if generator.takes(key, move) == captures:
                after, barred = generator.played(key, move), generator.bars_after(rules, key, bars, move)
                alpha = max(
                    alpha, -negamax(rules, after, barred, depth - 1, -beta, -alpha, lists, nodes_left)
                )
                if alpha >= beta or nodes_left[0] < 0:
                    return alpha
    return alpha


class Searcher:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.lists = np.empty((MAX_DEPTH, generator.MAX_MOVES), np.int64)
        self.rate = 3e7

    def choose(self, position, seconds):
        """A move, and the nodes spent. A kernel has no clock, so it gets what fits at its latest rate."""
        moves = position.legal_moves()
        self.chance.shuffle(moves)
        afters = {move: (key_of(after), bars_of(after)) for move in moves for after in [position.play(move)]}
        rules, budget = rulebook_of(position.rules), int(self.rate * seconds)
        nodes_left = np.array([budget])
        negamax(rules, 0, 0, 0, 0, 0, self.lists, nodes_left)  # Compiling is not thinking.
        started = time.process_time()
        for depth in range(MAX_DEPTH):
            alpha = -2 * END
            for move in moves.copy():
                score = -negamax(rules, *afters[move], depth, -2 * END, -alpha, self.lists, nodes_left)
                if nodes_left[0] < 0:
                    self.rate = budget / (time.process_time() - started)
                    return moves[0], budget
                if score > alpha:
                    alpha = score
                    moves.insert(0, moves.pop(moves.index(move)))
            if abs(alpha) >= END:
                break
        return moves[0], budget - int(nodes_left[0])
