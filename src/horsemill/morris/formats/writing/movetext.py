"""The layout that all written records share: numbered turns on lines of moderate length."""

from collections.abc import Callable, Iterable

from horsemill.morris.formats.notation import move_number
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move

_WIDTH = 79


def numbered(game: Game, notation: Callable[[Move], str]) -> list[str]:
    """The main line and the result, each number joined to its move."""
    words = []
    for ply, (position, move) in enumerate(zip(game.positions, game.moves, strict=False)):
        number = f"{move_number(game, ply)}. " if position.white_to_move else "" if ply else "1... "
        words.append(number + notation(move))
    return [*words, game.result().score]


def wrapped(words: Iterable[str]) -> str:
    """The words on lines. One that ends in a newline ends its line."""
    lines: list[list[str]] = [[]]
    width = 0
    for word in words:
        # A line that begins with a bracket could be taken for the next game's first tag, and one that
        # begins with % is skipped.
        if lines[-1] and width + len(word) > _WIDTH and not word.startswith(("[", "%")):
            lines.append([])
            width = 0
        lines[-1].append(word.rstrip("\n"))
        width += len(word) + 1 + (_WIDTH if word.endswith("\n") else 0)
    return "".join(" ".join(line) + "\n" for line in lines)
