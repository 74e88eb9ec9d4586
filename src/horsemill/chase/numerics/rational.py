"""One integer linear system, solved by FLINT.

FLINT cannot be interrupted, so a large system goes to a second process, which Ctrl-C can end at once.
That process runs this file, which therefore imports nothing else of the package.
"""

import math
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

from flint import fmpq, fmpz, fmpz_mat

Matrix = list[dict[int, int]]
"""For each row, its entries by column."""

_IN_PROCESS_UP_TO = 700
_SECONDS_A_CUBE = 2e-9


def typical_seconds(unknowns: int) -> float:
    return _SECONDS_A_CUBE * unknowns**3


def solve_rational(matrix: Matrix, right: list[list[Any]], tick: Callable[[float], None]) -> list[list[Any]]:
    """Solve for each column of `right`, which holds integers or FLINT fractions."""
    if len(matrix) == 1:
        return [[fmpq(value) / matrix[0][0] for value in right[0]]]
    if len(matrix) <= _IN_PROCESS_UP_TO or not sys.executable or getattr(sys, "frozen", False):
        return _solve(matrix, right)
    return _solve_apart(matrix, right, tick)


def _solve(matrix: Matrix, right: list[list[Any]]) -> list[list[Any]]:
    square = fmpz_mat(len(matrix), len(matrix))
    for row, terms in enumerate(matrix):
        common = math.gcd(*terms.values())
        right[row] = [fmpq(value) / common for value in right[row]]
        for column, entry in terms.items():
            square[row, column] = entry // common
    wanted = [column for column in range(len(right[0])) if any(values[column] for values in right)]
    unit = fmpz(1)
    for values in right:
        for value in values:
            unit = unit.lcm(value.denominator)
    solution = [[fmpq(0)] * len(values) for values in right]
    if wanted:
        solved = square.solve(
            fmpz_mat([[(values[at] * unit).numerator for at in wanted] for values in right])
        )
        for values, found in zip(solution, solved.tolist(), strict=True):
            for column, value in zip(wanted, found, strict=True):
                values[column] = value / unit
    return solution


def _solve_apart(matrix: Matrix, right: list[list[Any]], tick: Callable[[float], None]) -> list[list[Any]]:
    start, typical = time.monotonic(), typical_seconds(len(matrix))
    with tempfile.TemporaryFile() as question, tempfile.TemporaryFile() as reply:
        pickle.dump((matrix, right), question)
        question.seek(0)
        command = [sys.executable, "-P", __file__]
        with subprocess.Popen(command, stdin=question, stdout=reply, stderr=subprocess.DEVNULL) as child:
            try:
                while child.poll() is None:
                    time.sleep(0.05)
                    tick(1 - math.exp((start - time.monotonic()) / typical))
            finally:
                child.kill()
        if child.returncode:
            return _solve(matrix, right)
        reply.seek(0)
        solution: list[list[Any]] = pickle.load(reply)
        return solution


if __name__ == "__main__":
    pickle.dump(_solve(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
