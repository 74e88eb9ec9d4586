"""Gradient descent for one network, and its rounding to the engine's integers."""

import math

import numpy as np
from numba import njit
from sampling import IMAGES, image

from horsemill.morris.engine import network as shape
from horsemill.morris.engine.evaluation import active_rows
from horsemill.morris.engine.movegen import unpack
from horsemill.morris.engine.results import SURE_WIN
from horsemill.morris.jit.primitives import popcount
from horsemill.morris.rules.boards import NINE

NEIGHBOURS = NINE.neighbours

BATCH = 1024
ACTIVE_SCALE = shape.FIRST_SCALE * shape.SECOND_SCALE / 2**shape.SECOND_SHIFT
SCALES = {
    "rows": shape.FIRST_SCALE,
    "second": shape.SECOND_SCALE,
    "second_bias": shape.FIRST_SCALE * shape.SECOND_SCALE,
    "output": SURE_WIN * 2**shape.OUTPUT_SHIFT / ACTIVE_SCALE,
    "output_bias": SURE_WIN * 2**shape.OUTPUT_SHIFT,
}
LARGEST_WEIGHT = 8.0  # Keeps every sum within the engine's integers.
OVERSHOOT_WEIGHT = 0.15


@njit
def pressure(keys):
    """A small preference for stones and room to move, which tells one drawn position from another."""
    result = np.zeros(len(keys), np.float32)
    for index, key in enumerate(keys):
        mover, other, in_hand, other_in_hand = unpack(key)
        result[index] = 0.04 * (popcount(mover) + in_hand - popcount(other) - other_in_hand)
        for point, near in enumerate(NEIGHBOURS):
            owner = (mover >> point & 1) - (other >> point & 1)
            result[index] += 0.006 * owner * popcount(near & ~(mover | other))
    return result


def targets(keys, values, plies):
    """A near end counts for more than a far one, so that following the estimate makes progress."""
    return (values * (0.8 + 0.5 * np.exp(-np.maximum(plies, 0) / 25)) + pressure(keys)).astype(np.float32)


@njit(fastmath=True)
def gather(keys, symmetries, table, rows, sums):
    for index, key in enumerate(keys):
        sums[index] = 0
        for slot, row in enumerate(active_rows(image(key, symmetries[index]))):
            rows[index, slot] = row
            for unit in range(shape.WIDTH):
                sums[index, unit] += table[np.uint64(row), unit]


@njit(fastmath=True)
def scatter(rows, sums, slopes, gradient):
    for index in range(len(rows)):
        for unit in range(shape.WIDTH):
            slopes[index, unit] *= np.float32((sums[index, unit] > 0) & (sums[index, unit] < 2))
        for row in rows[index]:
            for unit in range(shape.WIDTH):
                gradient[row, unit] += slopes[index, unit]


@njit(fastmath=True, error_model="numpy")
def adam(weights, gradient, mean, square, rate):
    keep = np.float32(1 - 0.02 * rate)
    for index in range(len(weights)):
        # The tiny terms keep idle weights clear of denormal numbers, which are slow.
        mean[index] += np.float32(0.1) * (gradient[index] - mean[index]) + np.float32(1e-20)
        square[index] += np.float32(0.005) * (gradient[index] ** 2 - square[index]) + np.float32(1e-12)
        moved = keep * weights[index] - np.float32(rate) * mean[index] / np.sqrt(square[index])
        weights[index] = max(np.float32(-LARGEST_WEIGHT), min(moved, np.float32(LARGEST_WEIGHT)))
        gradient[index] = 0


def random_weights(random):
    return {
        "rows": random.normal(0.01, 0.05, (shape.ROWS, shape.WIDTH)) * possible_rows()[:, None],
        "second": random.normal(0, 0.15, (shape.WIDTH, shape.SECOND_WIDTH)),
        "second_bias": np.full(shape.SECOND_WIDTH, 0.2),
        "output": np.resize([0.2, -0.2], shape.SECOND_WIDTH),
        "output_bias": np.zeros(1),
    }


def possible_rows():
    rows = np.arange(shape.ROWS)
    return (rows >= shape.COUNT_ROWS) | (rows & rows >> 3 & 7 == 0)


def weights_of(network):
    weights = {name: network[name] / scale for name, scale in SCALES.items()}
    weights["second"] = weights["second"].transpose(0, 2, 1).reshape(shape.WIDTH, -1)
    weights["output_bias"] = weights["output_bias"][:1]
    return weights


def network_of(weights):
    network = np.zeros((), shape.NETWORK)
    rounded = {name: np.rint(weights[name] * scale) for name, scale in SCALES.items()}
    rounded["second"] = rounded["second"].reshape(shape.WIDTH // 2, 2, -1).transpose(0, 2, 1)
    rounded["output_bias"] = np.pad(rounded["output_bias"], (0, shape.SECOND_WIDTH - 1))
    for name, array in rounded.items():
        network[name] = array
    return network


def train(weights, keys, wanted, samples, peak_rate, random):
    """Least squares on `samples` draws from the keys, each under a random symmetry."""
    weights = {name: np.array(array, np.float32, order="C") for name, array in weights.items()}
    gradient, mean, square = ({name: np.zeros_like(w) for name, w in weights.items()} for _ in range(3))
    rows = np.empty((BATCH, shape.ACTIVE_ROWS), np.uint32)
    sums = np.empty((BATCH, shape.WIDTH), np.float32)
    order = random.permutation(len(keys))
    keys, wanted = keys[order], wanted[order]
    steps = samples // BATCH
    for step in range(steps):
        first = step * BATCH % (len(keys) - BATCH)
        batch, goal = keys[first : first + BATCH], wanted[first : first + BATCH]
        gather(batch, random.integers(len(IMAGES), size=BATCH), weights["rows"], rows, sums)
        hidden = sums.clip(0, 2)
        second = np.maximum(hidden @ weights["second"] + weights["second_bias"], 0)
        error = second @ weights["output"] + weights["output_bias"] - goal
        # Calling a win more than won does little harm, and sparing it leaves the network for close cases.
        error[(np.abs(goal) > 0.6) & (error * goal > 0)] *= OVERSHOOT_WEIGHT
        slopes = np.outer(error, weights["output"]) * (second > 0)
        gradient["output"][:], gradient["output_bias"][:] = error @ second, error.sum()
        gradient["second"][:], gradient["second_bias"][:] = hidden.T @ slopes, slopes.sum(axis=0)
        scatter(rows, sums, slopes @ weights["second"].T, gradient["rows"])
        rate = peak_rate * min(step / 400, 1) * (1 + math.cos(math.pi * step / steps)) / 2
        for name in weights:
            adam(*(arrays[name].ravel() for arrays in (weights, gradient, mean, square)), rate)
    return weights
