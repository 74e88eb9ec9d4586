"""A piece's moves in the PRISM language: one guard and one update for each offset that it can move by."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from horsemill.chase.model.board import Board
from horsemill.chase.model.game import Game, Side, opponent
from horsemill.chase.model.piece import Leap


@dataclass(frozen=True)
class Step:
    guard: str
    update: str
    is_one_leap: bool


def list_steps(game: Game, side: Side) -> list[Step]:
    """One step for each distinct destination, however many rides lead there."""
    board, own, other = game.board, side[0], opponent(side)[0]
    steps = []
    for offset, rides in sorted(_rides(game, side).items()):
        ways = [
            [*_clear_of_holes(board, own, leap, count), *_clear_of_piece(board, own, other, leap, count)]
            for leap, count in rides
        ]
        ride = ways[0] if len(ways) == 1 else [f"({' | '.join(map(_all_of, ways))})"] if all(ways) else []
        update = " & ".join(
            f"({own}{axis}'={_moved(own + axis, distance, size, board.torus)})"
            for axis, distance, size in _axes(board, offset)
            if distance
        )
        is_one_leap = any(count == 1 for _, count in rides)
        steps.append(Step(_all_of([*_on_board(board, own, offset), *ride]), update, is_one_leap))
    return steps


def _all_of(conditions: list[str]) -> str:
    return " & ".join(conditions) or "true"


def _rides(game: Game, side: Side) -> dict[Leap, list[tuple[Leap, int]]]:
    """For each offset, the leaps that reach it and how often each is repeated."""
    board, turn = game.board, 1 if side == "white" else -1
    rides: dict[Leap, list[tuple[Leap, int]]] = {}
    for (right, forward), reach in game.piece(side).rides:
        leap = turn * right, turn * forward
        for count in range(1, reach + 1):
            file, rank = offset = _wrapped(board, count * leap[0], count * leap[1])
            if offset == (0, 0) or abs(file) >= board.files or abs(rank) >= board.ranks:
                break
            rides.setdefault(offset, []).append((leap, count))
    return rides


def _wrapped(board: Board, file: int, rank: int) -> Leap:
    return (file % board.files, rank % board.ranks) if board.torus else (file, rank)


def _axes(board: Board, offset: Leap) -> Iterator[tuple[str, int, int]]:
    return zip("xy", offset, (board.files, board.ranks), strict=True)


def _moved(variable: str, distance: int, size: int, torus: bool) -> str:
    if not distance:
        return variable
    return f"mod({variable}+{distance % size}, {size})" if torus else f"{variable}{distance:+}"


def _on_board(board: Board, own: str, offset: Leap) -> list[str]:
    return [
        f"{own}{axis}<{size - distance}" if distance > 0 else f"{own}{axis}>={-distance}"
        for axis, distance, size in _axes(board, offset)
        if distance and not board.torus
    ]


def _clear_of_holes(board: Board, own: str, leap: Leap, count: int) -> list[str]:
    """Rules out each square from which the ride would touch down on a hole."""
    origins = {
        _wrapped(board, file - step * leap[0], rank - step * leap[1])
        for file, rank in board.hole_coordinates
        for step in range(1, count + 1)
    }
    return [
        f"({own}x!={file} | {own}y!={rank})"
        for file, rank in sorted(origins)
        if board.at(file, rank) is not None
    ]


def _clear_of_piece(board: Board, own: str, other: str, leap: Leap, count: int) -> list[str]:
    """Rules out the other piece on a square where the ride touches down before its end."""
    if count > 2 and not board.torus and math.gcd(*leap) == 1:
        # Every square of the line is touched, so one test of the line replaces one test a square.
        across, up = f"({other}x-{own}x)", f"({other}y-{own}y)"
        off_line = f"{_times(leap[1], across)}!={_times(leap[0], up)}"
        along, length = (across, count * leap[0]) if leap[0] else (up, count * leap[1])
        return [f"({off_line} | {along}<={min(0, length)} | {along}>={max(0, length)})"]
    return [
        "({} | {})".format(
            *(
                f"{other}{axis}!={_moved(own + axis, distance, size, board.torus)}"
                for axis, distance, size in _axes(board, (step * leap[0], step * leap[1]))
            )
        )
        for step in range(1, count)
    ]


def _times(factor: int, term: str) -> str:
    return {0: "0", 1: term, -1: f"-{term}"}.get(factor, f"{factor}*{term}")
