"""The public constants of the nine-men board. Code that has a position or rules asks their `board`."""

from horsemill.morris.rules.boards import NINE

POINT_NAMES = NINE.names
SYMMETRIES = NINE.symmetries
