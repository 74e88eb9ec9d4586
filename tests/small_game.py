"""A part of the game that includes placing, is closed under moves, and solves in a second or two."""

from unittest import mock

from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.stones import mask_of
from horsemill.morris.tables import solver
from horsemill.morris.tables.subspace import all_subspaces

POINTS = NINE.points


def small_subspaces(stones):
    """Those in which neither side has more than so many stones on the board and in hand together."""
    return [
        subspace
        for subspace in all_subspaces()
        if max(subspace.mover + subspace.mover_in_hand, subspace.other + subspace.other_in_hand) <= stones
    ]


def solve_small_game(folder, rules, stones, **options):
    with mock.patch.object(solver, "all_subspaces", return_value=small_subspaces(stones)):
        return solver.solve(folder, rules=rules, **options)


def random_position(subspace, rules, chance):
    points = chance.sample(POINTS, subspace.mover + subspace.other)
    return subspace.position(mask_of(points[: subspace.mover]), mask_of(points[subspace.mover :]), rules)


def contents(folder):
    """Every byte that a solve leaves, by file."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
