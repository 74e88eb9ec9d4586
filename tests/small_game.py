"""A part of the game that includes placing, is closed under moves, and solves in a second or two."""

from unittest import mock

from horsemill.morris.rules.stones import mask_of
from horsemill.morris.tables.build import solver
from horsemill.morris.tables.format.catalog import all_subspaces


def small_subspaces(rules, stones, quiet_plies=None):
    """Those in which neither side has more than so many stones on the board and in hand together."""
    return [each for each in all_subspaces(rules, None, quiet_plies) if max(each.totals) <= stones]


def solve_small_game(folder, rules, stones, **options):
    with mock.patch.object(
        solver, "all_subspaces", lambda rules, _, limit: small_subspaces(rules, stones, limit)
    ):
        return solver.solve(folder, rules=rules, **options)


def random_position(subspace, chance):
    points = chance.sample(subspace.board.points, subspace.mover + subspace.other)
    return subspace.position(mask_of(points[: subspace.mover]), mask_of(points[subspace.mover :]))


def contents(folder):
    """Every byte that a solve leaves, by file."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
