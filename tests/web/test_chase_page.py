"""The chase board in a browser."""

import re

import pytest
from playwright.sync_api import expect

from horsemill import chase

KING_AND_KNIGHT = "#chase?white=king@a1&black=knight@h8"

on_both_screens = pytest.mark.parametrize("page", ["desktop", "phone"], indirect=True)


def square(page, name):
    return page.locator(f"#chase-board [data-place={name}]")


def field(page, name):
    return page.locator(f"#chase-form [name={name}]")


def enter(box, text):
    box.fill(text)
    box.press("Tab")


def expect_odds(page, white, black, *game, **options):
    odds = chase.solve(chase.Game(*game, **options)).odds(white, black)
    chances = [f"{chance:.2%}" for chance in (odds.white, odds.never, odds.black)]
    expect(page.locator("#odds[aria-busy=false] .chances b")).to_have_text(chances)


@on_both_screens
def test_it_opens_on_horsemeet(page, site):
    page.goto(site)
    page.get_by_role("link", name="Chase").click()
    expect_odds(page, "a1", "h8", "knight", "knight")
    expect(page.locator(".square.hot")).to_have_count(63)
    expect(page.locator("#length svg rect").first).to_be_attached()
    enter(field(page, "white_start"), "")
    enter(field(page, "black_start"), "")
    expect(page.locator(".chances b")).to_have_text(["50.79%", "0.00%", "49.21%"])
    expect(page.locator("#odds")).to_contain_text("67.0 plies")
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_pieces_board_torus_and_policies(page, site):
    page.goto(site + "#chase")
    field(page, "white_piece").select_option("king")
    field(page, "black_piece").select_option("betza")
    enter(field(page, "black_betza"), "WD")
    enter(field(page, "files"), "5")
    enter(field(page, "ranks"), "4")
    field(page, "torus").check()
    expect_odds(page, "a1", "e4", "king", "WD", "5x4", torus=True)
    field(page, "white_policy").last.check()
    expect_odds(page, "a1", "e4", "king", "WD", "5x4", torus=True, white_policy="best")
    expect(page.locator("#odds")).to_contain_text("White’s best move")
    page.reload()
    expect_odds(page, "a1", "e4", "king", "WD", "5x4", torus=True, white_policy="best")


def test_holes_dragged_starts_and_the_back_button(page, site):
    page.goto(site + KING_AND_KNIGHT)
    square(page, "c3").click()
    expect_odds(page, "a1", "h8", "king", "knight", holes="c3")
    page.locator(".piece.white").drag_to(square(page, "c3"), force=True)
    expect(page.locator(".piece.white")).to_have_attribute("data-square", "a1")
    page.locator(".piece.black").drag_to(square(page, "b4"), force=True)
    expect_odds(page, "a1", "b4", "king", "knight", holes="c3")
    page.go_back()
    expect_odds(page, "a1", "h8", "king", "knight", holes="c3")
    square(page, "c3").press("Enter")
    expect_odds(page, "a1", "h8", "king", "knight")


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_a_finger_drags_a_start(page, site):
    page.goto(site + KING_AND_KNIGHT)
    touches = page.context.new_cdp_session(page)
    for kind, name in [("touchStart", "a1"), ("touchMove", "a3"), ("touchMove", "b5")]:
        box = square(page, name).bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [spot]})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_odds(page, "b5", "h8", "king", "knight")


def test_the_heat_map_and_the_fairest_starts(page, site):
    solution = chase.solve(chase.Game("king", "knight"))
    page.goto(site + KING_AND_KNIGHT + "&heat=white")
    expect_odds(page, "a1", "h8", "king", "knight")
    square(page, "g6").hover()
    expect(page.locator("#square-odds")).to_contain_text(f"g6: White {solution.odds('g6', 'h8').white:.2%}")
    (fairest,) = chase.fair_starts(solution, count=1)
    page.locator("#fairest button").first.click()
    expect(field(page, "white_start")).to_have_value(fairest.white_start)
    expect(field(page, "black_start")).to_have_value(fairest.black_start)


def test_the_designer_s_sheet(page, site):
    page.goto(site + KING_AND_KNIGHT)
    expect(page.locator("#sheet")).to_contain_text("1.52%")
    enter(page.get_by_label("Cap on plies"), "40")
    expect(page.locator("#sheet")).to_contain_text(re.compile(r"17\.66%.*18\.90%.*63\.45%.*1\.24%"))
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as HTML").click()
    assert "63.45%" in download.value.path().read_text(encoding="utf-8")


def test_a_sample_game_ends_in_a_capture(page, site):
    page.goto(site + "#chase?white=wazir@a1&black=target@d1&board=4x1&white_policy=best")
    page.get_by_role("button", name="Play a sample game").click()
    expect(page.locator("#sample-status")).to_have_text("White wins after 5 plies")
    expect(page.locator(".piece.white")).to_have_attribute("data-square", "d1")


def test_near_ties_get_the_warning_that_the_commands_give(page, site, monkeypatch):
    monkeypatch.setattr(chase.Solution, "near_ties", True)
    page.goto(site + KING_AND_KNIGHT)
    expect(page.locator("#odds")).to_contain_text("too close to tell apart")


def test_a_refused_game_leaves_no_old_number(page, site):
    page.goto(site + KING_AND_KNIGHT)
    expect(page.locator("#sheet")).to_contain_text("1.52%")
    enter(field(page, "white_start"), "<b>")
    expect(page.locator("#odds")).to_contain_text("'<b>'")
    expect(page.locator("#chase")).not_to_contain_text("%")


def test_a_stale_answer_never_overwrites_a_newer_one(page, site):
    held = []
    page.route("**/chase/report", lambda route: held.append((route, route.fetch())), times=1)
    page.goto(site + "#chase")
    while not held:
        page.wait_for_timeout(20)
    field(page, "white_piece").select_option("king")
    expect_odds(page, "a1", "h8", "king", "knight")
    newer = page.locator("#odds").inner_text()
    held[0][0].fulfill(response=held[0][1])
    page.wait_for_timeout(200)
    assert page.locator("#odds").inner_text() == newer
