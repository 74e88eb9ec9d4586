"""Tries each slide: the stone must leave a mill and arrive in one."""

import sys

BOARD = """
    a1-d1-g1  a7-d7-g7  a1-a4-a7  g1-g4-g7
    b2-d2-f2  b6-d6-f6  b2-b4-b6  f2-f4-f6
    c3-d3-e3  c5-d5-e5  c3-c4-c5  e3-e4-e5
    a4-b4-c4  e4-f4-g4  d1-d2-d3  d5-d6-d7
"""
LINES = [line.split("-") for line in BOARD.split()]


def slides() -> "list[tuple[str, str]]":
    steps = [(line[at], line[at + 1]) for line in LINES for at in (0, 1)]
    return steps + [(target, origin) for origin, target in steps]


def stones(grid: "list[str]", letters: str) -> "set[str]":
    points = {point for line in LINES for point in line}
    return {point for point in points if grid[7 - int(point[1])]["abcdefg".index(point[0])] in letters}


def in_mill(point: str, own: "set[str]") -> bool:
    return any(point in line and own.issuperset(line) for line in LINES)


def answer(text: str) -> str:
    grid = text.split()
    white, empty = stones(grid, "W"), stones(grid, ".")
    found = [
        (origin, target)
        for origin, target in slides()
        if origin in white and target in empty
        if in_mill(origin, white) and in_mill(target, white - {origin} | {target})
    ]
    return "double mill" if found else "no double mill"


if __name__ == "__main__":
    print(answer(sys.stdin.read()))
