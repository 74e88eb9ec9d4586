"""Random rule sets, and positions under them, for property tests."""

from horsemill.errors import InputError
from horsemill.morris import Position, Rules
from horsemill.morris.rules.boards import BOARDS


def random_rules(rng, boards=tuple(BOARDS), **fixed):
    """Any combination of switches that makes sense."""
    while True:
        board = BOARDS[rng.choice(boards)]
        most = min(12, len(board.names) // 2)
        switches = {
            switch: rng.random() < 0.5
            for switch in ("flying", "double_capture", "take_from_mills", "slide_early", "swing_back")
        }
        switches |= {"stones": rng.choice([most, rng.randint(3, most)])}
        switches |= {"full_board": rng.choice(["draw", "loss"])}
        try:
            return Rules(board=board, **switches | fixed)
        except InputError:
            continue


def random_line(rng, rules, plies=120):
    """The positions of a game whose players like to close mills."""
    position = Position.start(rules)
    for _ in range(plies):
        yield position
        if not (moves := position.legal_moves()):
            return
        captures = [move for move in moves if move.captures]
        position = position.play(rng.choice(captures if captures and rng.random() < 0.5 else moves))
