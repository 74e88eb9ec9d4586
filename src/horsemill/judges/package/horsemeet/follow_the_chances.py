"""Follows the probability of every pair of squares. One knight never gains, so a few moves are enough."""

import sys
from collections import defaultdict

PLIES = 8
LEAPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def moves(square: "tuple[int, int]") -> "list[tuple[int, int]]":
    leaps = [(square[0] + across, square[1] + up) for across, up in LEAPS]
    return [to for to in leaps if min(to) >= 1 and max(to) <= 8]


def answer(text: str) -> str:
    a, b, c, d = map(int, text.split())
    targets = {(file, rank): moves((file, rank)) for file in range(1, 9) for rank in range(1, 9)}
    chances, wins = {((a, b), (c, d)): 1.0}, [0.0, 0.0]
    for ply in range(PLIES):
        before, chances = chances, defaultdict(float)
        for (mover, other), chance in before.items():
            share = chance / len(targets[mover])
            for target in targets[mover]:
                if target == other:
                    wins[ply % 2] += share
                else:
                    chances[other, target] += share
    if abs(wins[0] - wins[1]) < 1e-6:
        return "draw"
    return "white" if wins[0] > wins[1] else "black"


if __name__ == "__main__":
    print(answer(sys.stdin.read()))
