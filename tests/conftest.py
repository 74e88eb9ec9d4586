"""Settings for every test: the same examples on each run, and no contact with the user's own data."""

import functools
import os
import random
import signal

import platformdirs
import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Under nohup or in the background these are ignored, and the programs that we stop would inherit that.
for name in ("SIGHUP", "SIGINT"):
    if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_IGN:
        signal.signal(getattr(signal, name), lambda *_: None)

_FULL_TABLES = os.environ.get("HORSEMILL_TABLES")


@pytest.fixture(scope="session")
def full_tables():
    """The folder that HORSEMILL_TABLES named when the run began. Without one, the test is skipped."""
    if not _FULL_TABLES:
        pytest.skip("HORSEMILL_TABLES is not set")
    return _FULL_TABLES


@pytest.fixture(scope="session", autouse=True)
def _away_from_user_data(tmp_path_factory):
    """Point this process and its children at an empty data folder, on every platform."""
    data = tmp_path_factory.mktemp("user-data")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HORSEMILL_TABLES", str(data / "tables"))
        patch.setenv("XDG_DATA_HOME", str(data))
        patch.setattr(platformdirs, "user_data_dir", lambda *_, **__: str(data / "horsemill"))
        patch.setattr(platformdirs, "user_data_path", lambda *_, **__: data / "horsemill")
        for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def _same_chances_each_run(monkeypatch):
    """An opponent or a drill without a seed would pass a test on some runs and fail it on others."""
    from horsemill.morris import Player

    unseeded = Player.__init__

    @functools.wraps(unseeded)
    def seeded(*arguments, seed=None, **options):
        unseeded(*arguments, seed=seed or 0, **options)

    monkeypatch.setattr(Player, "__init__", seeded)
    random.seed(0)


@pytest.fixture(scope="session")
def endings(tmp_path_factory):
    """A folder with the endings of up to five stones a side, with and without flying. Do not change it."""
    from horsemill import morris

    folder = tmp_path_factory.mktemp("endings")
    for rules in (morris.CLASSIC, morris.NO_FLYING):
        morris.solve(folder, rules=rules, stones=5)
    return folder
