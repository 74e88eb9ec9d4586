"""A whole game in words, for a reader who has only the sheet."""

from collections.abc import Iterable, Iterator

from horsemill.chase.model.board import Board
from horsemill.chase.model.game import Game, Side
from horsemill.chase.model.maps import Hexagon
from horsemill.chase.model.piece import Piece
from horsemill.chase.reports.render.piece_words import needs_words, piece_words


def rulebook(game: Game) -> list[tuple[str, ...]]:
    """A title and a paragraph for the board, each side, the turns and the end."""
    sides = [(side.title(), _side(game, side)) for side in game.sides]
    return [("Board", " ".join(_board(game))), *sides, ("Turns", _turns(game)), ("End", " ".join(_end(game)))]


def _board(game: Game) -> Iterator[str]:
    board = game.board
    if isinstance(board, Board):
        yield f"{board}, with opposite edges joined." if board.torus else f"{board}."
        if any(_has_direction(kind) for side in game.sides for kind in _kinds(game, side)):
            yield "White's forward is up the ranks, and its right away from file a."
            yield from ["Black's are the other way."] * (len(game.sides) - 1)
    elif isinstance(board, Hexagon):
        yield f"A hexagon with {board.side} cells a side."
    else:
        yield f"A map, on which > is one way: {', '.join(board.edges)}."
    if board.holes:
        yield f"Holes, which nobody may land on: {', '.join(board.holes)}."


def _side(game: Game, side: Side) -> str:
    team = game.team(side)
    pieces = ", ".join(
        f"the {'piece' if team.die else piece.name} on "
        + ("a random free square" if start is None else game.board.squares[start])
        for piece, start in zip(team.pieces, team.starts, strict=True)
    )
    sentences = [f"Starts with {pieces}."]
    if team.die:
        faces = ", ".join(f"{face.name} ({weight} in {sum(team.weights)})" for face, weight in team.die)
        sentences.append(f"Rolls how to move: {faces}.")
    kinds = _kinds(game, side)
    sentences += [piece_words(kind, game.board) for kind in kinds if needs_words(kind, game.board)]
    if not any(kind.rides for kind in kinds):
        sentences.append("Always passes.")
    elif team.policy == "random":
        sentences.append("Takes one of its legal moves at random.")
    else:
        sentences.append(
            "Plays best" + f", but at random in {team.slips} of its turns" * bool(team.slips) + "."
        )
        sentences.append(_best(game))
    if len(team.pieces) > 1:
        sentences.append("One piece moves in a turn, and never onto or through another of its side.")
    if team.barred:
        sentences.append(f"May not enter {_squares(game, team.barred)}.")
    return " ".join(sentences)


def _best(game: Game) -> str:
    if [team.policy for team in game.teams] == ["best", "best"]:
        return "Best is the greatest chance to win less the chance to lose."
    return (
        "Best is the greatest chance to win, then the least to lose, "
        "then the fewest plies, or the most if it is sure to lose."
    )


def _kinds(game: Game, side: Side) -> list[Piece]:
    team = game.team(side)
    return list({kind.name: kind for face in range(len(team.weights)) for kind in team.kinds(face)}.values())


def _has_direction(piece: Piece) -> bool:
    return any(
        (image, reach) not in piece.rides for (x, y), reach in piece.rides for image in ((-x, y), (y, x))
    )


def _turns(game: Game) -> str:
    if len(game.sides) == 1:
        order = "White plays alone, and each turn is a ply."
    elif game.together:
        order = "Both sides move at once, and that is one ply."
    else:
        order = "The sides take turns, White first, and each turn is a ply."
    return f"{order} A side with no move passes."


def _end(game: Game) -> Iterator[str]:
    if len(game.sides) == 2:
        winner = game.meeting or ("white" if game.together else None)
        yield (
            f"{winner.title()} wins when the sides meet."
            if winner
            else "The first to land on the other wins."
        )
    for side in game.sides:
        team = game.team(side)
        if team.goals:
            yield f"{side.title()} wins by ending a turn on {_squares(game, team.goals)}."
        if team.traps:
            yield f"{side.title()} loses by ending a turn on {_squares(game, team.traps)}."
    if game.falls:
        yield "A move off the board is legal, and loses."
    marked = [team for team in game.teams if team.goals or team.traps]
    if len(game.sides) == 2 and marked:
        yield "A meeting counts before any square."
    if game.together and (len(marked) == 2 or game.falls):
        yield "If both sides win or lose in one ply, White's result counts."
    if len(game.sides) == 1 and (game.falls or game.teams[0].traps):
        yield "A loss counts as a win for Black."
    elif len(game.sides) == 1 and not marked:
        yield "Nothing ends the game."


def _squares(game: Game, squares: Iterable[int]) -> str:
    *others, last = (game.board.squares[square] for square in sorted(squares))
    return f"{', '.join(others)} or {last}" if others else last
