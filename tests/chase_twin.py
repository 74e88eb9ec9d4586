"""A slow, plain twin of the chase solver: every state, no symmetry, exact fractions."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations

from flint import fmpq, fmpq_mat

from horsemill.chase import Game
from horsemill.chase.model.board import file_name
from horsemill.chase.model.game import SIDES, opponent
from horsemill.chase.model.piece import PIECE_NAMES

LEAPERS = ["king", "knight", "wazir", "ferz", "camel", "target", "WD", "FA", "vWsD", "DN", "sW"]
ONE_WAY = ["fsW", "fsR", "fWfF", "WfF", "fNbW", "vRfF", "fRfB", "sWfF", "rWfW", "fK", "flNbW", "fRbW", "fW"]
RIDERS = ["R2", "DD", "RD", "RDD", "N2", "Q2", "BAA", "lRfrB"]
PIECES = [*PIECE_NAMES, *LEAPERS, *ONE_WAY, *ONE_WAY, *RIDERS]


def generated_game(seed, most_squares=12, least_squares=4, pieces=PIECES, policies=("random", "random")):
    rng = random.Random(seed)
    shapes = [(f, r) for f in range(1, 20) for r in range(1, 20) if least_squares <= f * r <= most_squares]
    files, ranks = rng.choices(shapes, [min(shape) ** 3 for shape in shapes])[0]
    names = [f"{file_name(file)}{rank + 1}" for file in range(files) for rank in range(ranks)]
    return Game(
        rng.choice(pieces),
        rng.choice(pieces),
        f"{files}x{ranks}",
        torus=rng.random() < 0.25,
        holes=rng.sample(names, rng.choice([0, 0, 0, 1, 2])),
        white_policy=policies[0],
        black_policy=policies[1],
    )


def states(game):
    """Each is (side to move, White's square, Black's square)."""
    return [(side, *pair) for side in SIDES for pair in permutations(range(game.board.size), 2)]


def after(state, square):
    """The next state, or the name of the winner."""
    side, white, black = state
    white, black = (square, black) if side == "white" else (white, square)
    return side if white == black else (opponent(side), white, black)


def legal_successors(game, state):
    side, white, black = state
    own, other = (white, black) if side == "white" else (black, white)
    return [after(state, square) for square in game.moves(side, own, other) or [own]]


def successors_under(solution):
    """The equally likely successors of each state, a best player's being the one that it chooses."""
    game = solution.game
    policies = {side: solution.policy(side) for side in SIDES if game.policy(side) == "best"}
    return {
        state: [after(state, int(policies[state[0]][state[1:]]))]
        if state[0] in policies
        else legal_successors(game, state)
        for state in states(game)
    }


def reaching(successors, goal):
    found = set(goal)
    while more := {state for state, nexts in successors.items() if found.intersection(nexts)} - found:
        found |= more
    return found


def values(successors):
    """For each state and each winner: White's chance, Black's chance and the expected plies.

    A state's successors are a list of equally likely ones, or have weights.
    """
    ending = reaching(successors, SIDES)
    unbounded = reaching(successors, set(successors) - ending)
    number = {state: row for row, state in enumerate(state for state in successors if state in ending)}
    matrix, right = fmpq_mat(len(number), len(number)), fmpq_mat(len(number), 3)
    for state, row in number.items():
        matrix[row, row] = right[row, 2] = 1
        weights = Counter(successors[state])
        for following, weight in weights.items():
            chance = fmpq(*Fraction(weight, weights.total()).as_integer_ratio())
            if following in SIDES:
                right[row, SIDES.index(following)] += chance
            elif following in number:
                matrix[row, number[following]] -= chance
    solved = matrix.solve(right).tolist() if number else []
    found = {"white": (1, 0, 0), "black": (0, 1, 0)} | dict.fromkeys(successors, (0, 0, math.inf))
    for state, row in number.items():
        white, black, plies = (Fraction(int(value.p), int(value.q)) for value in solved[row])
        found[state] = white, black, math.inf if state in unbounded else plies
    return found


def merit(side, value):
    """Orders a player's outcomes by the rules of best play."""
    win, loss = value[:2] if side == "white" else value[1::-1]
    return win, -loss, value[2] if loss == 1 else -value[2]


def assert_within_bounds(odds, truth):
    white, black, plies = truth
    for found, true in [(odds.white, white), (odds.black, black), (odds.never, 1 - white - black)]:
        assert abs(Fraction(found) - true) <= odds.error_bound <= 1e-9
    assert (
        odds.expected_plies == plies or abs(Fraction(odds.expected_plies) - plies) <= odds.plies_error_bound
    )
