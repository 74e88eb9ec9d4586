"""The board in characters."""

from horsemill.morris.rules.board import Board
from horsemill.morris.rules.stones import letter_on


def sketch(board: Board, white: int, black: int, wide: int = 1, tall: int = 1) -> list[str]:
    """The board in characters, a line a row. `wide` and `tall` are the steps from one cell to the next."""
    rows = [[" "] * (wide * (board.width - 1) + 1) for _ in range(tall * (board.height - 1) + 1)]
    places = [(tall * row, wide * column) for row, column in board.cells]
    for one, another in board.edges:
        (top, left), (bottom, right) = places[one], places[another]
        for column in range(left + 1, right):
            rows[top][column] = "-"
        for row in range(top + 1, bottom):
            rows[row][left] = "|"
    for point, (row, column) in enumerate(places):
        rows[row][column] = letter_on(point, white, black)
    return ["".join(row) for row in rows]
