"""Cowboy Checkers cases: double mills on every step, and boards that just miss being one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle, permutations
from random import Random

from horsemill.judges.cowboy_checkers import answer
from horsemill.morris.formats import write_stones
from horsemill.morris.rules import tactics
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.rule_set import CLASSIC
from horsemill.morris.rules.stones import mask_of, points_of

CELLS = NINE.cells
FULL = NINE.full
LINES = NINE.lines
MILL_MASKS = NINE.mills
MILLS_THROUGH = NINE.mills_through
NEIGHBOURS = NINE.neighbours
POINTS = NINE.points
RING_POINTS = tuple(
    tuple(NINE.numbers[name] for name in ring.split())
    for ring in ("d5 e5 e4 e3 d3 c3 c4 c5", "d6 f6 f4 f2 d2 b2 b4 b6", "d7 g7 g4 g1 d1 a1 a4 a7")
)
RINGS = 3
STONES_EACH = CLASSIC.stones
double_mill_slides = partial(tactics.double_mill_slides, NINE)

_Step = tuple[int, int]

_STEPS = [(origin, target) for origin in POINTS for target in points_of(NEIGHBOURS[origin])]
_INNER_MIDDLES = RING_POINTS[0][::2]
_DIAGONALS = [tuple(ring[corner] for ring in RING_POINTS) for corner in range(1, len(RING_POINTS[0]), 2)]


@dataclass(frozen=True)
class _Pattern:
    """The stones that make a case what it is, and the points that must stay empty."""

    white: int
    black: int = 0
    empty: int = 0


def generate(random: Random) -> Iterator[tuple[str, str, str]]:
    """Different boards without end: a double mill and a near miss in turn."""
    hits = cycle(random.sample(_STEPS, len(_STEPS)))
    misses = cycle(_near_misses().items())
    seen: set[tuple[int, int]] = set()
    for number, (step, (miss, patterns)) in enumerate(zip(hits, misses, strict=False)):
        hit = "one-move" if number % 4 else "crowded"
        for kind, choices, moves in ((hit, _double_mills([step]), 1), (miss, patterns, 0)):
            board = None
            while board is None or board in seen or len(double_mill_slides(*board)) != moves:
                board = _fill(random.choice(choices), kind == "crowded", random)
            seen.add(board)
            yield kind, write_stones(*board), answer(*board)


def _double_mills(steps: list[_Step]) -> list[_Pattern]:
    """The five stones that would make each step a double mill, if it were a legal one."""
    return [
        _Pattern(white=opened | closed & ~(1 << target), empty=1 << target)
        for origin, target in steps
        for opened in MILLS_THROUGH[origin]
        for closed in MILLS_THROUGH[target]
        if not opened >> target & 1 and not closed >> origin & 1
    ]


def _near_misses() -> dict[str, list[_Pattern]]:
    """For each usual mistake, the patterns that it takes for a double mill."""
    real = _double_mills(_STEPS)
    pairs = list(permutations(POINTS, 2))
    diagonal_steps = [step for line in _DIAGONALS for step in permutations(line, 2) if line[1] in step]
    return {
        "target-occupied": [_Pattern(one.white, black=one.empty) for one in real],
        "stone-needed-twice": [
            _Pattern(opened | line & ~(1 << target), empty=1 << target)
            for origin, target in _STEPS
            for line, opened in permutations(MILLS_THROUGH[origin])
            if line >> target & 1
        ],
        "long-slide": [
            _Pattern(one.white, empty=one.empty | 1 << middle)
            for first, middle, last in LINES
            for one in _double_mills([(first, last), (last, first)])
        ],
        "across-centre": _double_mills([pair for pair in permutations(_INNER_MIDDLES, 2) if _faces(*pair)]),
        "centre-as-point": [
            _Pattern(opened | mask_of([p for p in _INNER_MIDDLES if p != origin and not _faces(p, origin)]))
            for origin in _INNER_MIDDLES
            for opened in MILLS_THROUGH[origin]
        ],
        "diagonal": _double_mills(diagonal_steps),
        "not-adjacent": _double_mills([pair for pair in pairs if pair not in _STEPS]),
        "black-has-one": [_Pattern(0, black=one.white, empty=one.empty) for one in real],
        "one-stone-short": [
            _Pattern(one.white ^ 1 << gone, empty=one.empty | 1 << gone)
            for one in real
            for gone in points_of(one.white)
        ],
        "mixed-mill": [
            _Pattern(one.white ^ 1 << point, black=1 << point, empty=one.empty)
            for one in real
            for point in points_of(one.white)
        ],
        "three-stones": [_Pattern(mill) for mill in MILL_MASKS],
    }


def _faces(one: int, other: int) -> bool:
    """Whether the centre lies halfway between two points."""
    return all(a + b == 2 * RINGS for a, b in zip(CELLS[one], CELLS[other], strict=True))


def _fill(pattern: _Pattern, crowded: bool, random: Random) -> tuple[int, int]:
    """White's and Black's stones: the pattern, and others scattered around it."""
    free = points_of(FULL & ~(pattern.white | pattern.black | pattern.empty))
    random.shuffle(free)

    def scatter(stones: int) -> int:
        room = STONES_EACH - stones.bit_count()
        return stones | mask_of([free.pop() for _ in range(room if crowded else random.randint(0, room))])

    # A mill by itself is the case of exactly three stones, which must not fly.
    return pattern.white if pattern.white in MILL_MASKS else scatter(pattern.white), scatter(pattern.black)
