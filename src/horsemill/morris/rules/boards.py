"""The boards that have names."""

from horsemill.morris.rules.board import Board

THREE = Board("a1-b1-c1 a2-b2-c2 a3-b3-c3 a1-a2-a3 b1-b2-b3 c1-c2-c3 a1-b2-c3 a3-b2-c1")
SIX = Board("""
    a1-c1-e1 a5-c5-e5 a1-a3-a5 e1-e3-e5
    b2-c2-d2 b4-c4-d4 b2-b3-b4 d2-d3-d4
    a3-b3 d3-e3 c1-c2 c4-c5
""")
NINE = Board("""
    a1-d1-g1 a7-d7-g7 a1-a4-a7 g1-g4-g7
    b2-d2-f2 b6-d6-f6 b2-b4-b6 f2-f4-f6
    c3-d3-e3 c5-d5-e5 c3-c4-c5 e3-e4-e5
    a4-b4-c4 e4-f4-g4 d1-d2-d3 d5-d6-d7
""")
TWELVE = Board(f"{NINE.description} a7-b6-c5 g7-f6-e5 a1-b2-c3 g1-f2-e3")

BOARDS = {"three": THREE, "six": SIX, "nine": NINE, "twelve": TWELVE}


def board_name(board: Board) -> str:
    """Its name if it has one, else its lines."""
    return next((name for name, named in BOARDS.items() if named == board), board.description)
