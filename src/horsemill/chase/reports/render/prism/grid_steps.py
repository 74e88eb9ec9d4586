"""A piece's moves on a grid: one guard and one update for each offset that it can move by."""

import math
from collections.abc import Iterator, Sequence

from horsemill.chase.model.board import Board, Leap
from horsemill.chase.model.piece import Piece
from horsemill.chase.reports.render.prism.pieces import FALLEN, Step, Token, all_of, any_of


def grid_steps(token: Token, kind: Piece, friends: Sequence[Token], foes: Sequence[Token]) -> Iterator[Step]:
    """One step for each distinct destination, on the board or off it, however many rides lead there."""
    game, board, own = token.game, token.game.grid, token.name
    walls = [*board.hole_coordinates, *(board.coordinates[at] for at in sorted(game.team(token.side).barred))]

    def clear(leap: Leap, count: int) -> list[str]:
        blockers = (
            test
            for other in (*friends, *foes)
            for test in _clear_of_piece(board, own, other.name, leap, count)
        )
        return [*_clear_of_walls(board, own, walls, leap, count), *blockers]

    for offset, rides in sorted(_rides(token, kind).items()):
        is_one_leap, landing = any(count == 1 for _, count in rides), _on_board(board, own, offset)
        if _fits(board, offset):
            free = [_not_at(board, own, friend.name, offset) for friend in friends]
            update = all_of(
                f"({own}{axis}'={_moved(own + axis, distance, size, board.torus)})"
                for axis, distance, size in _axes(board, offset)
                if distance
            )
            yield Step(
                all_of([*landing, *free, *_either([clear(*ride) for ride in rides])]), update, is_one_leap
            )
        if game.falls:
            # A ride falls with its first leap off the board, so the leap before it must have been on.
            ways = [
                [*_on_board(board, own, (offset[0] - leap[0], offset[1] - leap[1])), *clear(leap, count)]
                for leap, count in rides
            ]
            guard = all_of([f"!({all_of(landing)})", *_either(ways)])
            yield Step(guard, token.put((FALLEN[token.side], 0)), is_one_leap)


def _either(ways: list[list[str]]) -> list[str]:
    return ways[0] if len(ways) == 1 else [any_of(map(all_of, ways))] if all(ways) else []


def _rides(token: Token, kind: Piece) -> dict[Leap, list[tuple[Leap, int]]]:
    """For each offset, the leaps that reach it and how often each is repeated."""
    board, turn = token.game.grid, 1 if token.side == "white" else -1
    rides: dict[Leap, list[tuple[Leap, int]]] = {}
    for (right, forward), reach in kind.rides:
        leap = turn * right, turn * forward
        for count in range(1, reach + 1):
            offset = _wrapped(board, count * leap[0], count * leap[1])
            if offset == (0, 0):
                break
            rides.setdefault(offset, []).append((leap, count))
            if not _fits(board, offset):
                break
    return rides


def _fits(board: Board, offset: Leap) -> bool:
    return abs(offset[0]) < board.files and abs(offset[1]) < board.ranks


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


def _clear_of_walls(board: Board, own: str, walls: Sequence[Leap], leap: Leap, count: int) -> list[str]:
    """Rules out each square from which the ride would touch down on a hole or a barred square."""
    origins = {
        _wrapped(board, file - step * leap[0], rank - step * leap[1])
        for file, rank in walls
        for step in range(1, count + 1)
    }
    return [
        f"({own}x!={file} | {own}y!={rank})"
        for file, rank in sorted(origins)
        if board.at(file, rank) is not None
    ]


def _clear_of_piece(board: Board, own: str, other: str, leap: Leap, count: int) -> list[str]:
    """Rules out another piece on a square where the ride touches down before its end."""
    if count > 2 and not board.torus and math.gcd(*leap) == 1:
        # Every square of the line is touched, so one test of the line replaces one test a square.
        across, up = f"({other}x-{own}x)", f"({other}y-{own}y)"
        off_line = f"{_times(leap[1], across)}!={_times(leap[0], up)}"
        along, length = (across, count * leap[0]) if leap[0] else (up, count * leap[1])
        return [f"({off_line} | {along}<={min(0, length)} | {along}>={max(0, length)})"]
    return [_not_at(board, own, other, (step * leap[0], step * leap[1])) for step in range(1, count)]


def _not_at(board: Board, own: str, other: str, offset: Leap) -> str:
    return any_of(
        f"{other}{axis}!={_moved(own + axis, distance, size, board.torus)}"
        for axis, distance, size in _axes(board, offset)
    )


def _times(factor: int, term: str) -> str:
    return {0: "0", 1: term, -1: f"-{term}"}.get(factor, f"{factor}*{term}")
