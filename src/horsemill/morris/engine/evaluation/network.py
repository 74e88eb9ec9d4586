"""The shape of the evaluation's networks, and the files that hold their weights.

A network adds up one row of weights for each line of the board (chosen by what stands on the line), one for
the stone counts and one for the hands. Two small layers turn that sum into a score.
"""

import io
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from horsemill.files import write_atomically
from horsemill.morris.engine.moves.rulebook import BY_BYTE, tabulated
from horsemill.morris.engine.results import SURE_WIN
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.rule_set import MOST_STONES

PHASES = ("placing", "moving", "flying")
PLACING, MOVING, FLYING = range(len(PHASES))

LINES_A_WORD = 8
MOST_LINES = 3 * LINES_A_WORD
LINE_STATES = 64  # Three bits a side, the mover's lowest. Only 27 occur, but this index needs no arithmetic.
COUNTS = MOST_STONES + 1
COUNT_ROWS = MOST_LINES * LINE_STATES
HAND_ROWS = COUNT_ROWS + COUNTS * COUNTS
ROWS = HAND_ROWS + COUNTS * COUNTS
WIDTH = 64
SECOND_WIDTH = 16

# Weights are fixed-point numbers, so that a search gives the same result on every machine.
FIRST_SCALE = 127
SECOND_SCALE = 256
SECOND_SHIFT = 6
OUTPUT_SHIFT = 10
_SCALES = {
    "rows": FIRST_SCALE,
    "second": SECOND_SCALE,
    "second_bias": FIRST_SCALE * SECOND_SCALE,
    "output": SURE_WIN * 2 ** (OUTPUT_SHIFT + SECOND_SHIFT) / (FIRST_SCALE * SECOND_SCALE),
    "output_bias": SURE_WIN * 2**OUTPUT_SHIFT,
}

NETWORK = np.dtype(
    [
        ("rows", np.int16, (ROWS, WIDTH)),
        ("second", np.int16, (WIDTH // 2, SECOND_WIDTH, 2)),  # Inputs in pairs, as CPUs multiply them.
        ("second_bias", np.int32, (SECOND_WIDTH,)),
        ("output", np.int32, (SECOND_WIDTH,)),
        ("output_bias", np.int32, (SECOND_WIDTH,)),  # Only the sum counts; a whole lane keeps the alignment.
    ]
)
#: Tables that turn a set of stones into words with a byte for each line: the stones on that line.
LINE_WORDS = np.dtype((np.int64, (MOST_LINES // LINES_A_WORD, *BY_BYTE)))

#: A network in real numbers. The sum of rows is clipped to 0..2, the second layer at 0; 1 is a sure win.
Weights = dict[str, NDArray[np.floating]]


def lines_read(board: Board) -> list[tuple[int, ...]]:
    """The lines that a network reads: mills first, as a board may have more lines than there is room for."""
    return sorted(board.paths, key=len, reverse=True)[:MOST_LINES]


def line_words(board: Board) -> list[list[list[int]]]:
    marks = [[0] * len(board.points) for _ in range(MOST_LINES // LINES_A_WORD)]
    for number, line in enumerate(lines_read(board)):
        word, byte = divmod(number, LINES_A_WORD)
        for place, point in enumerate(line):
            marks[word][point] |= 1 << 8 * byte + place
    return [tabulated(each) for each in marks]


def weights_of(network: np.void) -> Weights:
    weights = {name: network[name] / scale for name, scale in _SCALES.items()}
    weights["second"] = weights["second"].transpose(0, 2, 1).reshape(WIDTH, -1)
    weights["output_bias"] = weights["output_bias"][:1]
    return weights


def network_of(weights: Weights) -> np.void:
    network: np.void = np.zeros(1, NETWORK)[0]
    rounded = {name: np.rint(weights[name] * scale) for name, scale in _SCALES.items()}
    rounded["second"] = rounded["second"].reshape(WIDTH // 2, 2, -1).transpose(0, 2, 1)
    rounded["output_bias"] = np.pad(rounded["output_bias"], (0, SECOND_WIDTH - 1))
    for name, array in rounded.items():
        network[name] = array
    return network


def read_networks(path: Path) -> NDArray[np.void]:
    networks = np.zeros(len(PHASES), NETWORK)
    with np.load(path) as arrays:
        for name in arrays.files:
            networks[name] = arrays[name]
    return networks


def write_networks(path: Path, networks: NDArray[np.void]) -> None:
    archive = io.BytesIO()
    np.savez_compressed(archive, allow_pickle=False, **{name: networks[name] for name in _SCALES})
    write_atomically(path, archive.getvalue())
