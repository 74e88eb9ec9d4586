import random

import pytest

from horsemill.morris import Position
from horsemill.morris.engine import Engine
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.stones import mask_of

POINTS = NINE.points


@pytest.fixture(scope="session")
def engine():
    """One for all tests, so that each meets a hash table full of other searches, under other rules too."""
    return Engine()


@pytest.fixture(scope="session")
def random_positions():
    """Unfinished positions with stones anywhere, odd hands included."""

    def generate(rules, count, *, most=9, hands=(0, 0, 1, 2, 6)):
        chance, positions = random.Random(f"{rules} {most}"), []
        while len(positions) < count:
            totals = chance.randint(3, most), chance.randint(3, most)
            in_hand = [min(chance.choice(hands), total) for total in totals]
            white, black = (total - held for total, held in zip(totals, in_hand, strict=True))
            points = chance.sample(POINTS, white + black)
            stones = mask_of(points[:white]), mask_of(points[white:])
            position = Position(*stones, chance.random() < 0.5, *in_hand, rules)
            if not position.is_over():
                positions.append(position)
        return positions

    return generate
