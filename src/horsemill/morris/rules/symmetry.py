"""Finding the symmetries of a board."""

from collections.abc import Iterator, Sequence
from itertools import islice

from horsemill.morris.rules.stones import Symmetry, image_of, points_of

Cells = Sequence[tuple[int, int]]

_MOST_SYMMETRIES = 64


def symmetries_of(cells: Cells, neighbours: Sequence[int], mills: Sequence[int]) -> tuple[Symmetry, ...]:
    """The turns and mirrors of the drawing, and then those again after each symmetry that no drawing shows,
    such as the swap of the inner ring with the outer."""

    def keeps_lines(symmetry: Symmetry) -> bool:
        return {image_of(mill, symmetry) for mill in mills} == set(mills) and all(
            image_of(around, symmetry) == neighbours[symmetry[point]]
            for point, around in enumerate(neighbours)
        )

    def distance(symmetry: Symmetry) -> float:
        return sum(abs(complex(*cells[point]) - complex(*cells[to])) for point, to in enumerate(symmetry))

    drawn = list(filter(keeps_lines, _turns_and_mirrors(cells)))
    others = list(islice(_renumberings(neighbours, {}), _MOST_SYMMETRIES + 1))
    if len(others) > _MOST_SYMMETRIES:  # Loose lines can be shuffled in millions of ways.
        return tuple(drawn)
    ordered = sorted(filter(keeps_lines, others), key=distance)
    return tuple(dict.fromkeys(tuple(turn[to] for to in first) for first in ordered for turn in drawn))


def _turns_and_mirrors(cells: Cells) -> Iterator[Symmetry]:
    rows, columns = zip(*cells, strict=True)
    centre = complex(min(columns) + max(columns), min(rows) + max(rows)) / 2
    numbers = {complex(column, row) - centre: point for point, (row, column) in enumerate(cells)}
    for mirrored in (False, True):
        for turn in (1, 1j, -1, -1j):
            images = [(-place.conjugate() if mirrored else place) * turn for place in numbers]
            if all(image in numbers for image in images):
                yield tuple(numbers[image] for image in images)


def _renumberings(neighbours: Sequence[int], images: dict[int, int]) -> Iterator[Symmetry]:
    """Every way to finish a partial map of the points that keeps the paths."""
    left = [point for point in range(len(neighbours)) if point not in images]
    if not left:
        yield tuple(images[point] for point in range(len(neighbours)))
        return
    mapped, used = sum(1 << point for point in images), sum(1 << image for image in images.values())
    point = max(left, key=lambda point: (neighbours[point] & mapped).bit_count())
    wanted = sum(1 << images[beside] for beside in points_of(neighbours[point] & mapped))
    for image, around in enumerate(neighbours):
        if (
            not used >> image & 1
            and around & used == wanted
            and around.bit_count() == neighbours[point].bit_count()
        ):
            yield from _renumberings(neighbours, images | {point: image})
