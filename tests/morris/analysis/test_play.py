import shlex
import signal
import subprocess
import sys

import pytest

from horsemill.morris import Game, Player

QUICK = "play", "--seconds", 0.01, "--seed", 1
TWO_MILLS = ".WW/B.B/.../W...../.../B.B/W.. w 5 5"


def saved(folder):
    (path,) = folder.glob("*.pgn")
    return Game.parse(path.read_text())


def test_a_mistyped_move_asks_again(morris, tmp_path):
    done = morris(*QUICK, "--out", "game.pgn", typed=["d8", "hello", "a1-a4", " D6 ", "d6", "quit"])
    assert done.status == 0
    assert "no point d8" in done.out
    assert "d6 is illegal" in done.out
    assert [str(move) for move in saved(tmp_path).moves][::2] == ["d6"]


@pytest.mark.parametrize(
    ("rules", "typed", "move"),
    [
        ("classic", ["a7", "g1", "xB6"], "a7xb6"),
        ("classic", ["a7", "", "g1"], "g1"),
        ("tournament", ["a7", "b6", "f2"], "a7xb6xf2"),
        ("tournament", ["a7xb6", "f6"], "a7xb6xf6"),
    ],
)
def test_it_asks_for_the_captures(morris, tmp_path, rules, typed, move):
    morris(*QUICK, TWO_MILLS, "--rules", rules, "--out", "game.pgn", typed=[*typed, "quit"])
    assert str(saved(tmp_path).moves[0]) == move


def test_taking_back_returns_to_the_persons_turn(morris, tmp_path):
    done = morris(
        *QUICK,
        "--colour",
        "black",
        "--out",
        "game.pgn",
        typed=["back", "a1", "resign", "back", "back", "quit"],
    )
    assert "no move to take back" in done.out
    assert "You lose: 1-0 (Black resigned)" in done.out
    game = saved(tmp_path)
    assert (len(game.moves), game.is_over()) == (1, False)


def test_ctrl_c_saves_the_game_and_it_can_be_resumed(morris, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Player, "choose", interrupt)
        done = morris(*QUICK, "--level", "club", "--rules", "no-flying", typed=["d6"])
    (path,) = tmp_path.glob("*.pgn")
    assert done.status == 130
    assert f"horsemill morris play --file {path.name}" in done.out
    done = morris(*QUICK, "--file", path.name, "--out", path.name, typed=["quit"])
    assert "You play White, by the no-flying rules" in done.out
    assert "The level is club" in done.out
    assert len(saved(tmp_path).moves) == 2


@pytest.mark.parametrize(("limit", "may_err"), [("off", False), (100, False), (20, True)])
def test_perfect_owns_up_to_a_limit_without_its_table(morris, endings, limit, may_err):
    ending = ".W./.../.../..W.../BBB/.../..W w 0 0"
    options = "--level", "perfect", "--tables", endings, "--quiet-plies", limit
    done = morris(*QUICK, ending, *options, typed=["quit"])
    assert (done.status, "It may err here" in done.out) == (0, may_err)
    assert ("--quiet-plies 20" in done.out) == may_err


@pytest.mark.skipif(sys.platform == "win32", reason="there SIGTERM cannot be caught")
def test_sigterm_saves_the_game(endings, tmp_path):
    position = ".W./.../.../..W.../BBB/.../..W w 0 0"
    command = [sys.executable, "-um", "horsemill", "morris", "play", position, "--level", "perfect"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*command, "--tables", endings], cwd=tmp_path, **pipes) as process:
        process.stdin.write(b"c4-g7\n")
        process.stdin.flush()
        assert any(b"Black plays" in line for line in process.stdout)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 130
    assert len(saved(tmp_path).moves) == 2


def test_a_game_that_cannot_be_saved_is_printed(morris, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", refuse)
    done = morris(*QUICK, typed=["d6", "save"])
    assert done.out.count("Not saved: cannot write") == 2
    assert str(Game.parse(done.out.split("Here is the game:")[1]).moves[0]) == "d6"


def test_an_unusable_name_does_not_end_the_game(morris, tmp_path):
    names = ["~nobody-at-all/game.pgn", "x" * 300, ".", "game.pdf"]
    done = morris(*QUICK, typed=["d6", *(f"save {name}" for name in names), "save game.pgn", "quit"])
    assert (done.status, done.out.count("Not saved")) == (0, len(names))
    assert len(saved(tmp_path).moves) == 2


def test_no_file_is_replaced_unasked(morris, tmp_path):
    (tmp_path / "old.txt").write_text("keep")
    assert morris(*QUICK, "--out", "old.txt").status == 2
    morris(*QUICK, typed=["d6", "save old.txt", "n", "save My Game.pgn", "quit"])
    assert (tmp_path / "old.txt").read_text() == "keep"
    assert len(Game.parse((tmp_path / "My Game.pgn").read_text()).moves) == 2


def test_hints_are_exact_with_tables_and_a_win_is_announced(morris, endings):
    position = "WW./.../.../B....W/.../B.B/.W. w 0 0"
    done = morris(*QUICK, position, "--tables", endings, typed=["hint", "g4g7", "a4", "d6", "quit"])
    for words in (
        "win in 1 ply.",
        "You win: 1-0 (Black has fewer than three stones)",
        "The game is over",
        "1. g4-g7xa4 1-0",
    ):
        assert words in done.out


@pytest.mark.skipif(sys.platform == "win32", reason="its shell quotes otherwise")
@pytest.mark.parametrize("name", ["Ann's game.pgn", "a;b&$c.pgn", "-x.pgn"])
def test_the_suggested_command_can_be_pasted(morris, name):
    done = morris(*QUICK, typed=["d6", "resign", f"save {name}", "quit"])
    suggested = done.out.split("Next: horsemill morris ")[1].splitlines()[0]
    words = shlex.shlex(suggested, posix=True, punctuation_chars=True)
    assert "Game 1: Human" in morris(*words, "--seconds", 0.001).out
