"""Every rule set, house rules and the draw rules, on the page."""

import random
import re

import pytest
from morris_page import (
    DOUBLE_MILL,
    ENDING,
    FORK,
    TWO_MILLS,
    choose_rules,
    expect_position,
    pick,
    press,
    saved,
    visit,
)
from playwright.sync_api import expect

from horsemill import morris
from horsemill.morris.rules.rule_set import RULE_SETS
from horsemill.web import limits


def test_two_mills_take_two_stones_under_tournament_rules(page, site):
    visit(page, site, TWO_MILLS)
    choose_rules(page, "Apply to this game", "tournament")
    expect(page).to_have_url(re.compile("rules=tournament"))
    pick(page, "a7", "f6")
    expect(page.locator("#white-prompt")).to_have_text("Take one more stone")
    pick(page, "b6")
    expect_position(page, TWO_MILLS, "a7xb6xf6", rules="tournament")


def short_win(rules):
    """The moves of a random game in which the last mover wins. Both sides take a stone when they can."""
    chance = random.Random(1)
    while True:
        game = morris.Game(morris.Position.start(rules))
        while not game.is_over():
            moves = game.position.legal_moves()
            game.push(chance.choice([move for move in moves if len(move.captures) == 1] or moves))
        if game.result().winner not in (None, game.position.turn) and len(game.moves[-1].captures) < 2:
            return [str(move) for move in game.moves]


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_a_game_is_played_saved_reopened_and_reviewed(page, site, rules, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REVIEW_SECONDS", 0.05)
    visit(page, site, mode="play", side="white", level="beginner")
    choose_rules(page, "New game", rules.name)
    expect_position(page, str(morris.Position.start(rules)), rules=rules)
    expect(page.locator("#morris-board .line")).to_have_count(len(rules.board.edges))
    for plies in (2, 4):
        pick(page, page.locator("#morris-board [aria-label$=empty]").first.get_attribute("data-place"))
        # Moves and not stones, since under lasker the reply may be a slide.
        expect(page.locator("#notation .move")).to_have_count(plies)
        played = [move.split()[-1] for move in page.locator("#notation .move").all_inner_texts()]
        expect_position(page, str(morris.Position.start(rules)), *played, rules=rules)
    file = tmp_path / "game.pgn"
    file.write_text(saved(page, "Save PGN"), encoding="utf-8")
    game = morris.Game.parse(file.read_text(encoding="utf-8"))
    assert (game.rules, len(game.moves)) == (rules, 4)
    choose_rules(page, "New game", "classic")
    page.locator("#record-file").set_input_files(file)
    expect(page.locator("#summaries p")).to_have_count(2)
    page.keyboard.press("End")
    expect_position(page, str(game.position), rules=rules)
    *before, last = short_win(rules)
    visit(page, site, str(game.start), rules=rules.name, moves=",".join(before), mode="play")
    expect_position(page, str(game.start), *before, rules=rules)
    pick(page, *re.findall(r"[a-g]\d", last))
    expect(page.locator("#play-status")).to_contain_text("You win")
    ended = morris.Game.parse(saved(page, "Save PGN"))
    assert (ended.rules, str(ended.moves[-1]), ended.position.is_over()) == (rules, last, True)


def test_every_switch_is_offered_and_nonsense_is_refused_by_name(page, site):
    visit(page, site)
    page.locator("#rules").click()
    page.get_by_label("A full board loses").check()
    expect(page.locator("#rules-status")).to_contain_text("full-board=loss makes no sense")
    expect(page.locator("#rules-begin")).to_be_disabled()
    page.locator("#rules-base").select_option("six")
    page.get_by_label("Stones a side").fill("8")
    for switch in page.locator("#rules-switches .switch").all():
        switch.click()
    press(page, "New game")
    house = morris.Rules.named(
        "six,stones=8,flying=yes,double-capture=yes,take-from-mills=yes,slide-early=yes,"
        "full-board=loss,swing-back=no"
    )
    expect(page.locator("#morris-board .place")).to_have_count(16)
    assert morris.Game.parse(saved(page, "Save PGN")).rules == house


def test_with_stones_in_hand_a_click_places_and_a_picked_stone_slides(page, site):
    start = str(morris.Position.start("lasker"))
    visit(page, site, start, rules="lasker", moves="d6,a1")
    expect(page.locator(".badge")).to_have_count(23)
    pick(page, "d7")
    expect_position(page, start, "d6", "a1", "d7", rules="lasker")
    pick(page, "a1", "a4")
    expect_position(page, start, "d6", "a1", "d7", "a1-a4", rules="lasker")


def test_a_barred_swing_is_named_and_refused(page, site):
    line = ["e3-d3xb2", "f6-d6"]
    visit(page, site, DOUBLE_MILL, rules="classic,swing-back=no", moves=",".join(line))
    expect(page.locator("#tactics")).to_contain_text("d3-e3 would swing straight back")
    page.keyboard.type("d3-e3xd6\n")
    expect(page.get_by_role("alert")).to_contain_text("swing-back=no")


def test_the_draw_rules_are_settings_that_a_bookmark_keeps(page, new_page, site_with_tables):
    visit(page, site_with_tables, ENDING, moves="g1-d1,g7-d7")
    page.locator("#rules").click()
    page.get_by_label("Repetitions of a position").fill("1")
    expect(page.locator("#rules-status")).to_contain_text("Repetitions of a position: must be from 2")
    press(page, "Cancel")
    choose_rules(page, "Apply to this game", quiet_plies=3, repetitions="")
    expect(page.locator("#count")).to_have_text("2 quiet plies, drawn after 1 more")
    fresh = new_page()
    fresh.goto(page.url)
    expect_position(fresh, ENDING, "g1-d1", "g7-d7")
    pick(fresh, "d1", "g1")
    expect(fresh.locator("#ending")).to_have_text("1/2-1/2 · 3 plies without a placement or capture")
    game = morris.Game.parse(saved(fresh, "Save PGN"))
    assert (game.repetitions, game.quiet_plies) == (None, 3)


def test_the_fen_has_the_count_and_a_game_is_not_kept_past_a_new_limit(page, site_with_tables):
    visit(page, site_with_tables, ENDING, moves="g1-d1,g7-d7,d1-g1")
    assert page.locator("#fen").input_value().split()[-2] == "3"
    page.locator("#rules").click()
    page.get_by_label("Quiet plies in a row").fill("2")
    expect(page.locator("#rules-status")).to_contain_text("it would be drawn before move 2 (2 plies")
    expect(page.locator("#rules-apply")).to_be_disabled()
    page.get_by_label("Quiet plies in a row").fill("")
    expect(page.locator("#rules-status")).to_have_text(
        "On the command line: --rules classic --quiet-plies off"
    )


def test_a_value_holds_for_the_game_as_it_stands(page, site_with_tables):
    visit(page, site_with_tables, FORK, quiet_at_start=97)
    expect(page.locator("#verdict")).to_have_text("White wins in 3 plies")
    visit(page, site_with_tables, FORK, quiet_at_start=98)
    expect(page.locator("#verdict")).to_have_text("Draw")
    expect(page.locator("#caveat")).to_have_text("Won without the move limit, drawn with it.")
    expect(page.locator("[data-move=d2-c3] .pill")).to_have_text("Draw")


def test_a_review_names_the_move_that_let_the_count_run_out(page, site_with_tables):
    visit(page, site_with_tables, FORK, quiet_plies=3, moves="c5-g4,e4-a7,g4-g7")
    press(page, "Review the game")
    expect(page.locator("#review-account")).to_contain_text("Drawn by the move limit at 2. g4-g7")
    expect(page.locator("#mistakes button")).to_have_text(["1. c5-g4? · allows the draw"])
