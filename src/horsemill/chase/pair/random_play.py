"""The odds when each side moves at random, or by a policy that is already chosen."""

from __future__ import annotations

import numpy as np

from horsemill.chase.numerics.arrays import ROUNDOFF, Floats, Mask
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.answer import Answer
from horsemill.chase.pair.chain import Chain, Mover, can_reach, playing, wins
from horsemill.chase.pair.equations import Equations, KnownLength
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


def solve_chain(movers: tuple[Mover, Mover], work: Work, known: KnownLength | None = None) -> Answer:
    """For any two movers, White first."""
    prospects = Prospects(movers, work.part(0.0, 0.05))
    chain = Chain(movers, prospects.live)
    equations = Equations(chain, work.part(0.05, 0.5, "solving for the length"), known=known)
    never, never_error = None, 0.0
    if prospects.endless.any():
        never = prospects.endless[0].astype(float)
    if (prospects.may_not_end & prospects.live).any():
        proven = equations.chance(prospects.endless, work.part(0.5, 0.7, "solving for the chance of no end"))
        never = np.where(prospects.live[0], proven.values[0].clip(0, 1), prospects.endless[0])
        never *= prospects.may_not_end[0]
        never_error = proven.error
    can_win = [states[0] for states in prospects.can_win]
    return _answer(equations, never, never_error, can_win, prospects.may_not_end[0], work.part(0.5, 1.0))


def solve_leapers(white: Walk, black: Walk, work: Work) -> Answer:
    """For two reversible leapers. Their classes are closed, so a game surely ends or surely does not."""
    from horsemill.chase.pair.spectral.classes import Classes
    from horsemill.chase.pair.spectral.method import Spectral

    pairs, classes = white.pairs, Classes(white, black)
    holds_meeting = np.arange(classes.count + 1) < classes.count
    live = np.stack([classes.table(holds_meeting, side) for side in (0, 1)]) & playing(pairs)
    endless = ~classes.table(holds_meeting)
    spectral = Spectral(white, black, classes, work.part(0.0, 0.4, "diagonalising the two walks"))
    chain = Chain((white, black), live)
    equations = Equations(chain, work.part(0.4, 0.7, "solving for the length"), direct=spectral)
    can_win = [classes.table(classes.can_win(side)) for side in (0, 1)]
    never = endless.astype(float) if endless.any() else None
    return _answer(equations, never, 0.0, can_win, endless, work.part(0.7, 1.0))


def _answer(
    equations: Equations,
    never: Floats | None,
    never_error: float,
    can_win: list[Mask],
    unbounded: Mask,
    work: Work,
) -> Answer:
    """Find White's chance. Where one side cannot win, it is all that the chance of no end leaves, or 0."""
    ending = 1.0 if never is None else 1.0 - never
    white, bound = can_win[0] * ending, 2 * never_error + 4 * ROUNDOFF
    contested = can_win[0] & can_win[1]
    if contested.any():
        chance = equations.chance(
            wins(equations.chain.pairs, 0), work.part(0.0, 1.0, "solving for the chances")
        )
        np.copyto(white, chance.values[0].clip(0.0, ending), where=contested)
        bound += chance.error
    plies = equations.plies
    lengths = plies.values[0].clip(1.0, None)
    lengths[unbounded] = np.inf
    return Answer(white, never, lengths, bound, plies.absolute, plies.relative)
