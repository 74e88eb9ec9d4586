"""The Puzzles tab, and the lesson on a mistake."""

from morris_page import (
    FORK,
    MISSED_WIN,
    PUZZLE,
    expect_moves,
    expect_position,
    interrupt,
    paste,
    pick,
    press,
    record,
    saved,
    visit,
    without,
)
from playwright.sync_api import expect

from horsemill import morris


def test_a_puzzle_from_the_tables(page, client, site_with_tables):
    puzzle = client.post(f"{site_with_tables}_page/morris/puzzle", json={"seed": 1}).json()["puzzle"]
    page.goto(f"{site_with_tables}#morris?mode=puzzle&seed=1")
    expect(page.locator("#puzzle-task")).to_have_text(puzzle["task"])
    expect(page.locator(".badge")).to_have_count(0)
    page.get_by_role("button", name="Show the answer").click()
    expect_position(page, puzzle["position"], puzzle["solution"])
    expect(page.locator("#puzzle-status")).to_contain_text(f"The move is {puzzle['solution']}")


def test_a_puzzle_survives_and_is_solved_by_any_equally_fast_win(page, server_with_tables):
    visit(page, server_with_tables.address, PUZZLE, mode="puzzle")
    page.keyboard.type("c4-a1\n")
    expect(page.locator("#puzzle-status")).to_contain_text("✗")
    expect_position(page, PUZZLE)
    with without(server_with_tables, page):
        pick(page, "c4", "f4")
    expect(page.locator("#notation .move")).to_have_count(2)
    played = page.locator("#notation .move").all_inner_texts()

    def check():
        expect_position(page, PUZZLE, *played)
        expect(page.locator("#puzzle-status")).to_contain_text("✓")

    interrupt(page, check, "Analyse")
    position = morris.Position.parse(PUZZLE).play(played[0]).play(played[1])
    *_, last = (move for move in position.legal_moves() if position.play(move).is_over())
    page.keyboard.type(f"{last}\n")
    expect(page.locator("#puzzle-status")).to_contain_text("olved")
    expect(page.locator("#ending")).to_contain_text("1-0")


def test_a_long_puzzle_is_solved_only_at_its_end(page, site_with_tables, endings):
    with morris.Tablebase.open(endings) as tables:
        (puzzle,) = morris.find_puzzles(tables, count=1, min_plies=23, stones=(3, 3), seed=1)
    start, line = str(puzzle.position), [str(move) for move in puzzle.line]
    visit(page, site_with_tables, start, moves=",".join(line[:20]), mode="puzzle")
    expect_position(page, start, *line[:20])
    page.keyboard.type(f"{line[20]}\n")
    expect(page.locator("#notation .move")).to_have_count(22)
    expect(page.locator("#puzzle-status")).to_contain_text("Right")
    press(page, "Show the answer")
    expect(page.locator("#notation .move")).to_have_count(puzzle.plies)
    page.keyboard.press("End")
    expect(page.locator("#ending")).to_contain_text("fewer than three stones")


def test_only_one_move_is_claimed_only_where_that_is_proven(page, site, site_with_tables):
    visit(page, site_with_tables, PUZZLE, mode="puzzle")
    expect(page.locator("#puzzle-status")).to_have_text("Only one move does it.")
    visit(page, site, PUZZLE, mode="puzzle")
    expect(page.locator("#puzzle-status")).to_contain_text("Whether one wins later is not proven")


def test_a_mistake_is_explained_and_tried_again(page, server_with_tables, endings):
    game = record(MISSED_WIN, "1. g1-g4 0-1")
    with morris.Tablebase.open(endings) as tables:
        (mistake,) = morris.review(morris.Game.parse(game), tables).moves
    visit(page, server_with_tables.address)
    paste(page, game)
    page.locator("#mistakes button").click()
    expect(page.locator("#judgement")).to_contain_text(f"to a loss. It {mistake.refutation.reason.text}.")
    press(page, "Show why")
    press(page, "What follows")
    expect_position(page, MISSED_WIN, "g1-g4")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#ending")).to_contain_text("0-1")
    press(page, "Try again")
    expect_position(page, MISSED_WIN)
    expect(page.locator(".badge, .suggestion *")).to_have_count(0)
    pick(page, "g1", "a1")

    def check():
        expect(page.locator("#lesson-status")).to_contain_text("✗ g1-a1")
        expect_position(page, MISSED_WIN)

    interrupt(page, check, "Set up")
    with without(server_with_tables, page):
        pick(page, "g1", "d5", "b2")
    expect(page.locator("#lesson-status")).to_contain_text("✓ g1-d5xb2")
    press(page, "Back to the game")
    expect_moves(page, "g1-g4")


def test_puzzles_from_one_s_own_mistakes_and_their_sheet(page, server_with_tables):
    visit(page, server_with_tables.address, PUZZLE, mode="puzzle")
    press(page, "From my mistakes")
    games = record(MISSED_WIN, "1. g1-g4 0-1", White="Al", Black="Bo") + record(
        FORK, "1. c5-g4 *", White="Al"
    )
    with without(server_with_tables, page):
        paste(page, games)
    expect(page.get_by_label("Mistakes of")).to_have_value("Al")
    expect_position(page, MISSED_WIN)
    press(page, "Next mistake")
    expect_position(page, FORK)
    pick(page, "c5", "g4")

    def check():
        expect(page.locator("#own-status")).to_contain_text("c5-g4 was played in the game")
        expect(page.locator("#own-origin")).to_contain_text("2 of 2")
        expect_position(page, FORK)

    interrupt(page, check, "Analyse")
    pick(page, "d2", "c3")
    expect(page.locator("#own-status")).to_contain_text("✓ d2-c3 does it")
    assert saved(page, "Save a sheet").count("<figure>") == 2


def test_a_sheet_of_puzzles(client, site_with_tables):
    sheet = client.post(f"{site_with_tables}_page/morris/sheet", json={"seed": 1}).json()["html"]
    assert sheet.count("<figure>") == 6
