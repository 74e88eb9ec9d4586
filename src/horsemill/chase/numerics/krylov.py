"""Iterative linear solvers. They return their best attempt, and the caller judges it.

SciPy has both, but importing it takes longer than most solves.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from horsemill.chase.numerics.arrays import ROUNDOFF, Floats, largest
from horsemill.chase.numerics.work import Work

Operator = Callable[[Floats], Floats]


def bicgstab(step: Operator, source: Floats, tolerance: float, patience: int, work: Work) -> Floats:
    """Solve `x = source + step(x)`; give up after `patience` iterations that fail to halve the residual."""
    # A shadow vector with no pattern avoids the breakdowns that a sparse source causes.
    shadow = 1.0 + np.modf(np.arange(source.size) ** 2.0 * (math.sqrt(2) / 1024))[0].reshape(source.shape)
    solution, residual, direction = np.zeros_like(source), source.copy(), source.copy()
    best, least, waited = solution.copy(), largest(source), 0
    first, overlap = least, np.vdot(shadow, residual)
    scratch = np.empty_like(source)

    def advance(along: Floats) -> Floats:
        image = step(along)
        return np.subtract(along, image, out=image)

    def add(target: Floats, factor: float | np.floating[Any], vector: Floats) -> None:
        target += np.multiply(vector, factor, out=scratch)

    while least > tolerance and waited < patience:
        image = advance(direction)
        alpha = overlap / np.vdot(shadow, image)
        add(solution, alpha, direction)
        add(residual, -alpha, image)
        smoothed = advance(residual)
        omega = np.vdot(smoothed, residual) / (np.vdot(smoothed, smoothed) or 1.0)
        add(solution, omega, residual)
        add(residual, -omega, smoothed)
        size, waited = largest(residual), waited + 1
        if not size < first / ROUNDOFF:
            break
        if size < least / 2 or size <= tolerance:
            best, least, waited = solution.copy(), size, 0
            tolerance = max(tolerance, 2 * ROUNDOFF * largest(best))
        work.tick(_share_done(first, least, tolerance))
        previous, overlap = overlap, np.vdot(shadow, residual)
        add(direction, -omega, image)
        direction *= overlap / previous * alpha / omega
        direction += residual
    return best


def gmres(operator: Operator, target: Floats, reduction: float, most_steps: int) -> Floats:
    """One cycle on `operator(x) = target`, until the residual has shrunk by the factor `reduction`."""
    norm = float(np.linalg.norm(target))
    if not 0 < norm < math.inf:
        return np.zeros_like(target)
    basis = np.empty((most_steps + 1, target.size))
    basis[0] = target.ravel() / norm
    triangle = np.zeros((most_steps, most_steps))
    rotations: list[tuple[float, float]] = []
    rotated = [norm]
    for step in range(most_steps):
        vector, known = operator(basis[step].reshape(target.shape)).ravel(), basis[: step + 1]
        overlaps = np.zeros(step + 1)
        for _ in range(2):  # One pass of Gram-Schmidt loses orthogonality; two do not.
            extra = known @ vector
            vector, overlaps = vector - extra @ known, overlaps + extra
        length, column = math.sqrt(vector @ vector), overlaps.tolist()
        for row, (cos, sin) in enumerate(rotations):
            upper, lower = column[row : row + 2]
            column[row : row + 2] = cos * upper + sin * lower, cos * lower - sin * upper
        pivot = math.hypot(column[step], length)
        if not 0 < pivot < math.inf:
            break
        cos, sin = column[step] / pivot, length / pivot
        rotations.append((cos, sin))
        triangle[: step + 1, step] = [*column[:step], pivot]
        rotated[step:] = cos * rotated[step], -sin * rotated[step]
        if abs(rotated[-1]) <= reduction * norm:
            break
        basis[step + 1] = vector / length
    steps = len(rotations)
    weights = np.linalg.solve(triangle[:steps, :steps], np.array(rotated[:steps]))
    solution: Floats = (weights @ basis[:steps]).reshape(target.shape)
    return solution


GMRES_STEPS = 20
_ROUNDS_A_STEP = 8


def swept_gmres(step: Operator, source: Floats, tolerance: float, work: Work) -> Floats:
    """Solve `x = source + step(x)` by restarted GMRES on several rounds at once.

    Slower than BiCGStab, but it cannot break down, and the extra rounds carry it through games
    in which the pieces drift one way.
    """

    def advance(vector: Floats) -> Floats:
        image = vector
        for _ in range(_ROUNDS_A_STEP):
            image = step(image)
        work.tick(_share_done(first, least, tolerance))
        return vector - image

    solution, residual = np.zeros_like(source), source
    first = least = largest(source)
    waited = 0
    while least > tolerance and waited < 5:
        term = gmres(advance, residual, max(tolerance / least / 8, 1e-13), GMRES_STEPS)
        for _ in range(_ROUNDS_A_STEP):
            solution += term
            term = step(term)
        residual = source + step(solution) - solution
        size, waited = largest(residual), waited + 1
        if size < least / 2:
            least, waited = size, 0
            tolerance = max(tolerance, 16 * ROUNDOFF * largest(solution))
    return solution


def _share_done(first: float, now: float, goal: float) -> float:
    return math.log(first / now) / math.log(first / goal) if first >= now > goal > 0 else 1.0
