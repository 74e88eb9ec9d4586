"""The cases, and the mutants that they must fail. The solvers here share no code with the generator."""

from collections import Counter
from itertools import combinations, permutations, product

import numpy as np
import pytest

from horsemill.judges import cowboy_checkers, horsemeet
from horsemill.judges.problems import PROBLEMS

PROGRAMS = {"horsemeet": horsemeet, "cowboy-checkers": cowboy_checkers}
SEEDS = [0, 1]

ROWS = [[(3, 0), (3, 1), (3, 2)], [(3, 4), (3, 5), (3, 6)]]
ROWS += [[(row, near), (row, 3), (row, 6 - near)] for near in range(3) for row in (near, 6 - near)]
LINES = ROWS + [[cell[::-1] for cell in line] for line in ROWS]
POINTS = sorted({cell for line in LINES for cell in line})
MILLS = {frozenset(line) for line in LINES}
SLIDES = {step for a, b, c in LINES for step in ((a, b), (b, a), (b, c), (c, b))}
LEAPS = [(a, b) for a, b in product(range(-2, 3), repeat=2) if abs(a * b) == 2]


def data(problem, seed):
    return PROBLEMS[problem].cases(seed)[0]


@pytest.mark.parametrize("problem", PROGRAMS)
def test_cases_are_right_balanced_different_and_seeded(problem):
    cases, needed = PROBLEMS[problem].cases(seed=1, count=400)
    assert list(Counter(case.answer for case in cases).values()) == [200, 200]
    assert len({case.input for case in cases}) == 400
    assert cases[:needed] == data(problem, 1) != data(problem, 0)
    for case in cases:
        assert PROGRAMS[problem].respond(case.input, "f", explain=False) == case.answer


def test_horsemeet_can_give_every_start():
    assert len({case.input for case in PROBLEMS["horsemeet"].cases(count=4032)[0]}) == 4032


class Boards:
    """A Cowboy Checkers solver that answers every case at once: bit n of an answer is for case n."""

    def __init__(self, cases):
        def where(cell, letter):
            return sum((case.input.split()[cell[0]][cell[1]] == letter) << n for n, case in enumerate(cases))

        self.white, self.empty = ({cell: where(cell, letter) for cell in POINTS} for letter in "W.")
        self.right = sum((case.answer == "double mill") << n for n, case in enumerate(cases))

    def solve(self, slides=SLIDES, mills=MILLS):
        through = {cell: [mill for mill in mills if cell in mill] for cell in POINTS}
        found = 0
        for origin, target in slides:
            for opened, closed in product(through[origin], through[target]):
                if origin not in closed:
                    cases = self.empty[target]
                    for cell in opened | closed - {target}:
                        cases &= self.white[cell]
                    found |= cases
        return found


@pytest.mark.parametrize("seed", SEEDS)
def test_a_board_with_one_edge_or_mill_too_many_or_too_few_fails(seed):
    boards = Boards(data("cowboy-checkers", seed))
    assert boards.solve() == boards.right
    mutants = [{"slides": SLIDES ^ {step}} for step in permutations(POINTS, 2)]
    mutants += [{"slides": SLIDES ^ {(a, b), (b, a)}} for a, b in combinations(POINTS, 2)]
    mutants += [{"mills": MILLS ^ {frozenset(three)}} for three in combinations(POINTS, 3)]
    assert len(mutants) == 552 + 276 + 2024
    assert [mutant for mutant in mutants if boards.solve(**mutant) == boards.right] == []


def test_fifty_cases_would_let_mutants_pass():
    boards = Boards(data("cowboy-checkers", 0)[:50])
    assert any(boards.solve(slides=SLIDES - {step}) == boards.right for step in SLIDES)


def knight_answers(leaps=LEAPS, plies=40, side=8, white_first=True):
    """The answer from every start, by following the probabilities."""
    squares = list(product(range(1, side + 1), repeat=2))
    steps = np.array([[(c - a, d - b) in leaps for c, d in squares] for a, b in squares], float)
    steps /= np.maximum(steps.sum(axis=1, keepdims=True), 1)
    lead = np.zeros_like(steps)  # of the mover over the other, by their squares
    for _ in range(plies):
        after = -lead.T
        np.fill_diagonal(after, 1)
        lead = steps @ after
    lead = lead if white_first else -lead.T
    words = np.where(abs(lead) < 1e-6, "draw", np.where(lead > 0, "white", "black"))
    return {a + b: words[m, n] for (m, a), (n, b) in permutations(enumerate(squares), 2)}


def starts(seed):
    return {tuple(map(int, case.input.split())): case.answer for case in data("horsemeet", seed)}


def test_a_knight_solver_with_one_slip_fails_unless_it_is_right_on_every_start():
    mutants = [{"leaps": set(LEAPS) ^ {leap}} for leap in product(range(-3, 4), repeat=2)]
    mutants += [{"plies": plies} for plies in range(1, 8)]
    mutants += [{"side": 7}, {"side": 9}, {"white_first": False}]
    right, wrong = knight_answers(), 0
    for mutant in mutants:
        answers = knight_answers(**mutant)
        if any(answers.get(start) != answer for start, answer in right.items()):
            wrong += 1
            for seed in SEEDS:
                assert any(answers.get(start) != answer for start, answer in starts(seed).items()), mutant
    assert wrong >= 30


@pytest.mark.parametrize("seed", SEEDS)
def test_every_square_and_distance_comes_with_each_answer_that_it_can_have(seed):
    def features(answers):
        return {
            (answer, feature)
            for (a, b, c, d), answer in answers.items()
            for feature in (("white", a, b), ("black", c, d), (abs(a - c), abs(b - d)))
        }

    assert features(starts(seed)) == features(knight_answers())
