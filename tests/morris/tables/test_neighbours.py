"""A solve or a Tablebase among other files, programs and processes."""

import os
import pickle
import shlex
import weakref

import pytest
import zstandard
from small_game import contents

from horsemill import cli, morris
from horsemill.cli import output
from horsemill.errors import InputError, MissingTableError, StorageError
from horsemill.morris import Position, Tablebase
from horsemill.morris.tables.build import store

NAME = "flying/3-4-0-0.hmt"
POSITION = Position.parse("W../B../.WB/B..B../.../.../W.. w 0 0")


def test_a_solve_leaves_files_alone_that_are_not_its_own(spare):
    others = ["scratch/notes.txt", "scratch/no-flying/4-3-0-0.hmt", "flying/._3-3-0-0.hmt", "old/3-3-0-0.hmt"]
    for name in others:
        (spare / name).parent.mkdir(parents=True, exist_ok=True)
        (spare / name).write_text("mine")
    before = contents(spare)
    (spare / NAME).unlink()
    (spare / "scratch/flying").mkdir()
    (spare / "scratch/flying/4-3-0-0.hmt").write_text("damaged")
    morris.solve(spare, stones=4, quiet_plies=None)
    assert contents(spare) == before


def test_the_manifest_of_another_program_is_not_replaced(tmp_path):
    (tmp_path / "manifest.json").write_text('{"name": "my app"}')
    with pytest.raises(StorageError, match="not a list of tables"):
        morris.solve(tmp_path, stones=3)
    assert contents(tmp_path) == {"manifest.json": b'{"name": "my app"}'}


def test_a_solve_waits_for_a_file_that_windows_holds(spare, monkeypatch):
    replace, refusals = os.replace, [PermissionError(13, "Access is denied")] * 2

    def held(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", held)
    (spare / NAME).unlink()
    morris.solve(spare, stones=4, quiet_plies=None)
    assert not refusals


def test_an_error_in_a_callback_is_not_blamed_on_the_folder(tmp_path):
    def closed(*_):
        raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        morris.solve(tmp_path, stones=3, progress=closed)
    assert morris.solve(tmp_path, stones=3).files_built == 2


def test_a_file_that_is_packed_anew_under_an_open_tablebase_is_read(spare, monkeypatch):
    opened = [Tablebase.open(spare) for _ in range(3)]
    for tablebase in opened:
        tablebase.census()
    (spare / NAME).unlink()
    monkeypatch.setattr(store, "_PACKING", zstandard.ZstdCompressionParameters.from_level(3))
    morris.solve(spare, stones=4, quiet_plies=None)
    assert opened[0].probe(POSITION).plies == 33
    assert opened[1].probe_moves(POSITION) == Tablebase.open(spare).probe_moves(POSITION)
    assert opened[2].probe_many(POSITION.mover, POSITION.other)[1] == 33


def test_a_tablebase_survives_a_change_of_folder_or_process(spare, monkeypatch):
    monkeypatch.chdir(spare.parent)
    tablebase = Tablebase.open(spare.name)
    monkeypatch.chdir(spare)
    assert tablebase.probe(POSITION).plies == 33
    assert pickle.loads(pickle.dumps(tablebase)).probe(POSITION).plies == 33


@pytest.mark.parametrize("name", ["R&D", "Ann's", "tables(2)", "my tables"])
def test_the_command_in_a_message_can_be_pasted(tmp_path, name):
    with pytest.raises(MissingTableError) as caught:
        Tablebase.open(tmp_path / name).probe(POSITION)
    command = str(caught.value).split("`")[1]
    assert command[-1] in "'\""
    assert shlex.split(command)[-1] == str(tmp_path / name)


def test_the_hint_for_double_mills_names_the_folder(spare, capsys):
    assert cli.run(["morris", "stats", "--double-mills", "--json", "--tables", str(spare)]) == 0
    out, err = capsys.readouterr()
    assert out == ""
    assert "solve --stones 5 --tables" in err


@pytest.mark.parametrize(
    "call",
    [
        lambda folder: morris.solve(folder, stones=3, threads=0),
        lambda folder: morris.solve(folder, stones=3, threads=1.5),
        lambda folder: morris.solve(folder, stones=3.5),
        lambda folder: morris.solve(folder, stones="4"),
        lambda folder: morris.solve(folder, rules="six", stones=7),
        lambda folder: morris.solve(folder, stones=3, quiet_plies=0),
        lambda folder: morris.solve(folder, rules="morabaraba"),
        lambda folder: morris.verify(folder, samples=-1),
        lambda folder: Tablebase.open(folder).probe_many([], [], threads=-1),
        lambda folder: Tablebase.open(folder).probe_many([[7], [7, 7]], 56),
    ],
)
def test_bad_arguments_are_refused_before_any_work(tmp_path, call):
    with pytest.raises(InputError):
        call(tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_time_left_ignores_a_slow_start():
    pace = output._Pace()
    assert [pace.time_left(*report) for report in [(1, 0), (60, 0.01), (70, 0.02), (1060, 1.01)]] == [
        "",
        "",
        "about 16:20 left",
        "about 0:00 left",
    ]


def test_a_dropped_tablebase_frees_its_blocks_without_the_collector(spare):
    tablebase = Tablebase.open(spare)
    tablebase.probe_moves(POSITION)
    shelf = weakref.ref(tablebase._shelf)
    del tablebase
    assert shelf() is None
