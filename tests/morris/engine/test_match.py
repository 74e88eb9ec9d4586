import json
import math
import signal
import subprocess
import sys
from itertools import islice
from pathlib import Path

import psutil
import pytest
from programs import locate

from horsemill.cli import run
from horsemill.morris import CLASSIC, Tablebase, read_games
from horsemill.morris.protocol import match as matches
from horsemill.morris.protocol.child import Forfeit
from horsemill.morris.protocol.guest import Guest
from horsemill.morris.protocol.match import _judged
from horsemill.morris.protocol.openings import openings
from horsemill.morris.protocol.score import Elo
from horsemill.morris.rules.draws import DrawRules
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


@pytest.mark.parametrize("rules", ["classic", "morabaraba,double-capture=yes", "six"])
def test_a_weak_engine_loses(capsys, rules):
    report = match(capsys, "fair", "--games", "2", "--rules", rules)
    assert [report[key] for key in ("wins", "draws", "losses", "forfeits", "elo")] == [0, 0, 2, 0, None]
    assert report["mistakes"] == sum(len(each["mistakes"]) for each in report["games"])
    assert all(move["side"] == each["side"] for each in report["games"] for move in each["mistakes"])
    first, second = read_games(Path("match.pgn").read_text(encoding="utf-8"))
    assert (first.tags["White"], second.tags["Black"], first.rules.name) == ("Fake", "Fake", rules)
    assert (first.result().score, second.result().score) == ("0-1", "1-0")
    assert first.moves[:4] == second.moves[:4]


def test_the_guests_mistakes_are_listed(endings):
    """By the tables, since what a timed search takes for a mistake depends on the machine's speed."""
    game = Game.parse(".W./.../.../..W.../BBB/.../..W w 0 0\n1. d7-d1 e3-a1 2. c4-a7 a1-e3xa7")
    white, black = (
        _judged(1, game, side, None, 0, 1, Tablebase.open(endings)) for side in ("white", "black")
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
    guest = Guest([sys.executable, str(FAKE), fault], {}, timeout=1)
    with pytest.raises(Forfeit, match="hung"):
        guest.new_game()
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
        [],
        ["engine", "--agent", "random:choice"],
        ["--agent", "random"],
        ["--agent", "no_such_module:choose"],
        ["--agent", "random:no_such_function"],
        ["--agent", "math:pi"],
        ["--agent", "random:choice", "--option", "SkillLevel=1"],
        ["engine", "--quiet-plies", "0"],
        [f'"{sys.executable}" "{FAKE}" mute', "--out", "no/such/folder.pgn"],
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


def test_the_draw_rules_are_those_asked_for(capsys):
    options = ["--games", "1", "--level", "beginner", "--opening-plies", "24", "--rules", "six,stones=3"]
    (game,) = match(capsys, "fair", *options, "--quiet-plies", "1", "--repetitions", "off")["games"]
    assert Game.parse(Path("match.pgn").read_text()).draws == DrawRules(None, 1)
    assert game["plies"] <= 7


def test_two_matches_started_together_get_a_file_each(capsys, monkeypatch):
    play_match, reports = matches.play_match, []

    def start_another_first(*arguments):
        monkeypatch.setattr(matches, "play_match", play_match)
        reports.append(match(capsys, "die", "--games", "2"))
        return play_match(*arguments)

    monkeypatch.setattr(matches, "play_match", start_another_first)
    reports.append(match(capsys, "die", "--games", "1"))
    assert [len(list(read_games(Path(each["file"]).read_text()))) for each in reports] == [2, 1]


def test_a_whole_match_replaces_an_earlier_file(capsys):
    Path("games.pgn").write_text("earlier")
    assert match(capsys, "die", "--games", "2", "--out", "games.pgn")["file"] == "games.pgn"
    assert [len(list(read_games(path.read_text()))) for path in Path().iterdir()] == [2]


def has_ended(process):
    """An orphan stays a zombie where nothing collects it, as in a container."""
    psutil.wait_procs([process], timeout=0.5)
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals to send")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_stopped_match_saves_its_games_beside_an_earlier_file_and_ends_its_guest(name):
    Path("games.pgn").write_text("earlier")
    options = ["--seconds", "0.005", "--timeout", "120", "--rules", "three", "--out", "games.pgn", "--json"]
    command = [locate("horsemill"), "morris", "match", f'"{sys.executable}" "{FAKE}" stall', *options]
    with subprocess.Popen(
        [*command, "--opening-plies", "0"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as host:
        next(line for line in host.stderr if line == "stalling\n")
        family = psutil.Process(host.pid).children(recursive=True)
        host.send_signal(getattr(signal, name))
        report = json.loads(host.communicate()[0])
    assert (host.returncode, len(report["games"]), report["file"]) == (130, 1, "games.partial.pgn")
    assert Game.parse(Path("games.partial.pgn").read_text()).is_over()
    assert Path("games.pgn").read_text() == "earlier"
    assert [has_ended(each) for each in family] == [True, True]


def test_what_a_dead_guest_started_is_ended_too(capfd):
    guest = Guest([sys.executable, str(FAKE), "orphan"], {}, timeout=60)
    guest.new_game()
    helper = psutil.Process(int(capfd.readouterr().err.split()[-1]))
    with pytest.raises(Forfeit, match="died"):
        guest.move(Game(), 0.01)
    guest.close()
    assert has_ended(helper)


AGENTS = """
import os, time
print("loading")

def first(position):
    print("thinking")
    return position.legal_moves()[0]

def failing(position):
    return 1 / 0

def illegal(position):
    return "a1-a3"

def silent(position):
    pass

def crashing(position):
    os._exit(7)

def hanging(position):
    time.sleep(600)
"""


def agent_match(capfd, agent, *options):
    Path("bots.py").write_text(AGENTS)
    assert (
        run(["morris", "match", "--agent", agent, "--rules", "six", "--seconds", "0.005", "--json", *options])
        == 0
    )
    out, err = capfd.readouterr()
    return json.loads(out), err


def test_an_agent_gets_what_an_engine_gets(capfd):
    report, err = agent_match(capfd, "bots:first", "--games", "2")
    assert (report["losses"], report["forfeits"], err.count("loading")) == (2, 0, 1)
    assert report["kept_value"] == 1 - report["mistakes"] / report["moves"]
    assert report["moves"] == err.count("thinking")
    assert next(read_games(Path("match.pgn").read_text())).tags["White"] == "bots:first"


@pytest.mark.parametrize(
    ("function", "reason", "shown"),
    [
        ("failing", "raised ZeroDivisionError", 'bots.py", line 10, in failing'),
        ("illegal", "moved illegally: a1-a3 is illegal", "was given Position.parse("),
        ("silent", "returned NoneType", "Traceback"),
        ("crashing", "exit status 7", ""),
        ("hanging", "hung", ""),
    ],
)
def test_a_faulty_agent_loses_each_game(capfd, function, reason, shown):
    timeout = "0.3" if function == "hanging" else "60"
    report, err = agent_match(capfd, f"bots.py:{function}", "--games", "2", "--timeout", timeout)
    assert (report["losses"], report["forfeits"]) == (2, 2)
    assert all(reason in each["reason"] and shown in (each["traceback"] or "") for each in report["games"])
    assert shown in err


@pytest.mark.parametrize("name", ["my-bot.py", "bot.v2.py", "random.py"])
def test_an_agent_file_may_have_any_name(capfd, name):
    Path("mine").mkdir()
    Path("mine", name).write_text(AGENTS)
    report, err = agent_match(capfd, f"mine/{name}:failing", "--games", "1")
    assert "raised ZeroDivisionError" in report["games"][0]["reason"]
    assert f'{name}", line 10, in failing' in err


def test_elo_intervals():
    # With no draws and many games it is the normal interval of a share: 0.75 +- 1.96 * 0.00433.
    many = Elo.of(7500, 0, 2500)
    assert (many.difference, many.low, many.high) == pytest.approx((190.8, 183.1, 198.8), abs=0.2)
    # Ten losses have a likelihood of (1 - score) ** 10, and ten draws at best (1 - 2 * |score - 1/2|) ** 10.
    chance = math.exp(-1.9207 / 10)
    lost, drawn = Elo.of(0, 0, 10), Elo.of(0, 10, 0)
    assert (lost.low, lost.high) == pytest.approx((-math.inf, 400 * math.log10(1 / chance - 1)), abs=0.1)
    assert drawn.high == pytest.approx(400 * math.log10(2 / chance - 1), abs=0.1)
    assert (str(lost), str(drawn)) == ("at most -270, by the 95% interval", "+0 (95% interval -61 to +61)")
