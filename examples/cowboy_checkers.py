"""Cowboy Checkers (Kattis `cowboycheckers`): a submission for a judge. docs/contest.md explains it."""

import sys


def board_lines():
    """The 16 lines of three points, as (row, column): the 8 along rows, and those transposed."""
    lines = [[(3, 0), (3, 1), (3, 2)], [(3, 4), (3, 5), (3, 6)]]
    for near in range(3):
        far = 6 - near
        lines += [[(row, near), (row, 3), (row, far)] for row in (near, far)]
    return lines + [[(column, row) for row, column in line] for line in lines]


def has_double_mill(grid):
    lines = board_lines()
    white = {(row, column) for line in lines for row, column in line if grid[row][column] == "W"}

    def in_mill(point, stones):
        return any(point in line and stones.issuperset(line) for line in lines)

    for first, middle, last in lines:
        for origin, target in ((first, middle), (middle, first), (middle, last), (last, middle)):
            if grid[target[0]][target[1]] != "." or not in_mill(origin, white):
                continue
            if in_mill(target, white - {origin} | {target}):
                return True
    return False


print("double mill" if has_double_mill(sys.stdin.read().split()) else "no double mill")
