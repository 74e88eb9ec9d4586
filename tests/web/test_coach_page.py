"""The Openings, Endings and Report tabs, in a browser."""

import re

from morris_page import (
    MISSED_WIN,
    START,
    expect_position,
    interrupt,
    on_both_screens,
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

# White's c4-f4 wins, and nothing else does.
FORK = ".../.../BBB/..WW../.../..W/... w 0 0"


def points(move):
    return re.findall(r"[a-g]\d", str(move))


@on_both_screens
def test_the_explorer_groups_symmetric_moves_and_counts_pasted_games(page, server):
    visit(page, server.address)
    tab(page, "Openings")
    rows = page.locator("#openings-moves tbody tr")
    expect(rows).to_have_count(4)
    expect(page.locator("#openings-status")).to_contain_text("estimates")
    paste(page, '[Result "1-0"]\n\n1. b4 d2 1-0\n\n[Result "0-1"]\n\n1. f4 d6 0-1\n')
    expect(rows.filter(has_text="d6").locator("td").nth(3)).to_have_text("2")
    expect(rows.filter(has_text="d6").locator("td").nth(4)).to_have_text("50%")
    with without(server, page):
        rows.get_by_role("button", name="d6").click()
    interrupt(page, lambda: expect_position(page, START, "d6"), "Analyse")
    expect(rows).to_have_count(9)


def test_a_repertoire_is_drilled_and_saved(page, server_with_tables):
    visit(page, server_with_tables.address, FORK, mode="openings")
    with without(server_with_tables, page):
        press(page, "Repertoire for White")
    status = page.locator("#recall-status")
    expect(status).to_have_text("Play the repertoire’s move.")
    pick(page, "c4", "a1")
    interrupt(page, lambda: expect(status).to_contain_text("Not c4-a1: the repertoire has c4-f4"), "Analyse")
    line = morris.Game.parse(saved(page, "Save as PGN")).moves
    for ply in range(0, len(line), 2):
        expect_position(page, FORK, *line[:ply])
        pick(page, *points(line[ply]))
    expect(status).to_contain_text("This line will come again")
    press(page, "Next line")
    expect_position(page, FORK)


@on_both_screens
def test_an_ending_explains_a_wrong_move_and_is_won(page, new_page, server_with_tables, endings):
    visit(page, server_with_tables.address)
    tab(page, "Endings")
    page.locator("#endings-name").fill("win three")
    page.locator("#endings-name").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("win three")
    page.locator("#endings-name").fill("win 3v3")
    page.locator("#endings-name").press("Enter")
    expect(page.locator("#endings-task")).to_contain_text("Win three against three")
    expect(page.get_by_role("alert")).to_be_hidden()
    status = page.locator("#endings-status")
    with morris.Tablebase.open(endings) as tables:
        start = morris.ending_drill("win 3v3", tables).position
        expect_position(page, str(start))
        elsewhere = new_page()
        elsewhere.goto(page.url)
        expect_position(elsewhere, str(start))
        expect(elsewhere.locator("#analyse")).to_be_visible()
        with without(server_with_tables, page):
            pick(page, *points(morris.analyze(start, tables).moves[-1].move))
        interrupt(page, lambda: expect(status).to_contain_text("Try again."), "Analyse")
        position = start
        while not position.is_over():
            expect_position(page, str(position))
            move = morris.analyze(position, tables).best
            pick(page, *points(move))
            expect(page.locator("#position")).not_to_have_value(str(position))
            position = morris.Position.parse(page.locator("#position").input_value())
    expect(status).to_contain_text("Won in")


def test_the_report_adds_up_pasted_games_and_leads_to_a_lesson(page, server_with_tables):
    name = "<b>Ada</b>"
    visit(page, server_with_tables.address)
    tab(page, "Report")
    expect(page.get_by_role("button", name="Make the report")).to_be_disabled()
    paste(page, record(MISSED_WIN, "1. g1-g4 g7-b4xg4 0-1", White=name, Black="Bo") * 2)
    page.locator("#report-player").select_option(name)
    with without(server_with_tables, page):
        press(page, "Make the report")
    body = page.locator("#report-body")
    interrupt(page, lambda: expect(body.locator("h2").first).to_have_text(f"{name}: 2 games"), "Analyse")
    expect(body.locator("dd")).to_have_text(["2", "2", "0%", "2", "0"])
    expect(body.locator("article").first).to_contain_text("2 times, in games 1, 2")
    assert "&lt;b&gt;Ada" in saved(page, "Save as HTML")
    paste(page, "1. d6 d2 *")
    expect(page.locator("#report-status")).to_contain_text("A new report would cover the 3 games")
    body.get_by_role("button", name="Try it").first.click()
    expect_position(page, MISSED_WIN)
    expect(page.locator("#lesson-status")).to_contain_text("Find a better move")
