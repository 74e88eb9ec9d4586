"""Horsemeet (CTU Open Contest 2018): a submission for a judge. docs/contest.md has the proof.

A knight changes square colour on every move. From opposite colours, White always lands on Black's
colour and Black never on White's, so only White can capture; from one colour, only Black can.
The capture is sure to come, so there is never a draw.
"""

import sys

# Each coordinate is one digit, so this also reads copies of the samples that have lost their spaces.
coordinates = [int(character) for character in sys.stdin.read() if character.isdigit()]
print("white" if sum(coordinates) % 2 else "black")
