"""Cowboy Checkers cases: a double mill on every slide, and boards that just miss being one."""

from collections.abc import Iterator
from itertools import combinations, count, cycle, islice, pairwise, permutations
from random import Random

from horsemill.judges.cowboy_checkers import NO, YES, answer, explanation
from horsemill.judges.problems.board_mutants import (
    FALSE_MILLS,
    FALSE_SLIDES,
    SLIDES,
    Mutant,
    Pattern,
    baits,
    double_mills,
    fooled,
)
from horsemill.judges.problems.problem import Case, Problem
from horsemill.morris.formats import board_text, read_stones, write_stones
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC
from horsemill.morris.rules.stones import mask_of, points_of
from horsemill.morris.rules.tactics import double_mill_slides

_Stones = tuple[int, int]

_OPENING_MISSES = 25
_TRIES_A_CASE = 40
_MOST_REMOVED = 3  # A whole mill, at once.
_INNER_MIDDLES = [NINE.numbers[name] for name in ("d5", "e4", "d3", "c4")]
_DIAGONALS = ("e5 f6 g7", "e3 f2 g1", "c3 b2 a1", "c5 b6 a7")


class _Maker:
    """Makes cases of which no two are the same."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._seen: set[_Stones] = set()
        self._mutants: dict[Mutant, None] = dict.fromkeys([*FALSE_SLIDES, *FALSE_MILLS])

    def hits(self) -> Iterator[Case]:
        """Each slide as the only double mill, and then other sorts of double mill as well."""
        slides = cycle(self._random.sample(SLIDES, len(SLIDES)))
        real = double_mills(SLIDES)
        for number, slide in enumerate(slides):
            pattern = double_mills([slide])
            if number >= len(SLIDES) and number % 4 == 1:
                yield self._around("several-moves", real, range(2, len(SLIDES)))
            elif number >= len(SLIDES) and number % 4 == 2 and (pattern[0].white, 0) not in self._seen:
                yield self._case("five-stones", pattern[0].white, 0)
            else:
                yield self._around("one-move" if number % 4 else "crowded", pattern, range(1, 2))

    def near_misses(self) -> Iterator[Case]:
        return (self._around(kind, patterns, range(1)) for kind, patterns in cycle(_near_misses().items()))

    def needed_misses(self, near_misses: Iterator[Case]) -> Iterator[Case]:
        """The usual mistakes, and then whatever it takes to fool the mutants that are left."""
        yield from islice(near_misses, _OPENING_MISSES)
        if (0, 0) not in self._seen:
            yield self._case("empty-board", 0, 0)
        while self._mutants:
            mutant = next(iter(self._mutants))
            patterns = baits(mutant)
            tries = [self._board(patterns, range(1), white_is_full=True) for _ in range(_TRIES_A_CASE)]
            best = max(tries, key=lambda board: len(self._mutants.keys() & fooled(*board)))
            yield self._case("false-mill" if isinstance(mutant, int) else "false-edge", *best)

    def scattered(self) -> Case:
        return self._around("scattered", [Pattern(0)], range(1))

    def _around(self, kind: str, patterns: list[Pattern], slides: range) -> Case:
        is_full = kind in ("crowded", "several-moves")
        return self._case(kind, *self._board(patterns, slides, is_full, kind == "crowded"))

    def _board(
        self, patterns: list[Pattern], slides: range, white_is_full: bool, black_is_full: bool = False
    ) -> _Stones:
        """A new board with one of the patterns, other stones around it, and so many double mills."""
        while True:
            pattern = self._random.choice(patterns)
            free = points_of(NINE.full & ~(pattern.white | pattern.black | pattern.empty))
            self._random.shuffle(free)
            # A mill by itself is the case of exactly three stones, which must not fly.
            is_bare = pattern.white in NINE.mills
            white = pattern.white if is_bare else self._scatter(pattern.white, free, white_is_full)
            black = self._scatter(pattern.black, free, black_is_full)
            if (white, black) not in self._seen and len(double_mill_slides(NINE, white, black)) in slides:
                return white, black

    def _scatter(self, stones: int, free: list[int], is_full: bool) -> int:
        room = CLASSIC.stones - stones.bit_count()
        return stones | mask_of(
            [free.pop() for _ in range(room if is_full else self._random.randint(0, room))]
        )

    def _case(self, kind: str, white: int, black: int) -> Case:
        self._seen.add((white, black))
        case = Case(kind, write_stones(white, black), answer(white, black))
        if case.answer == NO and self._mutants:
            for mutant in fooled(white, black):
                self._mutants.pop(mutant, None)
        return case


def _generate(random: Random) -> tuple[list[Case], Iterator[Case]]:
    maker = _Maker(random)
    hits, near_misses = maker.hits(), maker.near_misses()
    needed = maker.needed_misses(near_misses)
    data = [next(hits)]
    for miss in needed:
        data += [miss, next(hits)]
    # However soon the mutants are gone, every slide and every other sort of hit must have come.
    while len(data) % 2 or len(data) < 2 * (len(SLIDES) + 4):
        data.append(next(near_misses if len(data) % 2 else hits))
    return data, (
        next(hits) if number % 2 == 0 else maker.scattered() if number % 8 == 1 else next(near_misses)
        for number in count()
    )


def _near_misses() -> dict[str, list[Pattern]]:
    """For each usual mistake, the patterns that it takes for a double mill."""
    real = double_mills(SLIDES)
    diagonals = [
        edge for line in _DIAGONALS for edge in pairwise(NINE.numbers[name] for name in line.split())
    ]
    return {
        "target-occupied": [Pattern(one.white, black=one.empty) for one in real],
        "stone-needed-twice": [
            Pattern(opened | line & ~(1 << target), empty=1 << target)
            for origin, target in SLIDES
            for line, opened in permutations(NINE.mills_through[origin])
            if line >> target & 1
        ],
        "long-slide": [
            Pattern(one.white, empty=one.empty | 1 << middle)
            for first, middle, last in NINE.lines
            for one in double_mills([(first, last), (last, first)])
        ],
        "across-centre": double_mills(
            [(one, other) for one, other in permutations(_INNER_MIDDLES, 2) if _faces(one, other)]
        ),
        "centre-as-point": [
            Pattern(opened | mask_of([p for p in _INNER_MIDDLES if p != origin and not _faces(p, origin)]))
            for origin in _INNER_MIDDLES
            for opened in NINE.mills_through[origin]
        ],
        "diagonal": double_mills([step for one, other in diagonals for step in ((one, other), (other, one))]),
        "not-adjacent": double_mills(FALSE_SLIDES),
        "black-has-one": [Pattern(0, black=one.white, empty=one.empty) for one in real],
        "one-stone-short": [
            Pattern(one.white ^ 1 << gone, empty=one.empty | 1 << gone)
            for one in real
            for gone in points_of(one.white)
        ],
        "mixed-mill": [
            Pattern(one.white ^ 1 << point, black=1 << point, empty=one.empty)
            for one in real
            for point in points_of(one.white)
        ],
        "three-stones": [Pattern(mill) for mill in NINE.mills],
    }


def _faces(one: int, other: int) -> bool:
    """Whether the centre lies halfway between two points."""
    return all(a + b == NINE.height - 1 for a, b in zip(NINE.cells[one], NINE.cells[other], strict=True))


def _smaller(text: str) -> Iterator[Case]:
    """The board without every stone, without one side, and then without any one, two or three stones."""
    white, black = read_stones(text)
    stones = points_of(white | black)
    few = (mask_of(gone) for size in range(1, _MOST_REMOVED + 1) for gone in combinations(stones, size))
    for gone in filter(None, (white | black, black, white, *few)):
        board = white & ~gone, black & ~gone
        yield Case("shrunk", write_stones(*board), answer(*board))


COWBOY_CHECKERS = Problem(
    "cowboy-checkers",
    answers=(YES, NO),
    time_limit=1,
    most_cases=9_999,
    generate=_generate,
    smaller=_smaller,
    draw=lambda text: board_text(Position(*read_stones(text))),
    explain=lambda text: explanation(*read_stones(text)),
)
