"""The Play tab: a game against the engine, which nothing takes away unasked."""

import re

import pytest
from morris_page import (
    ENDING,
    MISSED_WIN,
    START,
    choose_rules,
    expect_moves,
    expect_position,
    interrupt,
    paste,
    pick,
    press,
    record,
    saved,
    tab,
    visit,
    without,
)
from playwright.sync_api import expect

from horsemill import morris


def test_playing_the_engine(page, site_with_tables):
    visit(page, site_with_tables, MISSED_WIN)
    press(page, "Play on")
    page.get_by_label("Level").select_option("perfect")
    expect(page.locator(".badge")).to_have_count(0)
    pick(page, "g1", "g4")
    expect(page.locator("#play-status")).to_have_text(re.compile("You lose: White has fewer"))
    page.get_by_role("button", name="Take back").click()
    expect_position(page, MISSED_WIN)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#play-status")).to_contain_text("Try g1-d5x")


def test_the_engine_opens_when_the_user_takes_black(page, site):
    visit(page, site, mode="play", side="black", level="beginner")
    expect(page.locator(".stone.white")).to_have_count(1)
    expect(page.locator("#play-status")).to_have_text("Your move.")


def test_a_game_as_black_survives(page, server_with_tables):
    visit(page, server_with_tables.address, START, mode="play", side="black", level="beginner")
    expect(page.locator("#play-status")).to_have_text("Your move.")

    def place():
        pick(page, page.locator("#morris-board [aria-label$=empty]").first.get_attribute("data-place"))

    place()
    expect(page.locator(".stone")).to_have_count(3)
    moves = page.locator("#notation .move").all_inner_texts()
    interrupt(page, lambda: expect_moves(page, *moves), "Analyse")
    page.keyboard.press("Home")
    expect(page.locator("#play-status")).to_contain_text("An earlier position")
    page.keyboard.press("End")
    expect(page.locator("#play-status")).to_have_text("Your move.")
    with without(server_with_tables, page):
        place()
    expect(page.locator("#notation .move")).to_have_count(5)
    expect(page.locator("#play-status")).to_have_text("Your move.")


@pytest.fixture
def lost_game(page, site_with_tables):
    visit(page, site_with_tables, MISSED_WIN, mode="play", side="white", level="perfect")
    pick(page, "g1", "g4")
    expect(page.locator("#play-status")).to_contain_text("You lose")
    return page.locator("#notation .move").all_inner_texts()


def test_the_verdict_on_a_finished_game_stays(page, lost_game):
    page.get_by_label("You play").select_option("black")
    page.get_by_label("Level").select_option("club")
    expect(page.locator("#play-next")).to_be_visible()
    expect(page.locator("#play-status")).to_contain_text("You lose")
    expect(page.locator("#black-name")).to_have_text("horsemill (perfect)")
    press(page, "New game")
    expect(page.locator("#white-name")).to_have_text("horsemill (club)")
    press(page, "Undo")
    expect_moves(page, *lost_game)
    expect(page.locator("#play-status")).to_contain_text("You lose")


def test_undo_brings_back_a_finished_game_that_another_move_reopened(page, lost_game):
    press(page, "First position")
    expect_position(page, MISSED_WIN)
    pick(page, "g1", "d1")
    press(page, "Undo it")
    expect_moves(page, *lost_game)
    assert morris.Game.parse(saved(page, "Save PGN")).tags["Result"] == "0-1"


def test_trying_the_best_move_leaves_the_game_alone(page, lost_game):
    press(page, "Review")
    page.locator("#mistakes button").click()
    page.get_by_title("Try it").click()
    expect(page.locator("#ending")).to_contain_text("1-0")
    tab(page, "Play")
    expect_moves(page, *lost_game)
    expect(page.locator("#play-status")).to_contain_text("You lose")


def test_other_rules_never_empty_the_game_unasked(page, lost_game):
    page.locator("#rules").click()
    page.locator("#rules-base").select_option("no-flying")
    expect(page.locator("#rules-status")).to_contain_text("This game cannot be kept under them")
    expect(page.get_by_role("button", name="Apply to this game")).to_be_disabled()
    press(page, "Cancel")
    expect_moves(page, *lost_game)
    choose_rules(page, "New game", "six")
    expect(page.locator("#morris-board .place")).to_have_count(16)
    press(page, "Undo")
    expect_moves(page, *lost_game)


def test_playing_on_from_a_record_leaves_the_record_as_it_was(page, site_with_tables):
    visit(page, site_with_tables)
    paste(page, record(ENDING, "1. g1-d1 g7-d7 1-0", White="Al"))
    expect_position(page, ENDING)
    press(page, "Play on")
    pick(page, "g1", "g4")
    expect(page.locator("#notation .move")).to_have_count(2)
    assert morris.Game.parse(saved(page, "Save PGN")).tags["White"] == "You"
    page.go_back()
    expect_moves(page, "g1-d1", "g7-d7")
    assert morris.Game.parse(saved(page, "Save PGN")).tags["White"] == "Al"
