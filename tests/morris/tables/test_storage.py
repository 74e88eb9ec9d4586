"""Nothing lost, nothing wrong: damage, crashes, full disks and other processors."""

import errno
import json
import os
import random
import shutil
import struct
import subprocess
import time
import zlib
from pathlib import Path
from types import SimpleNamespace

import filelock
import pytest
from programs import locate, run_program
from small_game import contents, solve_small_game

from horsemill import cli, morris
from horsemill.errors import CorruptTableError, LimitError, MissingTableError, StorageError, TableError
from horsemill.morris import Position, Tablebase
from horsemill.morris.tables.build import solver, store, tuned
from horsemill.morris.tables.build.retrograde import levels
from horsemill.morris.tables.format.file import MAGIC
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers

NAME = "flying/3-4-0-0.hmt"
POSITION = Position.parse("W../B../.WB/B..B../.../.../W.. w 0 0")


def flip(path, offset):
    data = bytearray(path.read_bytes())
    data[offset] ^= 0x10
    path.write_bytes(data)


def test_a_flipped_byte_is_found_and_never_gives_a_wrong_value(spare):
    size = (spare / NAME).stat().st_size
    for offset in [
        0,
        7,
        8,
        *random.Random(0).sample(range(size), 25),
        *range(size - 1500, size, 41),
        *range(-12, 0),
    ]:
        flip(spare / NAME, offset)
        assert NAME in Path(morris.verify(spare, samples=0).faults[0].split(" is damaged")[0]).as_posix()
        try:
            assert Tablebase.open(spare).probe(POSITION).plies == 33
        except CorruptTableError as error:
            assert f"solve --stones 4 --tables {spare}` rebuilds it" in str(error)
        flip(spare / NAME, offset)


SPOILERS = {
    "cut": (lambda path, _: path.write_bytes(path.read_bytes()[:-100]), CorruptTableError, "cut short"),
    "empty": (lambda path, _: path.write_bytes(b""), CorruptTableError, "does not start"),
    "a byte short": (
        lambda path, _: path.write_bytes(path.read_bytes()[:50] + path.read_bytes()[51:]),
        CorruptTableError,
        "taken out",
    ),
    "deleted": (lambda path, _: path.unlink(), MissingTableError, "is missing"),
    "other rules": (
        lambda path, endings: shutil.copy(endings / "no-flying" / path.name, path),
        CorruptTableError,
        "for no-flying rules",
    ),
    "other stones": (
        lambda path, _: shutil.copy(path.with_name("4-4-0-0.hmt"), path),
        CorruptTableError,
        "table for 4 against 4",
    ),
}


@pytest.mark.parametrize("kind", SPOILERS)
def test_a_bad_file_is_named_and_alone_rebuilt(spare, endings, kind):
    spoil, error, message = SPOILERS[kind]
    before = contents(spare)
    others = {path: path.stat().st_mtime_ns for path in spare.rglob("*.hmt") if path != spare / NAME}
    spoil(spare / NAME, endings)
    tablebase = Tablebase.open(spare)
    assert tablebase.covers(POSITION)
    with pytest.raises(error, match=message):
        tablebase.probe(POSITION)
    with pytest.raises(error, match=message):
        tablebase.probe_many([POSITION.mover], [POSITION.other])
    assert len(morris.verify(spare, samples=5).faults) == 1
    plans = []
    assert morris.solve(spare, stones=4, quiet_plies=None, on_plan=plans.append).files_built == 1
    assert plans[0].damaged == (NAME,)
    assert contents(spare) == before
    assert others == {path: path.stat().st_mtime_ns for path in others}


def test_any_file_of_the_placing_phase_can_be_rebuilt(spare):
    solve_small_game(spare, morris.TOURNAMENT, 4)
    before = contents(spare)
    for name in random.Random(0).sample(sorted(before), 8):
        (spare / name).unlink()
        solve_small_game(spare, morris.TOURNAMENT, 4)
        assert contents(spare) == before


def test_the_manifest_is_checked_too(spare):
    before = contents(spare)
    for offset in range(0, len(before["manifest.json"]), 3):
        flip(spare / "manifest.json", offset)
        assert "manifest.json is damaged" in morris.verify(spare, samples=0).faults[0]
        flip(spare / "manifest.json", offset)
    (spare / "manifest.json").unlink()
    assert not morris.verify(spare, samples=0).ok
    assert morris.solve(spare, stones=4, quiet_plies=None).files_built == 0
    assert contents(spare) == before


def test_a_file_of_a_later_format_is_refused_and_left_alone(spare):
    data = (spare / NAME).read_bytes()
    length = struct.unpack("<I", data[-8:-4])[0]
    covered = data[-12 - length : -12] + struct.pack("<II", 2, length)
    later = data[: -12 - length] + covered + struct.pack("<I", zlib.crc32(covered))
    (spare / NAME).write_bytes(later)
    with pytest.raises(TableError, match="newer horsemill"):
        morris.solve(spare, stones=4, quiet_plies=None)
    assert (spare / NAME).read_bytes() == later


def test_verify_finds_wrong_values_behind_right_checksums(tmp_path, monkeypatch):
    finish = tuned.finish_side

    def one_ply_late(side, workers):
        finish(side, workers)
        side.states[side.states == 251] = 249

    monkeypatch.setattr(tuned, "finish_side", one_ply_late)
    morris.solve(tmp_path, stones=3)
    faults = morris.verify(tmp_path, samples=1000).faults
    assert ["but its moves give" in fault for fault in faults] == [True, True]
    assert ["quiet-100" in fault for fault in faults] == [False, True]


def test_threads_batches_and_earlier_solves_change_no_byte(spare, tmp_path, monkeypatch):
    solve_small_game(spare, morris.CLASSIC, 4, threads=1)
    monkeypatch.setattr(levels, "_BATCH_POSITIONS", 1000)
    solve_small_game(tmp_path / "at once", morris.CLASSIC, 4, threads=5)
    assert contents(tmp_path / "at once") == contents(spare)


def test_the_portable_path_gives_the_same_bytes(spare, tmp_path):
    solve_small_game(spare, morris.TOURNAMENT, 4)
    program = "import sys, small_game; small_game.solve_small_game(sys.argv[1], 'tournament', 4)"
    settings = {"NUMBA_CPU_NAME": "generic", "PYTHONPATH": str(Path(__file__).parents[2])}
    done = run_program("python", "-c", program, tmp_path / "portable", env=settings)
    assert done.returncode == 0, done.stderr
    assert contents(tmp_path / "portable") == contents(spare)


def test_a_killed_solve_goes_on_to_the_same_bytes(endings, tmp_path):
    command = [locate("horsemill"), "morris", "solve", "--stones", "5", "--tables", str(tmp_path)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not (tmp_path / NAME).exists() and process.poll() is None:
            time.sleep(0.005)
        assert Tablebase.open(tmp_path).probe(POSITION).plies == 33
        process.kill()
    assert morris.verify(tmp_path, samples=2).ok
    assert 0 < morris.solve(tmp_path, stones=5, threads=3).files_built < 18
    morris.solve(tmp_path, rules="no-flying", stones=5)
    assert contents(tmp_path) == contents(endings)


@pytest.mark.parametrize(
    ("failure", "status", "message"),
    [
        (OSError(errno.ENOSPC, "No space"), 1, "is full"),
        (KeyboardInterrupt(), 130, "finished tables are kept"),
    ],
)
def test_a_full_disk_or_ctrl_c_spoils_nothing(spare, tmp_path, monkeypatch, capsys, failure, status, message):
    calls = iter(range(2))

    def fail_on_the_third(_):
        if next(calls, None) is None:
            raise failure

    folder = tmp_path / "interrupted"
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail_on_the_third)
        assert (
            cli.run(["morris", "solve", "--stones", "4", "--quiet-plies", "off", "--tables", str(folder)])
            == status
        )
    assert message in capsys.readouterr().err.splitlines()[-1]
    assert morris.verify(folder, samples=2).ok
    assert morris.solve(folder, stones=4, quiet_plies=None).files_built == 2
    assert contents(folder) == contents(spare)


def test_a_second_solve_is_refused(spare):
    with filelock.FileLock(spare / "solve.lock"), pytest.raises(StorageError, match="another solve"):
        morris.solve(spare, stones=5)


def test_a_solve_without_room_is_refused_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setattr(solver, "available_memory", lambda: 10**8)
    with pytest.raises(LimitError, match=r"GB of memory, but 100 MB is free"):
        morris.solve(tmp_path)
    monkeypatch.setattr(solver.shutil, "disk_usage", lambda _: SimpleNamespace(free=10**9))
    with pytest.raises(StorageError, match=r"GB of disk, but .* has 1\.0 GB free"):
        morris.solve(tmp_path)
    assert contents(tmp_path) == {}


def test_probing_writes_nothing_and_loads_no_numerics(spare):
    program = (
        "import sys; from horsemill import morris; "
        "sys.addaudithook(lambda event, args: event == 'open' and str(args[0]).startswith(sys.argv[1])"
        f" and args[2] & {os.O_WRONLY | os.O_RDWR} and sys.exit('a write')); "
        f"print(morris.Tablebase.open(sys.argv[1]).probe(morris.Position.parse('{POSITION}')), "
        "'numpy' in sys.modules)"
    )
    assert run_program("python", "-c", program, spare).stdout == "win in 33 plies False\n"


def test_commands(spare, capsys):
    def run(*arguments):
        status = cli.run(["morris", *arguments, "--tables", str(spare)])
        return status, capsys.readouterr().out

    status, out = run("solve", "--stones", "5", "--json")
    assert (status, json.loads(out)["positions"]) == (0, 61_612_215)
    rows = [json.loads(line) for line in run("stats", "--json")[1].splitlines()]
    assert [(row["mover"], row["other"], row["longest_plies"]) for row in rows[:2]] == [
        (3, 3, 26),
        (3, 4, 33),
    ]
    assert "140,621" in run("stats")[1]
    assert "5 v 3     3,328" in run("stats", "--double-mills")[1]
    assert run("stats", "--rules", "no-flying")[0] == 1
    assert "140,621" in run("stats", "--quiet-plies", "100")[1]
    assert run("stats", "--quiet-plies", "20")[0] == 1
    status, out = run("verify", "--json")
    assert (status, json.loads(out)["ok"], json.loads(out)["faults"]) == (0, True, [])
    flip(spare / NAME, len(MAGIC))
    status, out = run("verify")
    assert status == 1
    assert "block 0 fails its checksum" in out


def test_a_working_file_under_a_tables_name_is_refused(spare):
    with Workers(1) as workers:
        subspace, working = Subspace.of(POSITION), store.Store(spare, workers)
        working.write_scratch(subspace, working.read_rows(subspace, 0, 2), 2)
    (spare / store.SCRATCH / NAME).replace(spare / NAME)
    with pytest.raises(CorruptTableError, match="working file"):
        Tablebase.open(spare).probe_many([POSITION.mover], [POSITION.other])


@pytest.mark.parametrize("options", [[], ["--rules", "twelve"]])
def test_verify_fails_where_it_has_nothing_to_check(spare, capsys, options):
    folder = spare if options else spare.with_name("mistyped")
    assert cli.run(["morris", "verify", "--tables", str(folder), *options]) == 1
    assert f"in {folder}: `horsemill morris solve" in capsys.readouterr().out
