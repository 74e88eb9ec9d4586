"""Solving on a Dask cluster of this machine's own processes."""

import os
import sys
import threading
import time

import psutil
import pytest
from distributed import Client, LocalCluster
from small_game import contents

from horsemill import cli, morris
from horsemill.morris.tables.build import cluster

GAMES = [("twelve,stones=4", None), ("lasker", 4)]


def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(tmp_path):
    for rules, stones in GAMES:
        morris.solve(tmp_path / "plain", rules=rules, stones=stones)
    folder, plans = tmp_path / "shared", []
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path / "dask"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as local, Client(local) as client:
        victim = psutil.Process(next(iter(client.run(os.getpid).values())))

        def kill_midway():
            while victim.is_running() and not any(folder.glob("lasker/*.hmt")):
                time.sleep(0.01)
            victim.kill()

        threading.Thread(target=kill_midway, daemon=True).start()
        for rules, stones in GAMES:
            morris.solve(
                folder, rules=rules, stones=stones, scheduler=local.scheduler_address, on_plan=plans.append
            )
        assert not victim.is_running()
    assert plans[0].threads == 2
    assert contents(folder) == contents(tmp_path / "plain")


def test_without_dask_the_option_says_how_to_get_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert cli.run(["morris", "solve", "--scheduler", "tcp://127.0.0.1:1", "--tables", str(tmp_path)]) == 2
    assert "pip install horsemill[cluster]" in capsys.readouterr().err


@pytest.mark.parametrize("address", ["inproc://nobody", "no scheme://here"])
def test_an_address_without_a_scheduler_is_bad_input(tmp_path, monkeypatch, capsys, address):
    monkeypatch.setattr(cluster, "_WAIT_SECONDS", 0.2)
    assert cli.run(["morris", "solve", "--scheduler", address, "--tables", str(tmp_path)]) == 2
    assert "no Dask scheduler answers" in capsys.readouterr().err
