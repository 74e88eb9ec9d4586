"""Reference data beside the checkout. Tests that need it are skipped where it is absent."""

import csv
import json
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="no reference data in ../shared")


def read_rows(name):
    """The rows of a tab-separated reference file, or none without the reference data."""
    if not SHARED.is_dir():
        return []
    with (SHARED / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def read_jsonl(name):
    """The objects of a reference file, one a line, or none without the reference data."""
    return list(map(json.loads, (SHARED / name).read_bytes().splitlines())) if SHARED.is_dir() else []
