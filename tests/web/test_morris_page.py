"""The Morris board, its values and the Set up tab, in a browser."""

import re

import pytest
from morris_page import (
    DOUBLE_MILL,
    ENDING,
    MISSED_WIN,
    PUZZLE,
    START,
    expect_position,
    interrupt,
    on_both_screens,
    paste,
    pick,
    point,
    press,
    tab,
    visit,
    without,
)
from playwright.sync_api import expect

from horsemill import morris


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
    page.get_by_label("Open games").select_option(index=0)
    expect_position(page, ENDING)


def test_a_stone_set_on_the_board_leaves_a_full_hand(page, site_with_tables):
    visit(page, site_with_tables, mode="edit")
    expect(page.locator("#edit-status")).to_have_text("A legal position.")
    pick(page, "a7", "d7")
    expect_position(page, "WW./.../.../....../.../.../... w 7 9")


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


def test_a_bad_address_says_why_and_still_gives_a_board(page, site):
    visit(page, site, moves="d6,d6")
    expect(page.get_by_role("alert")).to_contain_text("d6 is illegal")
    expect_position(page, START)


def test_a_mistyped_part_of_the_address_is_named(page, site):
    visit(page, site, moves="d6,d2", rule="six", ply="one", mode="paly")
    expect(page.get_by_role("alert")).to_contain_text("not used: rule=six, ply=one, mode=paly.")
    expect_position(page, START, "d6", "d2")
    page.goto(f"{site}#chace?board=4x4")
    expect(page.get_by_role("alert")).to_contain_text("not used: #chace?board=4x4.")
    expect_position(page, START, "d6", "d2")


def test_a_bookmarked_position_stays_in_set_up(page, site):
    visit(page, site, ENDING, mode="edit")
    expect_position(page, ENDING)
    tab(page, "Analyse")
    expect_position(page, START)
    tab(page, "Set up")
    expect(page.locator("#edit-status")).to_have_text("A legal position.")
    assert page.locator("#position").input_value() == ENDING


def test_nothing_can_be_pressed_before_the_work_is_drawn(page, site):
    held = []
    page.route("**/morris/record", lambda route: held.append(route))
    page.goto(f"{site}#morris?moves=d6")
    while not held:
        page.wait_for_timeout(20)
    expect(page.locator("#save-pgn")).to_be_hidden()
    tab(page, "Set up")
    held[0].continue_()
    expect(page.locator("#edit-status")).to_have_text("A legal position.")
    tab(page, "Analyse")
    expect_position(page, START, "d6")


def test_a_refused_analysis_leaves_no_old_value(page, site_with_tables):
    visit(page, site_with_tables, MISSED_WIN)
    expect(page.locator("#gauge")).to_have_class("gauge proven win")
    page.route("**/analyze", lambda route: route.fulfill(status=409, json={"error": "a table is gone"}))
    pick(page, "g1", "g4")
    expect(page.locator("#source")).to_have_text("A table is gone")
    expect(page.locator("#gauge")).to_have_class("gauge off")
    expect(page.locator(".badge")).to_have_count(0)


def test_a_stale_analysis_never_overwrites_a_newer_one(page, site_with_tables):
    held = []
    page.route("**/analyze", lambda route: held.append((route, route.fetch())), times=1)
    visit(page, site_with_tables, MISSED_WIN)
    while not held:
        page.wait_for_timeout(20)
    pick(page, "g1", "g4")
    expect(page.locator("#verdict")).to_have_text("Black wins in 1 ply")
    held[0][0].fulfill(response=held[0][1])
    page.wait_for_timeout(200)
    assert page.locator("#verdict").inner_text() == "Black wins in 1 ply"


def test_a_position_half_set_up_survives(page, server_with_tables):
    visit(page, server_with_tables.address, ENDING, mode="edit")
    page.get_by_label("White in hand", exact=True).fill("9")
    pick(page, "a7")

    def check():
        expect(page.locator("#edit-status")).to_contain_text("White has 13 stones")
        expect(page.locator(".stone.white")).to_have_count(5)

    interrupt(page, check, "Analyse")
    press(page, "Clear")
    press(page, "Undo")
    check()
    with without(server_with_tables, page):
        page.get_by_label("White in hand", exact=True).fill("0")
    expect(page.locator("#edit-status")).to_have_text("A legal position.")


def test_a_focused_drop_down_lets_a_move_be_typed(page, site_with_tables):
    visit(page, site_with_tables, MISSED_WIN, mode="play", side="white", level="perfect")
    page.get_by_label("You play").focus()
    page.keyboard.type("g1-d5xb2\n")
    expect(page.locator("#play-status")).to_contain_text("You win")


@on_both_screens
def test_an_error_covers_no_tab_and_goes_with_the_next_thing_that_works(page, site_with_tables):
    visit(page, site_with_tables, ENDING)
    paste(page, "1. d6 d6")
    expect(page.get_by_role("alert")).to_contain_text("d6 is illegal")
    page.locator("#tab-puzzle").click(trial=True)
    pick(page, "g1", "d1")
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_a_phone_on_its_side_shows_the_board_and_the_controls_at_once(page, site_with_tables):
    page.set_viewport_size({"width": 740, "height": 360})
    visit(page, site_with_tables, ENDING, mode="play")
    for shown in ("#tab-edit", "#morris-board", ".steps", "#play-status", "#play-new"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_a_phone_shows_the_board_and_the_controls_of_each_tab_at_once(page, site_with_tables):
    page.set_viewport_size({"width": 375, "height": 667})
    visit(page, site_with_tables, MISSED_WIN, moves="g1-g4", ply=0)

    def expect_in_sight(*parts):
        for shown in ("#tabs", "#morris-board", *parts):
            expect(page.locator(shown)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == 375

    expect_in_sight(".steps", "#verdict", "#values > :first-child")
    page.get_by_role("button", name="Review the game").tap()
    expect(page.locator("#mistakes button")).to_have_count(1)
    page.evaluate("scrollTo(0, 0)")
    expect_in_sight(".steps", "#graph", "#mistakes")
    tab(page, "Set up")
    expect_in_sight("#edit-brush", "#edit-turn", "#edit-status", "#edit-analyse", "#edit-start")
    press(page, "Play from here")
    expect_in_sight(".steps", "#play-status", "#play-new", "#play-review", "#play-level")
    visit(page, site_with_tables, PUZZLE, mode="puzzle")
    expect_in_sight(".steps", "#puzzle-task", "#puzzle-status", "#puzzle-reveal", "#puzzle-own")
    tab(page, "Openings")
    expect_in_sight(".steps", "#openings-moves tbody tr:first-child")
    tab(page, "Endings")
    expect_in_sight(".steps", "#endings-task", "#endings-name")
    assert page.locator("#tabs button").evaluate_all(
        "tabs => tabs.every(t => t.scrollWidth <= t.clientWidth)"
    )
