"""The geometry of the board, derived from its description as concentric rings.

Points are numbered in reading order (a7 is 0, g1 is 23), and a set of stones is an int with those bits.
The contest program imports this module, so it imports nothing and builds only small tables.
"""

RINGS = 3
STONES_EACH = 9
FEWEST_STONES = 3  # A side flies with this many, and has lost with fewer.
SIZE = 2 * RINGS + 1
FILES = "abcdefg"

# A ring's points, clockwise from the top middle, as steps right and up from the centre.
_AROUND = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
_RADII = range(1, RINGS + 1)


def _cell(radius: int, place: int) -> tuple[int, int]:
    right, up = _AROUND[place % len(_AROUND)]
    return RINGS - radius * up, RINGS + radius * right


#: Each point's row and column in the square grid, from the top left.
CELLS = tuple(sorted(_cell(radius, place) for radius in _RADII for place in range(len(_AROUND))))
POINTS = range(len(CELLS))
FULL = (1 << len(CELLS)) - 1
POINT_NAMES = tuple(f"{FILES[column]}{SIZE - row}" for row, column in CELLS)
POINT_NUMBERS = {name: point for point, name in enumerate(POINT_NAMES)}

#: The points of each ring, inner ring first, clockwise from the top middle.
RING_POINTS = tuple(
    tuple(CELLS.index(_cell(radius, place)) for place in range(len(_AROUND))) for radius in _RADII
)


def mask_of(points: "tuple[int, ...] | list[int]") -> int:
    mask = 0
    for point in points:
        mask |= 1 << point
    return mask


def points_of(stones: int) -> list[int]:
    points = []
    while stones:
        lowest = stones & -stones
        points.append(lowest.bit_length() - 1)
        stones ^= lowest
    return points


def names_of(stones: int) -> list[str]:
    return [POINT_NAMES[point] for point in points_of(stones)]


def _lines() -> tuple[tuple[int, ...], ...]:
    middles = range(0, len(_AROUND), 2)
    sides = [[ring[middle - 1], ring[middle], ring[middle + 1]] for ring in RING_POINTS for middle in middles]
    spokes = [[ring[middle] for ring in RING_POINTS] for middle in middles]
    return tuple(sorted(tuple(sorted(line)) for line in sides + spokes))


LINES = _lines()
MILL_MASKS = tuple(mask_of(line) for line in LINES)
#: The masks of the two lines through each point.
MILLS_THROUGH = tuple(tuple([mill for mill in MILL_MASKS if mill >> point & 1]) for point in POINTS)
EDGES = tuple(edge for first, middle, last in LINES for edge in ((first, middle), (middle, last)))


def _neighbours() -> tuple[int, ...]:
    masks = [0] * len(CELLS)
    for one, another in EDGES:
        masks[one] |= 1 << another
        masks[another] |= 1 << one
    return tuple(masks)


NEIGHBOURS = _neighbours()


def _symmetry(rings: tuple[tuple[int, ...], ...], direction: int, turn: int) -> tuple[int, ...]:
    images = [0] * len(CELLS)
    for ring, image in zip(RING_POINTS, rings, strict=True):
        for place, point in enumerate(ring):
            images[point] = image[(direction * place + turn) % len(ring)]
    return tuple(images)


#: Where each point goes under the rotations, mirrors and the swap of inner and outer ring. Identity first.
SYMMETRIES = tuple(
    _symmetry(rings, direction, turn)
    for rings in (RING_POINTS, RING_POINTS[::-1])
    for direction in (1, -1)
    for turn in range(0, len(_AROUND), 2)
)


def image_of(stones: int, symmetry: tuple[int, ...]) -> int:
    return mask_of([symmetry[point] for point in points_of(stones)])


def letter_on(point: int, white: int, black: int, letters: str = ".WB") -> str:
    """The letter for what stands on a point: the first for nothing, then White's, then Black's."""
    return letters[(white >> point & 1) + 2 * (black >> point & 1)]


def sketch(white: int, black: int, wide: int = 1, tall: int = 1) -> list[str]:
    """The board in characters, a line a row. `wide` and `tall` are the steps from one cell to the next."""
    rows = [[" "] * (wide * (SIZE - 1) + 1) for _ in range(tall * (SIZE - 1) + 1)]
    places = [(tall * row, wide * column) for row, column in CELLS]
    for one, another in EDGES:
        (top, left), (bottom, right) = places[one], places[another]
        for column in range(left + 1, right):
            rows[top][column] = "-"
        for row in range(top + 1, bottom):
            rows[row][left] = "|"
    for point, (row, column) in enumerate(places):
        rows[row][column] = letter_on(point, white, black)
    return ["".join(row) for row in rows]
