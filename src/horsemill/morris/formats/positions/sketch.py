"""The board in characters."""

from horsemill.morris.rules.board import Board
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import letter_on

_WIDE, _TALL = 4, 2  # Characters from one cell of a diagram to the next.


def sketch(board: Board, white: int, black: int, wide: int = 1, tall: int = 1) -> list[str]:
    """The board in characters, a line a row. `wide` and `tall` are the steps from one cell to the next."""
    rows = [[" "] * (wide * (board.width - 1) + 1) for _ in range(tall * (board.height - 1) + 1)]
    places = [(tall * row, wide * column) for row, column in board.cells]
    for one, another in board.edges:
        (top, start), (bottom, end) = places[one], places[another]
        if top == bottom:
            rows[top][start:end] = "-" * (end - start)
        for row in range(top + 1, bottom):
            column = start + (end - start) * (row - top) // (bottom - top)
            rows[row][column] = "|" if start == end else "\\" if start < end else "/"
    for point, (row, column) in enumerate(places):
        rows[row][column] = letter_on(point, white, black)
    return ["".join(row) for row in rows]


def board_text(position: Position) -> str:
    """The board with its coordinates, without a final newline."""
    board = position.board
    rows = sketch(board, position.white, position.black, _WIDE, _TALL)
    labels = [" " if row % _TALL else str(board.height - row // _TALL) for row in range(len(rows))]
    lines = [f"{label}  {row}".rstrip() for label, row in zip(labels, rows, strict=True)]
    return "\n".join([*lines, "   " + (" " * (_WIDE - 1)).join(board.files)])


def draw_diagram(position: Position) -> str:
    return f"{board_text(position)}\n{position}"


def status(position: Position) -> str:
    """Whose turn it is, with the stones in hand, or how the game has ended."""
    if ending := position.ending():
        winner = position.winner()
        return f"{winner.title()} has won: {ending}" if winner else f"Drawn: {ending}"
    turn = f"{position.turn.title()} to move"
    if position.white_in_hand or position.black_in_hand:
        return f"{turn}; in hand: White {position.white_in_hand}, Black {position.black_in_hand}"
    return turn
