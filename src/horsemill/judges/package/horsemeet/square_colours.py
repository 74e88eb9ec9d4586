"""Every leap changes square colour, so only one knight can ever land on the other, and it is sure to."""

import sys


def answer(text: str) -> str:
    a, b, c, d = map(int, text.split())
    across, up = c - a, d - b
    return "white" if (across + up) % 2 == 1 else "black"


if __name__ == "__main__":
    print(answer(sys.stdin.read()))
