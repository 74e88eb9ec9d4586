"""The parts of a game, written as a game file."""

import json
from collections.abc import Iterable, Iterator, Sequence

from horsemill.chase.model.board import Board
from horsemill.chase.model.maps import Map
from horsemill.chase.model.team import Parts, Team


def write_parts(parts: Parts) -> str:
    board = parts.board
    lines = [f"edges = {_list(board.edges)}" if isinstance(board, Map) else f'board = "{board}"']
    lines += ["torus = true"] if isinstance(board, Board) and board.torus else []
    lines += [f"holes = {_list(board.holes)}"] if board.holes else []
    lines += ['edge = "fall"'] if parts.falls else []
    lines += ['turns = "together"'] if parts.together else []
    lines += [f'meeting = "{parts.meeting}"'] if parts.meeting else []
    for side, team in zip(("white", "black"), parts.teams, strict=False):
        lines += ["", f"[{side}]", *_team_lines(team, board.squares)]
    return "\n".join(lines) + "\n"


def _team_lines(team: Team, squares: Sequence[str]) -> Iterator[str]:
    starts = ("" if start is None else f"@{squares[start]}" for start in team.starts)
    pieces = (piece.name + start or "@" for piece, start in zip(team.pieces, starts, strict=True))
    yield f"pieces = {_list(pieces)}"
    if team.die:
        faces = (
            f"{face if face.name.isalnum() else _text(face.name)} = {weight}" for face, weight in team.die
        )
        yield f"die = {{ {', '.join(faces)} }}"
    for key, marked in (("goals", team.goals), ("traps", team.traps), ("barred", team.barred)):
        if marked:
            yield f"{key} = {_list(squares[square] for square in sorted(marked))}"
    if team.policy == "best":
        yield 'policy = "best"'
    if team.slips:
        decimal = 10**6 % team.slips.denominator == 0
        yield f"slips = {float(team.slips) if decimal else _text(str(team.slips))}"


def _text(text: str) -> str:
    """For printable text, TOML's strings are JSON's."""
    return json.dumps(text, ensure_ascii=False)


def _list(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(_text, texts))}]"
