"""Networks for any board, written down from rules of thumb. They count stones, slides, twos and mills."""

from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.engine.evaluation import network as shape
from horsemill.morris.rules.board import Board

# A unit of the first layer counts one feature of one side, in steps of this size.
_FEATURES = ("stones", "slides", "twos", "mills")
_STEP = 8 / shape.FIRST_SCALE
_MOVER, _OTHER = 0, 1

# A unit of the second layer takes a side's count beyond a threshold. What each one more is worth to the
# mover, by phase, where 1 is a sure win:
_WORTH = {
    (_MOVER, "stones", 0): (0.3, 0.3, 0.3),
    (_OTHER, "stones", 0): (-0.3, -0.3, -0.3),
    (_MOVER, "slides", 0): (0.02, 0.08, 0.0),
    (_OTHER, "slides", 0): (-0.02, -0.08, 0.0),
    (_MOVER, "slides", 3): (0.0, -0.055, 0.0),  # The last few slides matter most.
    (_OTHER, "slides", 3): (0.0, 0.055, 0.0),
    (_MOVER, "twos", 0): (0.25, 0.06, 0.25),  # From the hand or in flight, the mover closes one at once...
    (_MOVER, "twos", 1): (-0.2, 0.0, -0.2),
    (_OTHER, "twos", 0): (-0.03, -0.04, -0.05),  # ...and can block one, but not two.
    (_OTHER, "twos", 1): (-0.18, 0.0, -0.15),
    (_MOVER, "mills", 0): (0.02, 0.08, 0.05),
    (_OTHER, "mills", 0): (-0.02, -0.08, -0.05),
}


def starter_networks(board: Board) -> NDArray[np.void]:
    rows = _counting_rows(board)
    return np.array([shape.network_of(_weights(rows, phase)) for phase in range(len(shape.PHASES))])


def _unit(side: int, feature: str) -> int:
    return side * len(_FEATURES) + _FEATURES.index(feature)


def _counting_rows(board: Board) -> NDArray[np.float64]:
    rows = np.zeros((shape.ROWS, shape.WIDTH))
    for number, line in enumerate(shape.lines_read(board)):
        for owners in product((_MOVER, _OTHER, None), repeat=len(line)):
            state = sum(1 << 3 * owner + place for place, owner in enumerate(owners) if owner is not None)
            row = rows[number * shape.LINE_STATES + state]
            for side in (_MOVER, _OTHER):
                row[_unit(side, "slides")] = sum({*pair} == {side, None} for pair in pairwise(owners))
                row[_unit(side, "twos")] = owners.count(side) == 2 and None in owners
                row[_unit(side, "mills")] = owners.count(side) == 3
    counts = rows[shape.COUNT_ROWS : shape.HAND_ROWS]
    counts[:, _unit(_MOVER, "stones")], counts[:, _unit(_OTHER, "stones")] = np.divmod(
        np.arange(len(counts)), shape.COUNTS
    )
    return rows * _STEP


def _weights(rows: NDArray[np.float64], phase: int) -> shape.Weights:
    second = np.zeros((shape.WIDTH, shape.SECOND_WIDTH))
    bias, output = np.zeros(shape.SECOND_WIDTH), np.zeros(shape.SECOND_WIDTH)
    for unit, ((side, feature, threshold), worth) in enumerate(_WORTH.items()):
        second[_unit(side, feature), unit] = 4
        bias[unit], output[unit] = -4 * _STEP * threshold, worth[phase] / (4 * _STEP)
    return {"rows": rows, "second": second, "second_bias": bias, "output": output, "output_bias": np.zeros(1)}
