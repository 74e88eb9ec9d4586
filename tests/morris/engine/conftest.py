import random

import pytest

from horsemill.morris import Position
from horsemill.morris.engine import Engine
from horsemill.morris.rules.stones import mask_of


@pytest.fixture(scope="session")
def engine():
    """One for all tests, so that each meets a hash table full of other searches, under other rules too."""
    return Engine()


@pytest.fixture(scope="session")
def random_positions():
    """Unfinished positions with stones anywhere, odd hands included."""

    def generate(rules, count, *, most=None, hands=(0, 0, 1, 2, 6)):
        chance, positions = random.Random(f"{rules} {most}"), []
        most = min(most or rules.stones, rules.stones)
        while len(positions) < count:
            totals = chance.randint(3, most), chance.randint(3, most)
            in_hand = [min(chance.choice(hands), total) for total in totals]
            white, black = (total - held for total, held in zip(totals, in_hand, strict=True))
            points = chance.sample(rules.board.points, white + black)
            stones = mask_of(points[:white]), mask_of(points[white:])
            position = Position(*stones, chance.random() < 0.5, *in_hand, rules)
            if not position.is_over():
                positions.append(position)
        return positions

    return generate
