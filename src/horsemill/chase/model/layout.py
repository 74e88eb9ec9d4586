"""Where to draw the places of a map: as far apart on the page as they are in steps, as nearly as may be."""

import cmath
from collections.abc import Sequence
from itertools import combinations
from random import Random

from horsemill.chase.model.board import Point

_PASSES = 40
_MOST_PAIRS = 20_000


def distances(neighbours: Sequence[Sequence[int]], start: int, most: int | None = None) -> dict[int, int]:
    """The fewest steps to each place that `most` steps can reach, the nearest places first."""
    found, queue = {start: 0}, [start]
    for place in queue:
        if found[place] == most:
            break
        for neighbour in neighbours[place]:
            if neighbour not in found:
                found[neighbour] = found[place] + 1
                queue.append(neighbour)
    return found


def lay_out(neighbours: Sequence[Sequence[int]]) -> list[Point]:
    """Pull pairs of places towards their distance, in random order and ever more gently."""
    draw = Random(0).random
    wanted = _wanted_distances(neighbours)
    points = [complex(draw(), draw()) for _ in neighbours]
    strongest = max(steps for *_, steps in wanted) ** 2
    for done in range(_PASSES):
        strength = strongest * (0.02 / strongest) ** (done / (_PASSES - 1))
        wanted.sort(key=lambda _: draw())
        for first, second, steps in wanted:
            gap = points[first] - points[second] or 1e-9
            pull = min(1.0, strength / steps**2) * (1 - steps / abs(gap)) * gap / 2
            points[first] -= pull
            points[second] += pull
    # Turn the longest extent to run from left to right.
    centre = sum(points) / len(points)
    turn = cmath.rect(1, -cmath.phase(sum((point - centre) ** 2 for point in points)) / 2)
    points = [point * turn for point in points]
    left, bottom = min(point.real for point in points), min(point.imag for point in points)
    return [(round(point.real - left, 3), round(point.imag - bottom, 3)) for point in points]


def _wanted_distances(neighbours: Sequence[Sequence[int]]) -> list[tuple[int, int, int]]:
    """Between all pairs on a small map; on a large one, between near places and to a few landmarks."""
    count = len(neighbours)
    wanted: dict[tuple[int, int], int] = {}
    for near in neighbours:
        wanted.update(dict.fromkeys(combinations(sorted(near)[:6], 2), 2))
    wanted.update(
        {(place, other): 1 for place, near in enumerate(neighbours) for other in near if place < other}
    )
    for landmark in range(0, count, 1 + min(count**2 // (2 * _MOST_PAIRS), count // 4)):
        found = distances(neighbours, landmark)
        unconnected = max(found.values()) + 2
        for place in range(count):
            wanted[min(place, landmark), max(place, landmark)] = found.get(place, unconnected)
    return [(*pair, steps) for pair, steps in wanted.items() if steps]
