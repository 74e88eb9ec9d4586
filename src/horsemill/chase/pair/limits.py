"""What a solve would need, worked out before it starts."""

import math
from collections.abc import Iterable

from horsemill.chase.model.board import Board
from horsemill.chase.model.game import SIDES, Game, Side
from horsemill.chase.model.piece import Piece
from horsemill.chase.numerics import work
from horsemill.chase.numerics.work import MAX_UNKNOWNS
from horsemill.chase.pair.pairs import Pairs
from horsemill.errors import LimitError

# Peak bytes for each entry of a table, from measurements, rounded up.
_SPECTRAL_BYTES = 180
_ITERATIVE_BYTES = 400
_CHOOSING_BYTES = 150
_FOLLOWING_BYTES = 48
_UNROLLED_BYTES = 200
_BYTES_AN_UNROLLED_MOVE = 26
_BYTES_A_CHOICE = 6
_BYTES_A_BLOCKED_MOVE = 64
_BYTES_A_ROUTE_STEP = 64


def count_classes(pairs: Pairs) -> int:
    """The number of start pairs up to symmetry, but for the few that a symmetry fixes."""
    return pairs.size * (pairs.size - 1) // pairs.symmetry_count


def check_limits(game: Game, pairs: Pairs, exact: bool) -> None:
    # Two best players get whole numbers, which need no equations.
    exact = exact and "random" in (game.white_policy, game.black_policy)
    if exact and count_classes(pairs) > MAX_UNKNOWNS:
        raise LimitError(
            f"board {game.grid}: fractions would need about {count_classes(pairs):,} unknowns, one for each "
            f"start pair up to symmetry; the limit is {MAX_UNKNOWNS:,}"
        )
    check_memory(game.grid, memory_needed(game, pairs, exact))


def check_following(game: Game, sides: Iterable[Side] = SIDES) -> None:
    """Refuse a game too large to follow ply by ply, which uses no symmetry."""
    pairs = Pairs(game, symmetric=False)
    walks = sum(walk_bytes(game.piece(side), pairs) for side in sides if game.policy(side) == "random")
    check_memory(game.grid, _FOLLOWING_BYTES * pairs.size**2 + walks, "following the game ply by ply")


def check_unrolling(game: Game, pairs: Pairs) -> None:
    """Refuse a game whose moves are too many to write out as a matrix."""
    moves = 0.0
    for side in SIDES:
        piece = game.piece(side)
        lengths = zip(_ride_lengths(piece, game.grid), piece.rides, strict=True)
        # On a flat board a ride that only the edge stops has half its room on average.
        rides = sum(
            length / (1 if game.grid.torus or length == reach else 2) for length, (_, reach) in lengths
        )
        moves += min(pairs.size, rides) if game.policy(side) == "random" else 1
    needed = pairs.size * pairs.width * (_UNROLLED_BYTES + _BYTES_AN_UNROLLED_MOVE * moves)
    check_memory(game.grid, needed, "following the game ply by ply")


def check_lengths_by_winner(pairs: Pairs) -> None:
    check_memory(pairs.board, _ITERATIVE_BYTES * pairs.size * pairs.width, "the length by winner")


def check_memory(board: Board, needed: float, what: str = "this game") -> None:
    work.check_memory(needed, f"board {board}: {what}")


def memory_needed(game: Game, pairs: Pairs, exact: bool = False) -> float:
    entries = pairs.size * pairs.width
    needed = float(entries * (_SPECTRAL_BYTES if suits_spectral(game, pairs) else _ITERATIVE_BYTES))
    for side in SIDES:
        needed += walk_bytes(game.piece(side), pairs)
        if game.policy(side) == "best":
            moves = min(pairs.size, sum(_ride_lengths(game.piece(side), game.grid)))
            needed += entries * (_CHOOSING_BYTES + _BYTES_A_CHOICE * moves)
    return needed + (64 * count_classes(pairs) ** 2 if exact else 0)


def walk_bytes(piece: Piece, pairs: Pairs) -> float:
    board = pairs.board
    lengths = _ride_lengths(piece, board)
    # On a flat board a long ride has room from few squares.
    blocked = sum(
        length * (length - 1) / (2 if board.torus or length == reach else 6)
        for length, (_, reach) in zip(lengths, piece.rides, strict=True)
    )
    tile_bytes = 12 * min(pairs.size, 6 * sum(lengths))
    return pairs.width * blocked * _BYTES_A_BLOCKED_MOVE + pairs.size * (
        sum(lengths) * _BYTES_A_ROUTE_STEP + tile_bytes
    )


def suits_spectral(game: Game, pairs: Pairs) -> bool:
    """Two random leapers whose leaps can be taken back. With shifts, few pairs remain: iterating wins."""
    return not pairs.has_shifts and all(
        game.policy(side) == "random" and _is_reversible_leaper(game.piece(side)) for side in SIDES
    )


def _is_reversible_leaper(piece: Piece) -> bool:
    return all(
        ((-right, -forward), 1) in piece.rides and reach == 1 for (right, forward), reach in piece.rides
    )


def _ride_lengths(piece: Piece, board: Board) -> list[int]:
    """For each leap, the most steps that one move can take on this board."""
    lengths = []
    for leap, reach in piece.rides:
        legs = [(abs(leg), side) for leg, side in zip(leap, (board.files, board.ranks), strict=True) if leg]
        if board.torus:
            room = math.lcm(*(side // math.gcd(leg, side) for leg, side in legs)) - 1
        else:
            room = min((side - 1) // leg for leg, side in legs)
        lengths.append(min(reach, room))
    return lengths
