"""Headlines, moves and tables as plain text."""

from collections.abc import Sequence

from horsemill.chase.model.game import Game
from horsemill.chase.reports.playout import Ply
from horsemill.chase.reports.starts import StartName, describe, listed


def headline(game: Game) -> str:
    """The game, and which of its starts are drawn at random."""
    open_sides = [side.title() for side in game.sides if None in game.team(side).starts]
    endings = ["", f", {''.join(open_sides)} from a random start", ", from random starts"]
    return describe(game) + endings[len(open_sides)]


def spell_start(start: StartName) -> str:
    return ",".join(square or "open" for square in listed(start))


def spell_move(move: Ply, mark: str = "-") -> str:
    return "pass" if move.target == move.origin else f"{move.origin}{mark}{move.target or 'off'}"


def counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def table(rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """Aligned columns: the first `left` of them to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column < left else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
