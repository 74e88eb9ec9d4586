"""The cache of compiled code. Importing a small package afresh stands for a new process."""

import importlib
import os
import sys

import pytest

from horsemill import compiling

KERNELS = """
from horsemill.compiling import compiled
from toy.sibling import helpers

@compiled(nogil=True)
def answer(x):
    return helpers.scaled(x)

def adding(amount):
    @compiled()
    def add(x):
        return answer(x) + amount
    return add
"""
HELPERS = """
import numba
from toy.sibling.constants import FACTOR

@numba.njit
def scaled(x):
    return x * FACTOR
"""


@pytest.fixture
def toy(tmp_path, monkeypatch):
    folder = tmp_path / "toy"
    (folder / "sibling").mkdir(parents=True)
    (folder / "kernels.py").write_text(KERNELS)
    (folder / "sibling/helpers.py").write_text(HELPERS)
    (folder / "sibling/constants.py").write_text("FACTOR = 2")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(compiling.numba.config, "CACHE_DIR", "")
    return folder


def run(call=lambda kernels: kernels.answer(10)):
    """The result, and how often compiling was announced."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
        del sys.modules[name]
    told = []
    with compiling.on_compile(lambda: told.append(1)):
        return call(importlib.import_module("toy.kernels")), len(told)


def test_only_a_change_to_what_a_kernel_reaches_compiles_it_again(toy):
    assert [run(), run()] == [(20, 1), (20, 0)]
    (toy / "kernels.py").write_text("# a remark\nUNUSED = 1\n" + KERNELS)
    assert run() == (20, 0)
    (toy / "sibling/constants.py").write_text("FACTOR = 3")
    assert run() == (30, 1)
    (toy / "sibling/helpers.py").write_text(HELPERS.replace("*", "+"))
    assert run() == (13, 1)
    assert len(list(toy.rglob("*.nbc"))) == 1


def test_closures_are_cached_apart(toy):
    assert run(lambda kernels: kernels.adding(1)(10)) == (21, 1)
    assert run(lambda kernels: kernels.adding(2)(10)) == (22, 1)
    assert run(lambda kernels: [kernels.adding(amount)(10) for amount in (1, 2)]) == ([21, 22], 0)


def test_a_damaged_entry_mends_itself(toy):
    run()
    (entry,) = toy.rglob("*.nbc")
    whole = entry.read_bytes()
    for damaged in (b"", whole[:-9], whole[:900] + bytes(50) + whole[950:]):
        entry.write_bytes(damaged)
        assert [run(), run()] == [(20, 1), (20, 0)]


def test_a_full_disk_or_no_place_for_a_cache_does_no_harm(toy, monkeypatch):
    def full(*arguments, **options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(type(toy), "replace", full)
    assert run() == (20, 1)
    assert not list((toy / "__pycache__").iterdir())
    monkeypatch.setattr(os, "makedirs", full)
    assert run() == (20, 1)
