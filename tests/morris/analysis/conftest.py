import io
import random
from types import SimpleNamespace

import pytest

from horsemill.cli import run
from horsemill.morris import CLASSIC, Position, Tablebase
from horsemill.morris.engine import Engine


@pytest.fixture(scope="session")
def small(endings):
    """The endings of up to five stones a side."""
    with Tablebase.open(endings) as tables:
        yield tables


@pytest.fixture(scope="session")
def whole(full_tables):
    with Tablebase.open(full_tables) as tables:
        if not tables.covers(Position.start()):
            pytest.skip("HORSEMILL_TABLES does not hold the whole game")
        yield tables


@pytest.fixture(scope="session")
def scattered():
    """Seeded unfinished positions with so many stones for the side to move and for the other."""

    def positions(own, other, rules=CLASSIC, count=100_000):
        chance = random.Random(f"{own} {other}")
        for _ in range(count):
            bits = [1 << point for point in chance.sample(range(24), own + other)]
            position = Position(sum(bits[:own]), sum(bits[own:]), rules=rules)
            if not position.is_over():
                yield position

    return positions


@pytest.fixture(autouse=True)
def _steady_search(monkeypatch):
    """Count a search's seconds in nodes, so that a busy machine gives the same answers."""
    search = Engine.search

    def by_nodes(engine, subject, *, seconds=None, nodes=None, **options):
        return search(engine, subject, nodes=nodes if seconds is None else int(seconds * 2e6), **options)

    monkeypatch.setattr(Engine, "search", by_nodes)


@pytest.fixture
def morris(capsys, monkeypatch, tmp_path):
    """Run a command in a scratch folder, with some lines typed."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        status = run(["morris", *map(str, arguments)])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return command
