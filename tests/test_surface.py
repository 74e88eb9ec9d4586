"""What programs may rely on stays as it is. To add to it: `python tests/surface.py > tests/surface.txt`."""

from pathlib import Path

from surface import surface

from horsemill import chase, errors, morris

HERE = Path(__file__).parent


def test_the_public_surface_is_the_pinned_one(tmp_path):
    pinned, found = set((HERE / "surface.txt").read_text(encoding="utf-8").splitlines()), surface(tmp_path)
    assert sorted(pinned - found) == [], "these were released, and programs rely on them"
    assert sorted(found - pinned) == [], "these are new: make them private, or pin them for good"


def test_the_manual_lists_every_public_name():
    page = (HERE.parent / "docs" / "public-names.md").read_text(encoding="utf-8")
    names = [*chase.__all__, *morris.__all__, *(name for name in vars(errors) if name.endswith("Error"))]
    assert [name for name in names if f"`{name}`" not in page] == []
