"""Two best players: nothing is left to chance, so a backward analysis settles every start exactly."""

from __future__ import annotations

import numpy as np

from horsemill.chase.answer import Answer, Outlook
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.choices import Options, Policy
from horsemill.chase.pair.walk import Walk

_WIN = 2.0**40
"""A win in k plies scores this less k, a loss the negative of that, and a draw 0."""


def solve_duel(white: Walk, black: Walk, work: Work) -> tuple[Answer, Policy, Policy]:
    pairs = white.pairs
    work = work.part(0.0, 1.0, "working back from the captures")
    options = [Options(walk.targets, walk.legal) for walk in (white, black)]
    scores = np.zeros((2, *pairs.shape))
    for table in scores:
        table[pairs.met] = -_WIN
    changed, rounds = True, 0
    while changed:
        changed, rounds = False, rounds + 1
        for side in (0, 1):
            best = options[side].highest(-pairs.flip(scores[1 - side]))
            best -= np.sign(best)
            best[pairs.met] = -_WIN
            changed |= not np.array_equal(best, scores[side])
            scores[side] = best
        work.tick_open_ended(rounds, pairs.board.files + pairs.board.ranks)
    first, second = (Policy(pairs, options[side].best(-pairs.flip(scores[1 - side]))[1]) for side in (0, 1))
    won, _, drawn = outlook = Outlook(scores[0] > 0, scores[0] < 0, scores[0] == 0)
    plies = np.where(drawn, np.inf, _WIN - np.abs(scores[0]))
    return Answer(won.astype(float), drawn.astype(float), plies, outlook, 0.0, 0.0, 0.0), first, second
