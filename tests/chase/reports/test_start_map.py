import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest

from horsemill import chase
from horsemill.chase.reports.render.shading import BLACK_COLOUR, WHITE_COLOUR, shade

GAME = "map --white king@a1 --black knight --board 4x3 --holes c2"


@pytest.mark.parametrize("side", ["white", "black"])
def test_each_cell_is_the_odds_from_that_start(king_and_knight, side):
    cells = chase.start_map(king_and_knight, **{side: "c2"}).cells
    assert len(cells) == 63
    for cell in cells:
        odds = king_and_knight.odds(*(("c2", cell.square) if side == "white" else (cell.square, "c2")))
        assert (cell.white, cell.black, cell.expected_plies) == pytest.approx(
            (odds.white, odds.black, odds.expected_plies), abs=1e-10
        )


def test_text_csv_and_json_agree(run):
    cells = {cell.pop("square"): cell for cell in run(f"{GAME} --json")[0]["cells"]}
    rows = csv.DictReader(io.StringIO(run(f"{GAME} --format csv")))
    assert {row.pop("square"): {key: float(value) for key, value in row.items()} for row in rows} == cells
    marks = {"a1": "W", "c2": "#"} | {name: f"{100 * cell['white']:.1f}" for name, cell in cells.items()}
    board = [[rank, *(marks[file + rank] for file in "abcd")] for rank in "321"]
    assert [line.split() for line in run(GAME).splitlines()[3:]] == [*board, list("abcd")]


def test_a_terminal_gets_colour(run, monkeypatch):
    monkeypatch.setattr("horsemill.cli.chase.map.use_colour", lambda: True)
    monkeypatch.setattr("click.utils.should_strip_ansi", lambda *_: False)
    assert "\x1b[48;2;" in run(GAME)


def test_the_side_that_leads_gives_its_colour():
    squares = shade(chase.start_map(chase.solve(chase.Game("knight", "knight")), "a1"), "white").squares
    assert (squares["d7"], squares["h8"]) == (("100.0", WHITE_COLOUR), ("0.0", BLACK_COLOUR))


def test_pictures(run):
    run(f"{GAME} --out map.PNG --show never")
    assert Path("map.PNG").read_bytes().startswith(b"\x89PNG")
    run(f"{GAME} --out map.svg --show plies")
    labels = set(ElementTree.parse("map.svg").getroot().itertext())
    assert {f"{cell['expected_plies']:.1f}" for cell in run(f"{GAME} --json")[0]["cells"]} <= labels


def test_a_map_on_which_nothing_ends(run):
    assert run("map --white target@a1 --black target --board 2x1 --show plies").split()[-4:-2] == ["W", "inf"]


def test_a_solution_draws_itself_in_a_notebook(king_and_knight):
    html = king_and_knight._repr_html_()
    assert "<svg" in html and f"{king_and_knight.odds().white:.2%}" in html


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("map --white king --black knight", "neither is given"),
        ("map --white king@a1 --black knight@b1", "both are given"),
        (f"{GAME} --out map.gif", "end the name in one of"),
        (f"{GAME} --out nowhere/map.svg", "no folder nowhere"),
        (f"{GAME} --format png --out map.svg", "the format asked for is png"),
        (f"{GAME} --json --out map.csv", "the format asked for is json"),
        (f"{GAME} --json --format csv", "do not go together"),
    ],
)
def test_refusals(line, cause, run):
    assert cause in run(line, status=2)
