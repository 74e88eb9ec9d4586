"""Positions like those at which a search stops, and their values from the tables."""

import numpy as np
from numba import njit

from horsemill.morris import CLASSIC, NO_FLYING, Position
from horsemill.morris.engine.evaluation import evaluate, phase_of
from horsemill.morris.engine.keys import FLYING, MOVER_HAND_SHIFT, OTHER_SHIFT, key_of
from horsemill.morris.engine.movegen import is_lost, list_moves, played, unpack
from horsemill.morris.engine.network import FLYING_PHASE, NO_FLYING_PHASE, PLACING
from horsemill.morris.engine.results import END, SURE_WIN
from horsemill.morris.jit.primitives import popcount
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.stones import FEWEST_STONES, image_of

SYMMETRIES = NINE.symmetries

IMAGES = np.array(
    [[[image_of(byte << shift, each) for byte in range(256)] for shift in (0, 8, 16)] for each in SYMMETRIES]
)


@njit
def image(key, symmetry):
    result = key >> MOVER_HAND_SHIFT << MOVER_HAND_SHIFT
    for side in (0, OTHER_SHIFT):
        for byte in range(3):
            result |= IMAGES[symmetry, byte, key >> side + 8 * byte & 255] << side
    return result


@njit
def canonical(keys):
    least = keys.copy()
    for index, key in enumerate(keys):
        for symmetry in range(1, len(IMAGES)):
            least[index] = min(least[index], image(key, symmetry))
    return least


@njit
def choose(state, key, noise):
    """The position after the move that looks best once each estimate is blurred by up to `noise`."""
    best, chosen = -np.inf, key
    for index in range(list_moves(state, 0, key)):
        after = played(key, state.moves[0, index])
        # All wins look alike, and all losses, as they do to a player who only keeps the value.
        score = END if is_lost(after) else max(-SURE_WIN, min(-evaluate(state, after), SURE_WIN))
        blurred = score + noise * np.random.random()
        if blurred > best:
            best, chosen = blurred, after
    return chosen


@njit
def any_move(state, key):
    return played(key, state.moves[0, np.random.randint(list_moves(state, 0, key))])


@njit
def side_line(state, key):
    """A few plies in which one side tries anything and the other answers well, as in a search tree."""
    tries = np.random.random() < 0.5
    for _ in range(np.random.randint(7)):
        if is_lost(key):
            break
        key = any_move(state, key) if tries and np.random.random() < 0.6 else choose(state, key, 100.0)
        tries = not tries
    return key


@njit
def play_games(state, start, phase, keys, seed):
    np.random.seed(seed)
    found = 0
    while found < len(keys):
        key, noise = start, 100.0 + 600.0 * np.random.random()
        # Most games are decided near the end of placing, so short ones are sampled most.
        plies = 90 if phase == FLYING_PHASE else 20 + int(70 * np.random.random() ** 2)
        for ply in range(18 if phase == PLACING else plies):
            key = any_move(state, key) if np.random.random() < 0.05 else choose(state, key, noise)
            if is_lost(key):
                break
            if phase != PLACING and (ply < 13 or (ply > 24 and np.random.random() < 0.5)):
                continue
            if phase == FLYING_PHASE and min(popcount(unpack(key)[0]), popcount(unpack(key)[1])) > 4:
                continue
            for _ in range(8 if phase == FLYING_PHASE else 3):
                leaf = side_line(state, key)
                if found == len(keys) or is_lost(leaf) or phase_of(leaf) != phase:
                    continue
                # Lopsided positions are common and teach little.
                if abs(evaluate(state, leaf)) < SURE_WIN or np.random.random() < 0.3:
                    keys[found] = leaf
                    found += 1


def sample(state, phase, count, seed):
    """At most `count` keys of one phase, no two symmetric."""
    keys = np.empty(count, np.int64)
    start = Position.start(NO_FLYING if phase == NO_FLYING_PHASE else CLASSIC)
    play_games(state, key_of(start), phase, keys, seed)
    keys = np.unique(canonical(keys))
    # The tables search the last two placements, at the cost of hundreds of look-ups each.
    left = sum(unpack.py_func(keys)[2:])
    return keys[
        np.random.default_rng(seed).random(len(keys)) < np.select([left == 1, left == 2], [0.5, 0.2], 1)
    ]


def rules_for(tables, key):
    """Where no-flying tables are missing, classic ones stand in as long as nobody is down to three stones."""
    mover, other, *hands = unpack.py_func(key)
    choices = [CLASSIC] if key & FLYING else [NO_FLYING]
    if not key & FLYING and min(mover.bit_count(), other.bit_count()) > FEWEST_STONES:
        choices.append(CLASSIC)
    return next((each for each in choices if tables.covers(Position(mover, other, True, *hands, each))), None)


def label(tables, keys):
    """The keys that the tables cover, with their values and plies."""
    mover, other, *_ = unpack.py_func(keys)
    subspaces = keys >> MOVER_HAND_SHIFT << 8 | np.bitwise_count(mover) << 4 | np.bitwise_count(other)
    _, examples, groups = np.unique(subspaces, return_index=True, return_inverse=True)
    chosen = [rules_for(tables, key) for key in keys[examples].tolist()]
    parts = []
    for rules in filter(chosen.__contains__, (CLASSIC, NO_FLYING)):
        part = keys[np.array([each is rules for each in chosen])[groups]]
        parts.append((part, *tables.probe_many(*unpack.py_func(part), rules)))
    if not parts:
        raise SystemExit("no table covers these positions: run `horsemill morris solve` first")
    return tuple(np.concatenate(column) for column in zip(*parts, strict=True))
