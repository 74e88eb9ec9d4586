"""The median length of many starts at once, for the search by a wanted one."""

import numpy as np

from horsemill.chase.chain import Chain
from horsemill.chase.model.game import Start
from horsemill.chase.numerics.arrays import Floats, Indices
from horsemill.chase.reports.aim import Aim
from horsemill.chase.reports.endings import Endings, ended_by_ply
from horsemill.chase.reports.length import TIE
from horsemill.chase.solution import Solution
from horsemill.machine import Progress


def median_of_game(solution: Solution, white: Start, black: Start, longest: int) -> int | None:
    odds, endings = solution.odds(white, black), Endings(solution.chain(white, black))
    half = TIE * float(odds.white + odds.black) / 2
    endings.follow(longest, until=half)
    return endings.first_ply_with(half)


def medians_of_starts(
    chain: Chain,
    states: Indices,
    ends: Floats,
    misses: Floats,
    aim: Aim,
    count: int,
    progress: Progress | None,
) -> Indices:
    """The median from each state, or 0 where it is too long for the start to be among the `count` nearest.

    `ends` is each one's chance to end, and `misses` how far its odds are from the aim.
    """
    medians, waiting = np.zeros(len(states), dtype=np.intp), np.arange(len(states))
    nearest = np.zeros(0)
    for ply, ended in zip(range(1, aim.longest_median + 1), ended_by_ply(chain), strict=False):
        is_found = ended[states[waiting]] >= TIE * ends[waiting] / 2
        found, waiting = waiting[is_found], waiting[~is_found]
        medians[found] = ply
        nearest = np.sort(np.concatenate([nearest, misses[found] + aim.length_miss(ply)]))[:count]
        if len(nearest) == count:
            waiting = waiting[misses[waiting] + aim.length_miss(max(ply, aim.median or 0)) <= nearest[-1]]
        if not waiting.size:
            break
        if progress:
            progress("Finding medians", min(1.0, ply / (2 * (aim.median or 1))))
    return medians
