"""The Puzzles tab, and the lesson on a mistake."""

from morris_page import (
    PUZZLE,
    expect_position,
    interrupt,
    pick,
    press,
    visit,
    without,
)
from playwright.sync_api import expect

from horsemill import morris
from horsemill.web import limits


def test_a_puzzle_from_the_tables(page, client, site_with_tables, monkeypatch):
    monkeypatch.setattr(limits, "PUZZLE_SECONDS", 80.0)  # The seed ends the hunt, not a slow machine's clock.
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
