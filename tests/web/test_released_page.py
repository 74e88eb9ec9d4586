"""What version 0.1 left in a browser opens whole: addresses, and the records in the history."""

import pytest
from morris_page import (
    ENDING,
    MISSED_WIN,
    PUZZLE,
    expect_moves,
    expect_position,
    saved,
    tab,
    visit,
)
from playwright.sync_api import expect

from horsemill import morris

# As that version wrote them, after a paste, a variation and a review.
ADDRESS = "#morris?position=..B/B../W.W/....../.../B../..W+w+0+0&rules=tournament&moves=g1-b4"
BLANK = {"comment": "", "preface": "", "nags": [], "variations": []}
ENTRY = {
    "id": "0b0c8a52-6f0e-4c0e-9d53-0d6a4f0c2f11",
    "record": {
        "rules": "tournament",
        "start": MISSED_WIN,
        "draws": {"repetitions": 0, "quiet_plies": 40, "quiet_at_start": 7},
        "tags": {"White": "Zoë", "Result": "0-1"},
        "comment": "Before",
        "turns": [
            {
                "move": "g1-g4",
                "comment": "oops",
                "preface": "",
                "nags": [2],
                "variations": [[{**BLANK, "move": "g1-b4", "preface": "instead"}]],
            },
            {**BLANK, "move": "g7-b4xg4"},
        ],
    },
    "review": {"moves": [{"move": "g1-g4", "judgement": "mistake"}], "deciding_ply": 1},
}


@pytest.mark.parametrize("more", ["", "&mode=play&side=black&level=club", "&mode=edit"])
def test_a_tab_that_was_open_keeps_its_whole_record(page, site_with_tables, more):
    page.goto(f"{site_with_tables}_page/progress")
    page.evaluate("([entry, to]) => history.replaceState(entry, '', to)", [ENTRY, f"/{ADDRESS}{more}"])
    page.reload()
    expect_position(page, MISSED_WIN, "g1-b4", rules="tournament")
    tab(page, "Analyse")
    expect(page.locator("#mistakes button")).to_have_text(["1. g1-g4? · decisive"])
    page.reload()
    game = morris.Game.parse(saved(page, "Save PGN"))
    assert (game.rules.name, game.repetitions, game.quiet_plies) == ("tournament", None, 40)
    assert (game.root.quiet_plies, game.tags["White"]) == (7, "Zoë")
    assert "{Before} 1. g1-g4? {oops} ({instead} 1. g1-b4) 1... g7-b4xg4 0-1" in game.pgn()


def test_bookmarks_open_beside_the_work_that_is_there(page, site_with_tables):
    visit(page, site_with_tables, ENDING, moves="g1-d1,g7-d7", ply=1)
    expect_position(page, ENDING, "g1-d1")
    expect_moves(page, "g1-d1", "g7-d7")
    page.goto(site_with_tables + ADDRESS)
    expect_position(page, MISSED_WIN, "g1-b4", rules="tournament")
    page.goto(f"{site_with_tables}{ADDRESS}&mode=play&side=black&level=club")
    expect(page.locator("#white-name")).to_have_text("horsemill (club)")
    expect(page.locator("#play-status")).to_have_text("Your move.")
    visit(page, site_with_tables, PUZZLE, moves="c4-f4,c5-g4", mode="puzzle", theme="flying", seed=1)
    expect(page.locator("#puzzle-task")).to_contain_text("win in 2 moves")
    expect_position(page, PUZZLE, "c4-f4", "c5-g4")
    tab(page, "Analyse")
    expect(page.locator("#games option")).to_have_count(2)
