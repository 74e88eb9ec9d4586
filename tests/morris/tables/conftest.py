import shutil

import pytest
from small_game import solve_small_game

from horsemill import morris


@pytest.fixture(scope="session")
def small_game(endings, tmp_path_factory):
    """The endings, and the placing phase wherever both sides are down to five stones."""
    folder = shutil.copytree(endings, tmp_path_factory.mktemp("small") / "tables")
    for rules in (morris.CLASSIC, morris.TOURNAMENT, morris.NO_FLYING):
        solve_small_game(folder, rules, 5)
    return folder


@pytest.fixture(scope="session")
def _four_stones(tmp_path_factory):
    folder = tmp_path_factory.mktemp("four")
    morris.solve(folder, stones=4, quiet_plies=None)
    return folder


@pytest.fixture
def spare(_four_stones, tmp_path):
    """A folder of four-stone endings, without a limit of quiet plies, that a test may spoil."""
    return shutil.copytree(_four_stones, tmp_path / "tables")
