"""`show`, `perft` and `convert`."""

import errno
import io
import json
import os
import sys
from xml.etree import ElementTree

import pytest
from programs import run_program

from horsemill.cli import run
from horsemill.morris import Game, Position

LINE = ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"
SAMPLE = Position.parse(LINE)
GAMES = '[White "Zoë"]\n1. a1 d6 {a} 2. d1 (2. a4) 1-0\n\n[White "Bad"]\n1. d8 *\n\n[White "C"]\n1. 5 13 *\n'


@pytest.fixture
def morris(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.pgn").write_bytes(GAMES.encode("utf-16"))
    (tmp_path / "grid.txt").write_text(SAMPLE.grid())
    (tmp_path / "list.txt").write_text(f"{LINE}\n{LINE[1:]}\n{Position.start()}\n")
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    (tmp_path / "empty").touch()
    return lambda *arguments: (run(["morris", *arguments]), *capsys.readouterr())


def test_what_show_prints_reads_back(morris, tmp_path):
    flying = "WW./.../..W/.BBB../.../B../... w 0 0"
    (tmp_path / "shown").write_text("\n".join(morris("show", each)[1] for each in (LINE, flying)))
    assert morris("convert", "shown", "--to", "position") == (0, f"{LINE}\n{flying}\n", "")
    assert [each["position"] for each in objects(morris("show", "shown", "--json")[1])] == [LINE, flying]


@pytest.mark.parametrize("command", ["show", "convert"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [(SAMPLE.diagram().replace("W", ".", 1), "differs"), (SAMPLE.diagram().removesuffix(LINE), "needs its")],
    ids=["edited", "alone"],
)
def test_a_drawing_must_agree_with_its_position(command, text, cause, morris, tmp_path):
    (tmp_path / "drawn").write_text(text)
    status, output, errors = morris(command, "drawn")
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_convert_takes_a_typed_position(morris):
    assert morris("convert", LINE, "--to", "fen") == (0, f"{SAMPLE.fen()}\n", "")


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize(
    "position", [[LINE], LINE.split(), [SAMPLE.fen()], ["grid.txt"], ["--file", "grid.txt"]]
)
def test_show(morris, position):
    status, out, err = morris("show", *position, "--json")
    (shown,) = objects(out)
    assert (status, err, shown["position"], shown["double_mills"]) == (0, "", LINE, ["e3-d3"])
    assert (Position.parse(shown["fen"]), len(shown["moves"])) == (SAMPLE, 7)
    assert shown["tactics"]["black"]["mills"] == ["f2-f4-f6"]


def test_show_a_finished_position(morris):
    status, out, _ = morris("show", "WWW/.../.../....../.../.../BB. b 0 0")
    assert status == 0
    assert "White has won: Black has fewer than three stones" in out
    assert "Legal moves: none" in out


def test_show_svg(morris, tmp_path):
    assert morris("show", LINE, "--svg", "--out", "a.svg") == (0, "", "")
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    assert morris("show", LINE, "--svg")[1] == (tmp_path / "a.svg").read_text()


def test_perft_goes_on_after_a_bad_line(morris):
    status, out, err = morris("perft", "--file", "list.txt", "--depth", "1", "--json")
    assert (status, [each["leaves"] for each in objects(out)]) == (2, [7, 24])
    assert err == "horsemill: list.txt, line 2: rank 7 ('..') has 2 points, but it needs 3\n"


def test_perft_follows_the_rules(morris):
    position = ".WW/B.B/.../W...../.../B.B/W.. w 5 5"
    assert morris("perft", position, "--depth", "1")[1] == "19\n"
    assert morris("perft", position, "--depth", "1", "--rules", "tournament")[1] == "21\n"
    assert morris("perft", position, "--depth", "0", "--divide")[1] == "1\n"
    assert morris("perft", position, "--depth", "1", "--divide")[1].startswith("a7xb6 1\n")


def test_convert_keeps_the_good_games(morris):
    status, out, err = morris("convert", "games.pgn", "--json")
    assert status == 2
    assert [(each["rules"], each["moves"], each["result"]) for each in objects(out)] == [
        ("classic", ["a1", "d6", "d1"], "1-0"),
        ("tournament", ["d6", "e4"], "*"),
    ]
    assert err.startswith("horsemill: games.pgn, game 2, line 5, move 1 (White): 'd8' is not a move")


@pytest.mark.parametrize("format", ["pgn", "playok", "moves", "bare", "position", "fen", "fen12", "grid"])
def test_converted_files_read_back(morris, format):
    assert morris("convert", "games.pgn", "--to", format, "--out", "out")[:2] == (2, "")
    status, out, err = morris("convert", "out", "--json")
    boards = [each["final"].split()[0] for each in objects(out)]
    assert (status, err, boards) == (
        0,
        "",
        [".../.B./.../....../.../.../WW.", ".../.W./.../...B../.../.../..."],
    )


def test_convert_says_what_is_left_out(morris):
    assert (
        "the playok format cannot hold comments or variations"
        in morris("convert", "games.pgn", "--to", "playok")[2]
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show"], "give a POSITION"),
        (["show", LINE, "--file", "list.txt"], "not both"),
        (["show", "missing.txt"], "neither a file nor a position"),
        *((["show", name], "neither a file") for name in ("d6.txt", "12", "my game.pgn")),
        (["show", "x" * 5000], "neither a file nor a position"),
        (["show", "b1 a2"], "legal under three rules (--rules three)"),
        (["show", "empty"], "empty: no game found"),
        (["show", LINE, "--rules", "dooz"], "lasker"),
        (["show", LINE, "--out", "a.svg"], "--svg"),
        (["show", "grid.txt", "--svg", "--out", "grid.txt"], "is the input"),
        (["perft", LINE, "--depth", "-1"], "--depth"),
        (["convert", "games.pgn", "--out", "games.pdf"], "no .pdf file"),
        (["convert", "games.pgn", "--out", "nowhere/games.pgn"], "no folder"),
        (["show", LINE, "--svg", "--out", "a.png"], "no .png file"),
        (["show", LINE, "--rules", "classic,full-board=loss"], "full-board=loss makes no sense"),
        (["convert", "missing.pgn"], "missing.pgn: no such file"),
        (["convert", "binary"], "binary: binary data"),
        (["convert", "empty"], "empty: no game found"),
        (["convert", "games.pgn", "--out", "./games.pgn"], "is the input"),
    ],
)
def test_bad_input_gets_one_line(morris, tmp_path, arguments, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, out, err = morris(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_pipe_carries_names_whatever_the_consoles_encoding():
    record = '[White "Zoë 王"]\n1. d6 *'
    done = run_program("horsemill", "morris", "convert", "-", stdin=record, env={"PYTHONIOENCODING": "ascii"})
    assert Game.parse(done.stdout).tags["White"] == "Zoë 王"


@pytest.mark.parametrize(
    "command", [["show"], ["perft", "--depth", "1"], ["convert"]], ids=lambda words: words[0]
)
def test_the_encoding_can_be_named(morris, tmp_path, command):
    (tmp_path / "old.pgn").write_bytes('[White "Ян"]\n1. d6 *'.encode("cp866"))
    status, out, _ = morris(*command, "old.pgn", "--json", "--encoding", "cp866")
    assert (status, objects(out)[0].get("tags", {"White": "Ян"})["White"]) == (0, "Ян")
    assert morris(*command, "old.pgn", "--encoding", "utf-8")[2].startswith(
        "horsemill: old.pgn: not all of it"
    )


def test_moves_may_be_typed_in_place_of_a_position(morris):
    (shown,) = objects(morris("show", "b2", "a3", "--rules", "three,flying=yes", "--json")[1])
    assert (shown["position"], shown["rules"]) == ("B../.W./... w 2 2", "three,flying=yes")
    assert morris("perft", "1. c4", "--rules", "six", "--depth", "2")[1] == f"{15 * 14}\n"


def test_convert_does_not_replace_what_standard_input_reads(morris, tmp_path, monkeypatch):
    before = (tmp_path / "games.pgn").read_bytes()
    with (tmp_path / "games.pgn").open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        status, _, err = morris("convert", "-", "--out", "games.pgn")
    assert (status, (tmp_path / "games.pgn").read_bytes()) == (2, before)
    assert "is the input" in err


@pytest.mark.parametrize(
    "command", [["convert", "grid.txt"], ["show", LINE, "--svg"]], ids=lambda words: words[0]
)
def test_a_full_disk_is_named_and_costs_no_file(morris, tmp_path, monkeypatch, command):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(os, "fsync", full)
    assert morris(*command, "--out", "list.txt") == (
        1,
        "",
        "horsemill: cannot write list.txt: the disk is full\n",
    )
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_older_fen_comes_with_a_warning(morris):
    assert "Sanmill no longer reads fen12" in morris("convert", LINE, "--to", "fen12")[2]


def test_a_pipe_with_bad_games_does_not_replace_the_file_that_it_may_carry(morris, tmp_path, monkeypatch):
    before = (tmp_path / "games.pgn").read_bytes()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(before)))
    status, _, err = morris("convert", "-", "--out", "games.pgn")
    assert (status, (tmp_path / "games.pgn").read_bytes()) == (2, before)
    assert "games.partial.pgn" in err
    assert len(objects(morris("convert", "games.partial.pgn", "--json")[1])) == 2
