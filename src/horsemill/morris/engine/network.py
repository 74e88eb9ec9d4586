"""The shape of the evaluation's networks, and the file that holds their weights.

A network adds up one row of weights for each of the 16 lines (chosen by what stands on the line), one for
the stone counts and one for the hands. Two small layers turn that sum into a score.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.rule_set import CLASSIC

LINES = NINE.lines
STONES_EACH = CLASSIC.stones

PHASES = ("placing", "moving", "flying", "no-flying")
PLACING, MOVING, FLYING_PHASE, NO_FLYING_PHASE = range(len(PHASES))

LINE_STATES = 64  # Three bits a side. Only 27 occur, but this index needs no arithmetic.
COUNTS = STONES_EACH + 1
COUNT_ROWS = len(LINES) * LINE_STATES
HAND_ROWS = COUNT_ROWS + COUNTS * COUNTS
ROWS = HAND_ROWS + 2 * COUNTS
ACTIVE_ROWS = len(LINES) + 2
WIDTH = 64
SECOND_WIDTH = 16

# Weights are fixed-point numbers, so that a search gives the same result on every machine.
FIRST_SCALE = 127
SECOND_SCALE = 256
SECOND_SHIFT = 6
OUTPUT_SHIFT = 10

NETWORK = np.dtype(
    [
        ("rows", np.int16, (ROWS, WIDTH)),
        ("second", np.int16, (WIDTH // 2, SECOND_WIDTH, 2)),  # Inputs in pairs, as CPUs multiply them.
        ("second_bias", np.int32, (SECOND_WIDTH,)),
        ("output", np.int32, (SECOND_WIDTH,)),
        ("output_bias", np.int32, (SECOND_WIDTH,)),  # Only the sum counts; a whole lane keeps the alignment.
    ]
)
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


def read_networks(path: Path) -> NDArray[np.void]:
    networks = np.zeros(len(PHASES), NETWORK)
    with np.load(path) as arrays:
        for name in arrays.files:
            networks[name] = arrays[name]
    return networks


@cache
def fitted_networks() -> NDArray[np.void]:
    return read_networks(WEIGHTS_FILE)
