"""Positions like those at which a search stops. A network sees no bars, so these games have none."""

import numpy as np
from numba import njit

from horsemill.morris import Position
from horsemill.morris.engine.evaluation.estimate import evaluate, phase_of
from horsemill.morris.engine.evaluation.network import FLYING, PLACING
from horsemill.morris.engine.moves.generator import fewest_stones, is_over, list_moves, looked_up, played
from horsemill.morris.engine.moves.keys import MOVER_HAND_SHIFT, OTHER_SHIFT, key_of
from horsemill.morris.engine.moves.rulebook import tabulated
from horsemill.morris.engine.results import END, SURE_WIN


def images_of(board):
    """For each symmetry, the table that maps a set of stones."""
    return np.array([tabulated([1 << point for point in symmetry]) for symmetry in board.symmetries])


@njit
def image(key, table):
    hands = key >> MOVER_HAND_SHIFT << MOVER_HAND_SHIFT
    return hands | looked_up(table, key >> OTHER_SHIFT) << OTHER_SHIFT | looked_up(table, key)


@njit
def canonical(keys, images):
    least = keys.copy()
    for index, key in enumerate(keys):
        for table in images:
            least[index] = min(least[index], image(key, table))
    return least


@njit
def choose(state, key, noise):
    """The position after the move that looks best once each estimate is blurred by up to `noise`."""
    best, chosen = -np.inf, key
    for index in range(list_moves(state.rules, key, 0, state.moves[0])):
        after = played(key, state.moves[0, index])
        # All wins look alike, and all losses, as they do to a player who only keeps the value.
        score = END if is_over(state.rules, after) else max(-SURE_WIN, min(-evaluate(state, after), SURE_WIN))
        blurred = score + noise * np.random.random()
        if blurred > best:
            best, chosen = blurred, after
    return chosen


@njit
def any_move(state, key):
    return played(key, state.moves[0, np.random.randint(list_moves(state.rules, key, 0, state.moves[0]))])


@njit
def side_line(state, key):
    """A few plies in which one side tries anything and the other answers well, as in a search tree."""
    tries = np.random.random() < 0.5
    for _ in range(np.random.randint(7)):
        if is_over(state.rules, key):
            break
        key = any_move(state, key) if tries and np.random.random() < 0.6 else choose(state, key, 100.0)
        tries = not tries
    return key


@njit
def play_games(state, start, placing_plies, phase, keys, seed):
    """Fill `keys` and return their number, which falls short only if the phase hardly ever comes."""
    np.random.seed(seed)
    found = 0
    for _ in range(len(keys)):
        key, noise = start, 100.0 + 600.0 * np.random.random()
        # Most games are decided near the end of placing, so short ones are sampled most.
        plies = placing_plies + (72 if phase == FLYING else 2 + int(70 * np.random.random() ** 2))
        for ply in range(plies):
            key = any_move(state, key) if np.random.random() < 0.05 else choose(state, key, noise)
            if is_over(state.rules, key) or (phase == PLACING and phase_of(state.rules, key) != PLACING):
                break
            if phase != PLACING and ply < placing_plies - 5:
                continue
            if ply > placing_plies + 6 and np.random.random() < 0.5:
                continue
            if phase == FLYING and fewest_stones(key) > 4:
                continue
            for _ in range(8 if phase == FLYING else 3):
                leaf = side_line(state, key)
                if is_over(state.rules, leaf) or phase_of(state.rules, leaf) != phase:
                    continue
                # Lopsided positions are common and teach little.
                if abs(evaluate(state, leaf)) < SURE_WIN or np.random.random() < 0.3:
                    keys[found] = leaf
                    found += 1
                    if found == len(keys):
                        return found
    return found


def sample(state, rules, phase, count, seed):
    """At most `count` keys of one phase, no two symmetric."""
    keys = np.empty(count, np.int64)
    found = play_games(state, key_of(Position.start(rules)), 2 * rules.stones, phase, keys, seed)
    return np.unique(canonical(keys[:found], images_of(rules.board)))
