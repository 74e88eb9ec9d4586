"""Solving on a Dask cluster of this machine's own processes."""

import gc
import importlib
import os
import subprocess
import sys
import time
import weakref

import psutil
import pytest
from distributed import Client, LocalCluster
from small_game import contents

from horsemill import __version__, cli, morris
from horsemill.errors import SolverError, StorageError
from horsemill.morris.tables.build import cluster, cluster_worker, store
from horsemill.morris.tables.build.plan import plan_steps
from horsemill.morris.tables.format.catalog import all_subspaces

GAMES = [("twelve,stones=4", None), ("lasker", 4)]


def local_cluster(tmp_path, **options):
    quiet = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path / "dask"}
    return LocalCluster(threads_per_worker=1, **quiet, **options)


def eventually(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(tmp_path):
    for rules, stones in GAMES:
        morris.solve(tmp_path / "plain", rules=rules, stones=stones)
    folder, plans = tmp_path / "shared", []

    def die_while_writing_a_table_of_lasker():
        write = store.write_atomically

        def write_and_die(path, pieces, **options):
            def cut_short():
                yield next(iter(pieces))
                psutil.Process().kill()

            write(path, cut_short() if "lasker" in path.relative_to(folder).parts else pieces, **options)

        store.write_atomically = write_and_die
        return os.getpid()

    with local_cluster(tmp_path, n_workers=2) as local:
        # Closed before the solve, since a command has no client but its own.
        with Client(local) as client:
            first = min(client.nthreads())
            victim = psutil.Process(client.run(die_while_writing_a_table_of_lasker, workers=[first])[first])
        for rules, stones in GAMES:
            morris.solve(
                folder, rules=rules, stones=stones, scheduler=local.scheduler_address, on_plan=plans.append
            )
        assert not victim.is_running()
        with Client(local) as client:
            eventually(lambda: set(client.run(lambda: cluster_worker._kept.size).values()) == {0})
    assert plans[0].threads == 2
    assert contents(folder) == contents(tmp_path / "plain")


def deadly(graves, victims):
    """A `run_job` that ends the first workers to take a job. Each leaves a file in `graves`."""

    def run_or_die(*task):
        if len(list(graves.glob("*.dead"))) < victims:
            (graves / f"{os.getpid()}.dead").touch()
            psutil.Process().kill()
        cluster_worker.run_job(*task)

    return run_or_die


def test_the_only_worker_may_die_and_be_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "run_job", deadly(tmp_path, victims=1))
    with local_cluster(tmp_path, n_workers=1) as local:
        morris.solve(tmp_path / "shared", rules="three", scheduler=local.scheduler_address)
    morris.solve(tmp_path / "plain", rules="three")
    assert len(list(tmp_path.glob("*.dead"))) == 1
    assert contents(tmp_path / "shared") == contents(tmp_path / "plain")


def test_no_result_is_fetched_since_its_worker_may_have_died(tmp_path, monkeypatch):
    monkeypatch.setattr("distributed.Future.result", lambda *_: pytest.fail("a result was fetched"))
    with local_cluster(tmp_path, n_workers=1) as local:
        morris.solve(tmp_path / "shared", rules="three", scheduler=local.scheduler_address)
    assert morris.verify(tmp_path / "shared", samples=1).faults == ()


def test_a_job_that_ends_worker_after_worker_ends_the_solve(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "run_job", deadly(tmp_path, victims=3))
    monkeypatch.setattr(cluster, "_MOST_LOSSES", 2)
    with local_cluster(tmp_path, n_workers=1) as local, pytest.raises(SolverError, match="every worker"):
        morris.solve(tmp_path / "shared", rules="three", scheduler=local.scheduler_address)
    assert len(list(tmp_path.glob("*.dead"))) == 2


def test_a_worker_drops_the_job_of_a_killed_solve_and_frees_its_memory(tmp_path):
    def never_finish_a_step():
        def take(_taker, _step, report):
            weakref.finalize(cluster_worker._kept._arena, (tmp_path / "freed").touch)
            (tmp_path / "begun").touch()
            while True:
                report(0)
                time.sleep(0.01)

        cluster_worker.StepTaker.take, cluster_worker._IDLE_SECONDS = take, 0.1
        cluster_worker.available_memory = lambda: 1 << 40
        gc.disable()  # An idle worker may not collect for a long time.

    def ask(question, *arguments):
        (answer,) = client.run(question, *arguments).values()
        return answer

    command = [sys.executable, "-m", "horsemill", "morris", "solve", "--stones", "4", "--tables", tmp_path]
    with local_cluster(tmp_path, n_workers=1) as local, Client(local) as client:
        ask(never_finish_a_step)
        with subprocess.Popen([*command, "--scheduler", local.scheduler_address]) as solve:
            try:
                eventually((tmp_path / "begun").exists)
                kept = ask(lambda: cluster_worker._kept.size)
                assert kept > 0
                assert ask(cluster_worker.check_worker, tmp_path, __version__) == (1 << 40) + kept
            finally:
                solve.kill()
        eventually((tmp_path / "freed").exists)


class NotInstalled:
    """Fails to arrive, as our functions do on a worker without horsemill."""

    def __reduce__(self):
        return importlib.import_module, ("not_installed",)


def test_a_worker_without_the_folder_or_the_same_version_is_refused(tmp_path, monkeypatch):
    steps = plan_steps(all_subspaces(morris.Rules("three")), [], lambda *_: False)
    lock = tmp_path / "tables" / "solve.lock"

    def refused(address, error, message):
        with cluster.connected(address) as crew:
            with pytest.raises(error, match=message):
                crew.least_memory(lock)
            with pytest.raises(error, match=message):
                crew.take(lock, steps, pytest.fail)

    with local_cluster(tmp_path, n_workers=1) as local:
        refused(local.scheduler_address, StorageError, "does not see")
        monkeypatch.setattr(cluster, "__version__", "0.0.1")
        refused(local.scheduler_address, SolverError, "install 0.0.1 there")
        monkeypatch.setattr(cluster, "check_worker", NotInstalled())
        with pytest.raises(SolverError, match=r"cannot run horsemill.*not_installed"):
            morris.solve(tmp_path / "other", rules="three", scheduler=local.scheduler_address)
    assert not lock.parent.exists()


def test_the_command_says_in_one_line_that_the_scheduler_went_away(tmp_path):
    command = [sys.executable, "-m", "horsemill", "morris", "solve", "--rules", "lasker", "--stones", "4"]
    with local_cluster(tmp_path, n_workers=1) as local:
        command += ["--tables", str(tmp_path / "tables"), "--scheduler", local.scheduler_address]
        solve = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        while solve.poll() is None and not any(tmp_path.glob("tables/*/*.hmt")):
            time.sleep(0.01)
        local.sync(local.scheduler.close)
    _, err = solve.communicate()
    assert "Traceback" not in err
    assert err.splitlines()[-1].startswith("horsemill: the scheduler went away")
    assert solve.returncode == 1


def test_the_scheduler_may_also_go_away_between_two_jobs(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_WAIT_SECONDS", 5)

    def look_for_workers_too_late(local):
        with cluster.connected(local.scheduler_address) as crew:
            local.sync(local.scheduler.close)
            crew.threads()

    with local_cluster(tmp_path, n_workers=0) as local, pytest.raises(SolverError, match="went away"):
        look_for_workers_too_late(local)


def test_without_dask_the_option_says_how_to_get_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert cli.run(["morris", "solve", "--scheduler", "tcp://127.0.0.1:1", "--tables", str(tmp_path)]) == 2
    assert "pip install horsemill[cluster]" in capsys.readouterr().err


@pytest.mark.parametrize("address", ["inproc://nobody", "no scheme://here"])
def test_an_address_without_a_scheduler_is_bad_input(tmp_path, monkeypatch, capsys, address):
    monkeypatch.setattr(cluster, "_WAIT_SECONDS", 0.2)
    assert cli.run(["morris", "solve", "--scheduler", address, "--tables", str(tmp_path)]) == 2
    assert "no Dask scheduler answers" in capsys.readouterr().err
