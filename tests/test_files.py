"""Errors, files, signals and the machine's limits: what every command stands on."""

import os
import pickle
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from horsemill import files, machine
from horsemill.cli import signals
from horsemill.cli.output import check_out
from horsemill.errors import DiskFullError, InputError, ParseError
from horsemill.files import claim_new, save_partial, write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "f.pgn"
    path.write_bytes(b"old")
    return path


def test_an_error_keeps_its_place_and_cause_apart_even_between_processes():
    error = pickle.loads(pickle.dumps(ParseError("no move", "line 3").at("f.pgn")))
    assert (type(error), error.place, error.cause) == (ParseError, "f.pgn, line 3", "no move")
    assert str(error) == "f.pgn, line 3: no move"
    assert (ParseError("bad").place, str(ParseError("bad").at("f"))) == (None, "f: bad")


def test_writing_replaces_the_content_and_keeps_the_mode(old):
    old.chmod(0o600)
    mode = stat.S_IMODE(old.stat().st_mode)
    write_atomically(old, iter([b"n", b"ew"]))
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", mode)
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(28, "No space"), DiskFullError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failure_half_way_leaves_the_old_file_and_nothing_else(old, failure, raised):
    def pieces():
        yield b"new"
        raise failure

    with pytest.raises(raised):
        write_atomically(old, pieces())
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"old", [old])


def test_a_rename_waits_for_a_file_that_windows_holds(old, monkeypatch):
    refusals, replace = [PermissionError(13, "in use")] * 2, Path.replace

    def held(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    write_atomically(old, b"new")
    assert old.read_bytes() == b"new"


def test_no_two_claims_share_a_name(old):
    with ThreadPoolExecutor(8) as pool:
        names = {path.name for path in pool.map(claim_new, [old] * 8)}
    assert names == {f"f-{number}.pgn" for number in range(2, 10)}
    assert old.read_bytes() == b"old"


def test_a_part_never_replaces_earlier_work(old):
    saved = [save_partial(path, b"part").name for path in (old, old, old.with_name("g.pgn"))]
    assert saved == ["f.partial.pgn", "f.partial-2.pgn", "g.pgn"]
    assert old.read_bytes() == b"old"


def test_out_is_checked_without_a_trace(old, monkeypatch):
    for name in ("f.pgn", "g.PGN", "g.txt", "g"):
        check_out(old.with_name(name), None, "-", "no such file", suffixes=[".pgn"])
    for out, cause in [
        (old.parent, "is a folder"),
        (old / "x", "no folder"),
        (old.with_name("x.pdf"), "no .pdf"),
    ]:
        with pytest.raises(InputError, match=cause):
            check_out(out, suffixes=[".pgn"])
    with old.open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        for source in ("-", old.parent / "." / old.name):
            with pytest.raises(InputError, match="is the input"):
                check_out(old, source)
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"old", [old])


def test_a_full_disk_is_found_before_the_work(old, monkeypatch):
    def full(path, data):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(DiskFullError, match=r"f\.pgn: the disk is full"):
        files.check_writable(old)


SAVER = """
import pathlib, sys, time
from horsemill import cli

@cli.horsemill.command()
def work():
    try:
        print("ready", flush=True)
        time.sleep(60)
    except KeyboardInterrupt:
        print("saving", flush=True)
        time.sleep(0.2)
        pathlib.Path("saved").touch()
        raise

cli.main()
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_acts_as_ctrl_c_and_a_second_does_not_stop_the_saving(name, tmp_path):
    command = [sys.executable, "-c", SAVER, "work"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        for _ in range(2):
            process.stdout.readline()
            process.send_signal(getattr(signal, name))
        assert process.wait() == 130
    assert (tmp_path / "saved").exists()


@posix_only
def test_work_is_saved_when_the_terminal_is_gone(tmp_path):
    window, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen([sys.executable, "-c", SAVER, "work"], cwd=tmp_path, **streams) as process:
        os.close(terminal)
        while b"\n" not in os.read(window, 100):
            pass
        os.close(window)
        process.send_signal(signal.SIGHUP)
        assert process.wait() == 130
    assert (tmp_path / "saved").exists()


def test_a_closing_windows_console_interrupts_and_then_waits(monkeypatch):
    done = []
    monkeypatch.setattr(signals._thread, "interrupt_main", done.append)
    monkeypatch.setattr(signals.time, "sleep", lambda seconds: done.append("waited"))
    assert [signals.on_console_event(event) for event in (0, 2)] == [False, True]
    assert done == [signal.SIGTERM, "waited"]


@pytest.mark.parametrize(
    "tree",
    [
        {
            "own": "0::/jobs/7\n",
            "jobs/7/cpu.max": "max 100000",
            "jobs/7/memory.max": "max",
            "jobs/cpu.max": "250000 100000",
            "jobs/memory.max": "9000",
            "jobs/memory.current": "5000",
            "jobs/memory.stat": "anon 4000\nactive_file 300\ninactive_file 700\n",
        },
        {
            "own": "4:cpu,cpuacct:/docker/ab\n3:memory:/docker/ab\n",
            "cpu,cpuacct/cpu.cfs_quota_us": "300000",
            "cpu,cpuacct/cpu.cfs_period_us": "100000",
            "memory/memory.limit_in_bytes": "9000",
            "memory/memory.usage_in_bytes": "5000",
            "memory/memory.stat": "total_inactive_file 1000\n",
        },
    ],
    ids=["cgroups 2", "cgroups 1"],
)
def test_a_containers_limits_count(tree, tmp_path, monkeypatch):
    for name, content in tree.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    monkeypatch.setattr(machine, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    assert (machine.thread_count(), machine.available_memory()) == (3, 5000)
