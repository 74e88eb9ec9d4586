"""The Morris board in a browser."""

import re
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from horsemill import morris
from horsemill.web import limits

START = ".../.../.../....../.../.../... w 9 9"
ENDING = "..B/.W./W.W/B...../B../.B./..W w 0 0"
TWO_MILLS = ".WW/B.B/.../W...../.../B.B/W.. w 5 5"
DOUBLE_MILL = ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"
# White, with three stones, wins at once by g1-d5. After g1-g4, Black wins by g7-b4.
MISSED_WIN = "..B/B../W.W/....../.../B../..W w 0 0"
# Only d2-c3 wins, with two open mills.
FORK = ".../.../W../...B../.W./.WB/.B. w 0 0"

on_both_screens = pytest.mark.parametrize("page", ["desktop", "phone"], indirect=True)


def visit(page, site, position=START, **fields):
    page.goto(f"{site}#morris?{urlencode({'position': position, **fields})}")
    expect(page.locator("#position")).not_to_have_value("")


def point(page, name):
    return page.locator(f"#morris-board [data-place={name}]")


def pick(page, *names):
    """Click or touch each point. Forced, since a value's badge may lie on it."""
    for name in names:
        (point(page, name).tap if page.viewport_size["width"] < 500 else point(page, name).click)(force=True)


def expect_position(page, start, *moves, rules="classic"):
    position = morris.Position.parse(start, rules=rules)
    for move in moves:
        position = position.play(move)
    expect(page.locator("#position")).to_have_value(str(position))
    drawn = page.locator(".stone").evaluate_all("stones => stones.map(stone => stone.dataset.stone)")
    occupied = position.white | position.black
    assert set(drawn) == {name for bit, name in enumerate(morris.POINT_NAMES) if occupied >> bit & 1}


def paste(page, text):
    page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const event = new ClipboardEvent("paste", { clipboardData, bubbles: true });
            document.activeElement.dispatchEvent(event);
        }""",
        text,
    )


def saved(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_text(encoding="utf-8")


@on_both_screens
def test_without_tables_it_estimates_and_says_how_to_build_them(page, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(site)
    expect(page.locator(".badge.estimate")).to_have_count(24)
    expect(page.locator("#values .estimate")).to_have_text([re.compile(r"≈ [+−±]\d")] * 24)
    expect(page.locator("#values .proven, .badge.proven")).to_have_count(0)
    expect(page.get_by_text("horsemill morris solve")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert all(url.startswith(site) for url in asked)


def test_with_tables_every_move_shows_its_proven_value(page, site_with_tables, endings):
    with morris.Tablebase.open(endings) as tables:
        outcomes = tables.probe_moves(morris.Position.parse(ENDING))
    visit(page, site_with_tables, ENDING)
    expect(page.locator("#values .proven")).to_have_count(len(outcomes))
    for move, outcome in outcomes.items():
        words = outcome.value.title() + (f" in {outcome.plies}" if outcome.plies else "")
        expect(page.locator(f"[data-move='{move}'] .pill")).to_have_text(words)
        expect(page.locator(f".badge.proven[data-badge='{move.step}']")).to_be_visible()
    expect(page.locator("#no-table")).to_be_hidden()
    page.locator("[data-badge=g1-d1]").click()
    expect_position(page, ENDING, "g1-d1")


@on_both_screens
def test_a_flight_and_a_capture_by_clicks(page, site_with_tables):
    visit(page, site_with_tables, MISSED_WIN)
    expect(page.locator("#verdict")).to_have_text("White wins in 1 ply")
    pick(page, "g1")
    expect(page.locator(".badge")).to_have_count(18)
    expect(page.locator("[data-badge=d5] text")).to_have_text("W1")
    pick(page, "d5")
    expect(page.locator("#white-prompt")).to_have_text("Mill! Take a stone")
    pick(page, "b2")
    expect_position(page, MISSED_WIN, "g1-d5xb2")
    expect(page.locator("#ending")).to_contain_text("1-0")
    expect(page.locator(".mill")).to_have_count(1)


def test_dragging(page, site_with_tables):
    visit(page, site_with_tables, ENDING)
    point(page, "g1").drag_to(point(page, "a7"), force=True)
    expect_position(page, ENDING)
    point(page, "d6").drag_to(point(page, "d5"), force=True)
    expect(page.locator(".prey")).to_have_count(4)
    pick(page, "c3")
    expect_position(page, ENDING, "d6-d5xc3")


def test_the_keyboard_alone(page, site_with_tables):
    visit(page, site_with_tables, ENDING)
    point(page, "a7").focus()
    for key in ["ArrowRight", "ArrowDown", "Enter", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect_position(page, ENDING, "d6-f6")
    page.keyboard.type("g7-a1\n")
    expect(page.get_by_role("alert")).to_contain_text("g7-a1 is illegal")
    page.locator("#typed-move").fill("G7-D7")
    page.keyboard.press("Enter")
    expect_position(page, ENDING, "d6-f6", "g7-d7")


def test_two_mills_take_two_stones_under_tournament_rules(page, site):
    visit(page, site, TWO_MILLS)
    page.get_by_label("Rules").select_option("tournament")
    expect(page).to_have_url(re.compile("rules=tournament"))
    pick(page, "a7", "f6")
    expect(page.locator("#white-prompt")).to_have_text("Take one more stone")
    pick(page, "b6")
    expect_position(page, TWO_MILLS, "a7xb6xf6", rules="tournament")


def test_a_double_mill_is_marked(page, site):
    visit(page, site, DOUBLE_MILL)
    expect(page.locator("#tactics")).to_contain_text("White has a double mill: e3-d3")
    expect(page.locator(".double-mill")).to_have_count(2)


@on_both_screens
def test_setting_up_a_position(page, site_with_tables):
    visit(page, site_with_tables, ENDING)
    page.get_by_role("button", name="Set up").click()
    page.get_by_label("White in hand", exact=True).fill("9")
    expect(page.locator("#edit-status")).to_have_class(re.compile("wrong"))
    expect(page.get_by_role("button", name="Analyse it")).to_be_disabled()
    page.get_by_role("button", name="Clear").click()
    pick(page, "c5", "e5", "g1", "a1", "a1")
    page.get_by_role("radio", name="Black").check()
    pick(page, "g7", "b6", "b2")
    page.get_by_role("button", name="Analyse it").click()
    expect(page.locator("#verdict")).to_have_text("White wins in 1 ply")
    expect_position(page, MISSED_WIN)
    page.go_back()
    expect_position(page, ENDING)


def test_a_stone_set_on_the_board_leaves_a_full_hand(page, site_with_tables):
    visit(page, site_with_tables, mode="edit")
    expect(page.locator("#edit-status")).to_have_text("A legal position.")
    pick(page, "a7", "d7")
    expect_position(page, "WW./.../.../....../.../.../... w 7 9")


def test_the_back_button_undoes_a_deletion(page, site_with_tables):
    visit(page, site_with_tables, MISSED_WIN)
    paste(page, f'[FEN "{morris.Position.parse(ENDING).fen()}"]\n\n1. g1-d1 {{kept}} g7-d7 *')
    page.locator("#notation .move", has_text="g1-d1").click()
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#notation .move")).to_have_count(0)
    page.go_back()
    expect(page.locator("#notation .move")).to_have_count(2)
    expect(page.locator(".comment")).to_have_text("kept")


def test_the_address_catches_up_when_the_browser_ignores_a_change(page, site_with_tables):
    visit(page, site_with_tables, ENDING)
    pick(page, "g1", "d1")
    expect_position(page, ENDING, "g1-d1")
    page.evaluate("() => { history.replaceState = () => delete history.replaceState; }")
    page.keyboard.press("ArrowLeft")
    expect_position(page, ENDING)
    expect(page).to_have_url(re.compile("ply=0"))


def test_the_space_bar_plays_the_best_move_even_after_a_click_on_a_button(page, site_with_tables):
    visit(page, site_with_tables, MISSED_WIN)
    expect(page.locator("#verdict")).to_have_text("White wins in 1 ply")
    page.get_by_role("button", name="Analyse", exact=True).click()
    page.keyboard.press("Space")
    expect(page.locator("#ending")).to_contain_text("1-0")


def test_a_position_pasted_after_a_typed_move_is_read(page, site_with_tables):
    visit(page, site_with_tables, ENDING)
    page.keyboard.type("g1-d1\n")
    expect_position(page, ENDING, "g1-d1")
    expect(page.locator("#typed-move")).to_be_focused()
    paste(page, MISSED_WIN)
    expect_position(page, MISSED_WIN)


def test_reload_back_and_bookmarks(page, site_with_tables):
    visit(page, site_with_tables, ENDING)
    pick(page, "g1", "d1")
    expect_position(page, ENDING, "g1-d1")
    pick(page, "g7", "d7")
    expect_position(page, ENDING, "g1-d1", "g7-d7")
    page.reload()
    expect_position(page, ENDING, "g1-d1", "g7-d7")
    page.go_back()
    expect_position(page, ENDING, "g1-d1")
    bookmark = page.url
    page.go_back()
    expect_position(page, ENDING)
    page.goto("about:blank")
    page.goto(bookmark)
    expect_position(page, ENDING, "g1-d1")


def test_a_bad_address_says_why_and_still_gives_a_board(page, site):
    visit(page, site, moves="d6,d6")
    expect(page.get_by_role("alert")).to_contain_text("d6 is illegal")
    expect_position(page, START)


def test_review_variation_and_saving(page, site_with_tables):
    visit(page, site_with_tables, ENDING)
    paste(page, f'[FEN "{morris.Position.parse(MISSED_WIN).fen()}"]\n\n1. g1-g4 {{oops}} g7-b4xg4 0-1')
    expect(page.locator("#mistakes button")).to_have_text(["1. g1-g4? · decisive"])
    expect(page.locator("#graph .dot")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect_position(page, MISSED_WIN, "g1-g4", "g7-b4xg4")
    page.get_by_role("button", name="Next mistake").click()
    expect(page.locator("#judgement")).to_contain_text("mistake, from a win to a loss. Best was g1-d5x")
    page.keyboard.press("ArrowLeft")
    expect_position(page, MISSED_WIN)
    pick(page, "g1", "b4")
    expect(page.locator(".variation")).to_have_text("1. g1-b4")
    page.reload()
    expect(page.locator("#mistakes button")).to_have_count(1)
    assert "1. g1-g4 {oops} (1. g1-b4) 1... g7-b4xg4 0-1" in saved(page, "Save PGN")
    assert ElementTree.fromstring(saved(page, "Save SVG")).tag.endswith("svg")
    page.get_by_role("button", name="Promote").click()
    assert morris.Game.parse(saved(page, "Save PGN")).result().score == "*"


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_a_phone_shows_the_board_and_the_mistakes_together(page, site_with_tables):
    visit(page, site_with_tables, MISSED_WIN, moves="g1-g4", ply=0)
    page.get_by_role("button", name="Review the game").tap()
    expect(page.locator("#mistakes button")).to_have_count(1)
    page.evaluate("scrollTo(0, 0)")
    for shown in ("#morris-board", "#graph", "#mistakes"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=0.99)


def test_a_dropped_file_s_names_and_comments_stay_text(page, site):
    markup = "<img src=x onerror=alert(1)>"
    record = f'[White "{markup}"]\n[Black "Zoë"]\n\n1. d6 {{{markup}}} *\n\n[White "Second"]\n\n1. a1 *\n'
    visit(page, site)
    dropped = page.evaluate_handle(
        """bytes => {
            const data = new DataTransfer();
            data.items.add(new File([new Uint8Array(bytes)], "games.pgn"));
            return data;
        }""",
        list(record.encode("latin-1")),
    )
    page.dispatch_event("#morris-board", "drop", {"dataTransfer": dropped})
    expect(page.locator("#white-name")).to_have_text(markup)
    expect(page.locator("#black-name")).to_have_text("Zoë")
    expect(page.locator(".comment")).to_have_text(markup)
    expect(page.locator("main img")).to_have_count(0)
    page.get_by_label("Games in the file").select_option(index=1)
    expect(page.locator("#white-name")).to_have_text("Second")


def test_playing_the_engine(page, site_with_tables):
    visit(page, site_with_tables, MISSED_WIN)
    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_label("Level").select_option("perfect")
    expect(page.locator(".badge")).to_have_count(0)
    pick(page, "g1", "g4")
    expect(page.locator("#play-status")).to_have_text(re.compile("You lose: White has fewer"))
    page.get_by_role("button", name="Take back").click()
    expect_position(page, MISSED_WIN)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#play-status")).to_contain_text("Try g1-d5x")


def test_playing_on_from_a_record_leaves_the_record_as_it_was(page, site_with_tables):
    visit(page, site_with_tables, MISSED_WIN)
    paste(page, f'[White "Al"]\n[FEN "{morris.Position.parse(ENDING).fen()}"]\n\n1. g1-d1 g7-d7 1-0')
    expect(page.locator("#white-name")).to_have_text("Al")
    page.keyboard.press("End")
    expect_position(page, ENDING, "g1-d1", "g7-d7")
    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_role("button", name="Take back").click()
    expect_position(page, ENDING)
    expect(page.locator("#notation .move")).to_have_count(2)
    pick(page, "g1", "g4")
    expect(page.locator("#notation .move")).to_have_text(["g1-g4", re.compile("-")])
    assert morris.Game.parse(saved(page, "Save PGN")).tags["White"] == "You"
    page.go_back()
    page.go_back()
    expect(page.locator("#notation .move")).to_have_text([re.compile("g1-d1"), re.compile("g7-d7")])
    assert morris.Game.parse(saved(page, "Save PGN")).tags["White"] == "Al"


def test_the_engine_opens_when_the_user_takes_black(page, site):
    visit(page, site, mode="play", side="black", level="beginner")
    expect(page.locator(".stone.white")).to_have_count(1)
    expect(page.locator("#play-status")).to_have_text("Your move.")


def test_a_puzzle_from_the_tables(page, site_with_tables, monkeypatch):
    monkeypatch.setattr(limits, "PUZZLE_SECONDS", 80.0)  # The seed ends the hunt, not a slow machine's clock.
    with page.expect_response("**/puzzle") as response:
        visit(page, site_with_tables, ENDING, mode="puzzle", seed=1)
    puzzle = response.value.json()
    expect(page.locator("#puzzle-task")).to_have_text(puzzle["task"])
    expect(page.locator(".badge")).to_have_count(0)
    page.get_by_role("button", name="Show the answer").click()
    expect_position(page, puzzle["position"], puzzle["solution"])
    expect(page.locator("#notation .move")).to_have_text(puzzle["line"])


def test_a_puzzle_is_played_to_its_end_by_any_equally_fast_win(page, site_with_tables):
    line = ["d2-c3", "e4-a7", "c5-e3xa7"]
    puzzle = {"position": FORK, "task": "Win in 2 moves", "plies": 3, "line": line, "themes": ["flying"]}
    page.route("**/puzzle", lambda route: route.fulfill(json=puzzle))
    visit(page, site_with_tables, ENDING, mode="puzzle", seed=1)
    expect(page.locator("#puzzle-task")).to_have_text(puzzle["task"])
    page.keyboard.type("c5-g4\n")
    expect(page.locator("#puzzle-status")).to_contain_text("c5-g4 only draws")
    expect_position(page, FORK)
    pick(page, "d2", "c3")
    expect_position(page, FORK, *line[:2])
    expect(page.locator("#puzzle-status")).to_contain_text("Keep going")
    pick(page, "d3", "c4", "f2")
    expect(page.locator("#puzzle-status")).to_contain_text("Solved")
    expect_position(page, FORK, *line[:2], "d3-c4xf2")


def test_a_refused_analysis_leaves_no_old_value(page, site_with_tables):
    visit(page, site_with_tables, MISSED_WIN)
    expect(page.locator("#gauge")).to_have_class("gauge proven win")
    page.route("**/analyze*", lambda route: route.fulfill(status=409, json={"error": "a table is gone"}))
    pick(page, "g1", "g4")
    expect(page.locator("#source")).to_have_text("A table is gone")
    expect(page.locator("#gauge")).to_have_class("gauge off")
    expect(page.locator(".badge")).to_have_count(0)


def test_a_stale_analysis_never_overwrites_a_newer_one(page, site_with_tables):
    held = []
    page.route("**/api/morris/analyze*", lambda route: held.append((route, route.fetch())), times=1)
    visit(page, site_with_tables, MISSED_WIN)
    while not held:
        page.wait_for_timeout(20)
    pick(page, "g1", "g4")
    expect(page.locator("#verdict")).to_have_text("Black wins in 1 ply")
    held[0][0].fulfill(response=held[0][1])
    page.wait_for_timeout(200)
    assert page.locator("#verdict").inner_text() == "Black wins in 1 ply"
