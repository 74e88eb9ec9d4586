"""The odds when each side moves at random, or by a policy that is already chosen."""

from __future__ import annotations

import numpy as np

from horsemill.chase.answer import Answer, Outlook, prove_answer
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.chain import Mover, can_reach, playing, wins
from horsemill.chase.pair.equations import KnownLength, PairSystem
from horsemill.chase.pair.walk import Walk


class Prospects:
    """What can happen from each state. The graph decides this, so it is free of rounding."""

    def __init__(self, movers: tuple[Mover, Mover], work: Work) -> None:
        pairs = movers[0].pairs
        work = work.part(0.0, 1.0, "finding the games that never end")
        self.can_win = [
            can_reach(movers, wins(pairs, side), work.part(side / 3, (side + 1) / 3)) for side in (0, 1)
        ]
        self.endless = ~(self.can_win[0] | self.can_win[1])
        self.may_not_end = can_reach(movers, self.endless, work.part(2 / 3, 1.0))
        self.live = playing(pairs) & ~self.endless
        self.outlook = Outlook(self.can_win[0][0], self.can_win[1][0], self.may_not_end[0])


def solve_chain(movers: tuple[Mover, Mover], work: Work, known: KnownLength | None = None) -> Answer:
    """For any two movers, White first."""
    prospects = Prospects(movers, work.part(0.0, 0.05))
    system = PairSystem(movers, prospects.live)
    equations = system.equations(work.part(0.05, 0.5, "solving for the length"), known=known)
    white_won = wins(system.pairs, 0)
    return prove_answer(equations, white_won, prospects.endless, prospects.outlook, work.part(0.5, 1.0))


def solve_leapers(white: Walk, black: Walk, work: Work) -> Answer:
    """For two reversible leapers. Their classes are closed, so a game surely ends or surely does not."""
    from horsemill.chase.pair.spectral.classes import Classes
    from horsemill.chase.pair.spectral.method import Spectral

    pairs, classes = white.pairs, Classes(white, black)
    holds_meeting = np.arange(classes.count + 1) < classes.count
    live = np.stack([classes.table(holds_meeting, side) for side in (0, 1)]) & playing(pairs)
    endless = ~classes.table(holds_meeting)
    spectral = Spectral(white, black, classes, work.part(0.0, 0.4, "diagonalising the two walks"))
    system = PairSystem((white, black), live)
    equations = system.equations(work.part(0.4, 0.7, "solving for the length"), direct=spectral)
    outlook = Outlook(classes.table(classes.can_win(0)), classes.table(classes.can_win(1)), endless)
    return prove_answer(equations, wins(pairs, 0), None, outlook, work.part(0.7, 1.0))
