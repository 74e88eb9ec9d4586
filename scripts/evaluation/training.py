"""Gradient descent for one network, and the weights that it starts from."""

import math
from itertools import product

import numpy as np
from numba import njit
from sampling import image, images_of

from horsemill.morris.engine.evaluation import network as shape
from horsemill.morris.engine.evaluation.estimate import count_rows, line_states

BATCH = 1024
LEAST_STEPS = 1000
LARGEST_WEIGHT = 8.0  # Keeps every sum within the engine's integers.
OVERSHOOT_WEIGHT = 0.15


@njit(fastmath=True)
def gather(state, keys, images, symmetries, table, rows, sums):
    for index in range(len(keys)):
        key = image(keys[index], images[symmetries[index]])
        rows[index, -2], rows[index, -1] = count_rows(key)
        for line in range(state.line_count):
            word = line_states(state, key, line // shape.LINES_A_WORD)
            rows[index, line] = line * shape.LINE_STATES + (word >> 8 * (line % shape.LINES_A_WORD) & 255)
        sums[index] = 0
        for row in rows[index]:
            for unit in range(shape.WIDTH):
                sums[index, unit] += table[row, unit]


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


def possible_rows(board):
    rows = np.arange(shape.ROWS)
    is_line = rows < len(shape.lines_read(board)) * shape.LINE_STATES
    return (rows >= shape.COUNT_ROWS) | is_line & (rows & rows >> 3 & 7 == 0)


def woken(weights, board, random):
    """A unit whose weights are all 0, as most are in a starter network, would never learn."""
    idle, unheard = ~weights["rows"].any(axis=0), ~weights["second"].any(axis=0)
    weights["rows"] += random.normal(0.01, 0.05, weights["rows"].shape) * np.outer(possible_rows(board), idle)
    weights["second"] += random.normal(0, 0.15, weights["second"].shape) * np.where(
        unheard, 1, 0.1 * idle[:, None]
    )
    weights["second_bias"] += 0.2 * unheard
    weights["output"] += np.resize([0.1, -0.1], shape.SECOND_WIDTH) * unheard
    return weights


def carried_over(networks, source, rules):
    """Another rule set's networks: lines keep their rows, and larger counts borrow those of smaller ones."""
    result, lines = networks.copy(), shape.lines_read(source.board)
    old, new = networks["rows"], result["rows"]
    new[:, : shape.COUNT_ROWS] = 0
    for number, line in enumerate(shape.lines_read(rules.board)):
        if line in lines:
            rows = np.arange(shape.LINE_STATES)
            new[:, number * shape.LINE_STATES + rows] = old[:, lines.index(line) * shape.LINE_STATES + rows]
    for first, mover, other in product((shape.COUNT_ROWS, shape.HAND_ROWS), *[range(shape.COUNTS)] * 2):
        excess = max(0, mover - source.stones, other - source.stones)
        like = max(0, mover - excess) * shape.COUNTS + max(0, other - excess)
        new[:, first + mover * shape.COUNTS + other] = old[:, first + like]
    return result


def train(state, board, weights, keys, wanted, samples, peak_rate, random):
    """Least squares on `samples` draws from the keys, each under a random symmetry."""
    weights = {name: np.array(array, np.float32, order="C") for name, array in weights.items()}
    gradient, mean, square = ({name: np.zeros_like(w) for name, w in weights.items()} for _ in range(3))
    rows = np.empty((BATCH, state["line_count"] + 2), np.uint32)
    sums = np.empty((BATCH, shape.WIDTH), np.float32)
    images, wanted = images_of(board), wanted.astype(np.float32)
    steps = max(samples // BATCH, LEAST_STEPS)
    for step in range(steps):
        chosen = random.integers(len(keys), size=BATCH)
        goal, symmetries = wanted[chosen], random.integers(len(images), size=BATCH)
        gather(state, keys[chosen], images, symmetries, weights["rows"], rows, sums)
        hidden = sums.clip(0, 2)
        second = np.maximum(hidden @ weights["second"] + weights["second_bias"], 0)
        error = second @ weights["output"] + weights["output_bias"] - goal
        # Calling a win more than won does little harm, and sparing it leaves the network for close cases.
        error[(np.abs(goal) > 0.6) & (error * goal > 0)] *= OVERSHOOT_WEIGHT
        slopes = np.outer(error, weights["output"]) * (second > 0)
        gradient["output"][:], gradient["output_bias"][:] = error @ second, error.sum()
        gradient["second"][:], gradient["second_bias"][:] = hidden.T @ slopes, slopes.sum(axis=0)
        scatter(rows, sums, slopes @ weights["second"].T, gradient["rows"])
        rate = peak_rate * min(step / min(400, steps / 10), 1) * (1 + math.cos(math.pi * step / steps)) / 2
        for name in weights:
            adam(*(arrays[name].ravel() for arrays in (weights, gradient, mean, square)), rate)
    return weights
