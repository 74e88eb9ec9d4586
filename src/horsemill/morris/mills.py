"""Mills among sets of stones. The contest program imports this module, so it imports only the board."""

from horsemill.morris.board import FULL, LINES, MILL_MASKS, MILLS_THROUGH, NEIGHBOURS, points_of

_LEVEL_STARTS = sum(1 << first for first, _, last in LINES if last == first + 2)
_UPRIGHT = tuple(mill for mill, (first, _, last) in zip(MILL_MASKS, LINES, strict=True) if last != first + 2)


def in_mills(stones: int) -> int:
    """Those of the stones that stand in a mill."""
    # Points are numbered along the rows, so all eight level mills show at once as three bits in a row.
    found = (stones & stones >> 1 & stones >> 2 & _LEVEL_STARTS) * 0b111
    for mill in _UPRIGHT:
        if stones & mill == mill:
            found |= mill
    return found


def takeable(stones: int) -> int:
    """Those of the stones that may be taken: one in a mill only when every stone is in one."""
    return stones ^ in_mills(stones) or stones


def mills_through(stones: int, point: int) -> list[tuple[int, ...]]:
    """The lines through the point that the stones fill."""
    return [LINES[MILL_MASKS.index(mill)] for mill in MILLS_THROUGH[point] if stones & mill == mill]


def double_mill_slides(own: int, other: int) -> list[tuple[int, int, tuple[int, ...], tuple[int, ...]]]:
    """Each slide that leaves a mill and closes another: origin, target, the line opened, the line closed."""
    empty = FULL & ~(own | other)
    return [
        (origin, target, opened, closed)
        for origin in points_of(in_mills(own))
        for target in points_of(NEIGHBOURS[origin] & empty)
        for closed in mills_through(own ^ (1 << origin | 1 << target), target)
        for opened in mills_through(own, origin)
    ]
