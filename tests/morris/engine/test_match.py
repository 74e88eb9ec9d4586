import json
import sys
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from horsemill.cli import run
from horsemill.morris import CLASSIC, Tablebase, read_games
from horsemill.morris.protocol.guest import Forfeit, Guest
from horsemill.morris.protocol.match import _judged
from horsemill.morris.protocol.openings import openings
from horsemill.morris.rules.game import Game

pytestmark = pytest.mark.usefixtures("engine")

FAKE = Path(__file__).with_name("fake_engine.py")


@pytest.fixture(autouse=True)
def _in_a_scratch_folder_leaving_no_process(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = set(psutil.Process().children(recursive=True))
    yield
    assert set(psutil.Process().children(recursive=True)) <= before


def match(capsys, fault, *options):
    command = f'"{sys.executable}" "{FAKE}" {fault}'
    assert run(["morris", "match", command, "--seconds", "0.005", "--timeout", "60", "--json", *options]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("rules", ["classic", "tournament"])
def test_a_weak_engine_loses(capsys, rules):
    report = match(capsys, "fair", "--games", "2", "--rules", rules)
    assert [report[key] for key in ("wins", "draws", "losses", "forfeits", "proven")] == [0, 0, 2, 0, False]
    assert report["mistakes"] == sum(len(each["mistakes"]) for each in report["games"])
    assert all(move["side"] == each["side"] for each in report["games"] for move in each["mistakes"])
    first, second = read_games(Path("match.pgn").read_text(encoding="utf-8"))
    assert (first.tags["White"], second.tags["Black"], first.rules.name) == ("Fake", "Fake", rules)
    assert (first.result().score, second.result().score) == ("0-1", "1-0")
    assert first.moves[:4] == second.moves[:4]


def test_the_guests_mistakes_are_listed(endings):
    """By the tables, since what a timed search takes for a mistake depends on the machine's speed."""
    game = Game.parse(".W./.../.../..W.../BBB/.../..W w 0 0\n1. d7-d1 e3-a1 2. c4-a7 a1-e3xa7")
    terms = SimpleNamespace(seconds=1, opening_plies=0)
    white, black = (
        _judged(1, game, side, None, terms, Tablebase.open(endings)) for side in ("white", "black")
    )
    assert (white.outcome, [str(each.move) for each in white.mistakes]) == ("loss", ["d7-d1", "c4-a7"])
    assert (black.outcome, black.mistakes) == ("win", ())


@pytest.mark.parametrize(
    ("fault", "reason"),
    [("die", "exit status 3"), ("illegal", "a1-g7 is illegal"), ("resign", "moved illegally")],
)
def test_a_faulty_engine_loses_each_game(capsys, fault, reason):
    Path("match.pgn").write_text("kept")
    report = match(capsys, fault, "--games", "2")
    assert (report["losses"], report["forfeits"]) == (2, 2)
    assert all(reason in each["reason"] for each in report["games"])
    assert Path("match.pgn").read_text() == "kept"
    assert [game.result().score for game in read_games(Path("match-2.pgn").read_text())] == ["0-1", "1-0"]


@pytest.mark.parametrize("fault", ["hang", "flood", "mute"])
def test_an_engine_that_never_answers_forfeits_and_is_ended(fault):
    guest = Guest([sys.executable, str(FAKE), fault], timeout=1)
    with pytest.raises(Forfeit, match="hung"):
        guest.greet({})
        guest.move(Game(), 0.01)
    guest.close()


def test_our_own_engine_plays_a_match(capsys):
    command = f'"{sys.executable}" -m horsemill morris engine'
    options = ["--games", "1", "--seconds", "0.005", "--timeout", "120", "--level", "beginner"]
    assert run(["morris", "match", command, *options]) == 0
    assert "won 1, drew 0 and lost 0, with" in capsys.readouterr().out


@pytest.mark.parametrize(
    "arguments",
    [
        ["no-such-program-anywhere"],
        [""],
        ['"unclosed'],
        ["engine", "--option", "SkillLevel"],
        ["engine", "--timeout", "nan"],
        [f'"{sys.executable}" "{FAKE}"', "--out", str(FAKE)],
    ],
)
def test_bad_usage_is_one_line_and_writes_nothing(capsys, arguments):
    assert run(["morris", "match", *arguments]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert not list(Path().iterdir())


def test_openings_are_seeded_and_unlike_each_other():
    first, again = ([game.position for game in islice(openings(CLASSIC, 3, None, 5), 8)] for _ in range(2))
    assert first == again
    assert len({position.canonical() for position in first}) == 8
