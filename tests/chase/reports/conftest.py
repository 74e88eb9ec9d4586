import json
import shlex

import pytest

from horsemill import chase, cli


@pytest.fixture(scope="session")
def king_and_knight():
    return chase.solve(chase.Game("king", "knight"))


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs `horsemill chase ...` in a scratch folder, and gives what it prints."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        got = cli.run(["chase", *shlex.split(line)])
        out, err = capsys.readouterr()
        assert got == status, err
        if status:
            assert out == "" and err.count("\n") == 1
            return err
        return [json.loads(row) for row in out.splitlines()] if "--json" in line else out

    return run
