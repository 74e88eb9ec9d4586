"""The chase board in a browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from horsemill import chase

KING_AND_KNIGHT = "#chase?white=king@a1&black=knight@h8"
EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.toml"))

on_both_screens = pytest.mark.parametrize("page", ["desktop", "phone"], indirect=True)


def square(page, name):
    return page.locator(f"#chase-board .square[data-square={name}]")


def field(page, name):
    return page.locator(f"#chase-form [name={name}]")


def enter(box, text):
    box.fill(text)
    box.press("Tab")


def expect_odds(page, white, black, *game, **options):
    expect_game(page, chase.Game(*game, **options).with_starts(white, black))


def expect_game(page, game):
    odds = chase.solve(game).odds()
    chances = [f"{chance:.2%}" for chance in (odds.white, odds.never, odds.black)]
    expect(page.locator("#odds[aria-busy=false] .chances b")).to_have_text(chances)


def open_editor(page, site, text):
    page.goto(site + "#chase")
    page.get_by_role("radio", name="Game file").check()
    editor = page.locator("#game-text")
    expect(editor).to_have_value(re.compile("knight@a1"))
    editor.fill(text)
    return editor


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
    expect(page.locator("#best-moves")).to_contain_text("White's best move")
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
    expect(page.locator("#sheet-saved")).to_have_text("Saved as sheet.html")
    enter(page.get_by_label("A winning bet pays"), "0.9, undecided=1:2")
    expect(page.locator("#sheet")).to_contain_text("--payout 0.9 --payout undecided=0.5")
    expect(page.locator("#sheet-saved")).to_be_empty()


def test_a_sample_game_ends_in_a_capture_and_the_pieces_go_home(page, site):
    page.goto(site + "#chase?white=wazir@a1&black=target@d1&board=4x1&white_policy=best")
    page.get_by_role("button", name="Play a sample game").click()
    expect(page.locator("#sample-status")).to_have_text("White wins after 5 plies")
    expect(page.locator("#chase-board .trail > *")).to_have_count(0)
    expect(page.locator(".piece.white")).to_have_attribute("data-square", "a1")


def test_near_ties_get_the_warning_that_the_commands_give(page, site, monkeypatch):
    monkeypatch.setattr("horsemill.chase.pair.solution.PairSolution.near_ties", True)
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


def test_a_slip_in_the_size_loses_neither_holes_nor_starts(page, site):
    page.goto(site + "#chase?white=king@g7&black=knight@h8&holes=a2,f3")
    enter(field(page, "files"), "1")
    expect_odds(page, "a1", "a8", "king", "knight", "1x8", holes="a2")
    expect(page.locator("#aside")).to_contain_text("1 hole, White’s start g7, Black’s start h8")
    page.reload()
    enter(field(page, "files"), "99")
    expect(page.locator("#odds")).to_contain_text("limit")
    enter(field(page, "files"), "8")
    expect_odds(page, "g7", "h8", "king", "knight", holes="a2,f3")
    page.get_by_role("button", name="Back to Horsemeet").click()
    expect_odds(page, "a1", "h8", "knight", "knight")
    page.locator("#undo").click()
    expect_odds(page, "g7", "h8", "king", "knight", holes="a2,f3")


def test_a_mistyped_cap_or_address_is_named(page, site):
    page.goto(site + KING_AND_KNIGHT + "&hols=c3&cap=4o")
    expect(page.locator("#notice")).to_contain_text("hols=c3")
    expect(page.locator("#sheet")).to_have_text("Cap: must be a number")
    expect(page.locator("#cap")).to_have_value("4o")
    for wrong, reason in [("white_policy=bets", "'bets'"), ("torus=maybe", "Torus"), ("heat=red", "Heat")]:
        page.goto(f"{site}{KING_AND_KNIGHT}&{wrong}")
        expect(page.locator("#odds")).to_contain_text(reason)
    expect(page.locator("#notice")).to_be_hidden()


def test_an_address_of_the_first_release_opens_whole(page, site):
    rules = "board=4x5&torus=1&holes=b2,c3&black_policy=best"
    page.goto(f"{site}#chase?white=WD@a1&black=king&{rules}&heat=white&cap=9&payout=3%3A2")
    expect_odds(page, "a1", None, "WD", "king", "4x5", torus=True, holes="b2,c3", black_policy="best")
    expect(page.locator("#sheet")).to_contain_text("--cap 9 --payout 1.5")
    expect(page.locator("#heat")).to_have_value("white")
    expect(page.locator("#notice")).to_be_hidden()


def test_nobody_can_win_is_not_called_even(page, site):
    page.goto(site + "#chase?white=bishop@a1&black=bishop@a2&board=4x4")
    expect(page.locator("#odds")).to_contain_text("Nobody can win")


def test_work_outlasts_the_server_a_tab_a_reload_and_the_back_button(page, server):
    game = '[white]\npieces = ["king@a1"]  # mine\ngoals = ["c3"]\ntraps = ["b2"]\n'
    editor = open_editor(page, server.address, game)
    expect_game(page, chase.Game.parse(game))
    game = game.replace("c3", "d4")
    with server.lost():
        editor.fill(game)
        expect(page.locator("#away")).to_be_visible()
    expect_game(page, chase.Game.parse(game))
    expect(page.locator("#away")).to_be_hidden()
    editor.fill(game := game + "barred = [")
    page.get_by_role("link", name="Morris").click()
    page.get_by_role("link", name="Chase").click()
    page.reload()
    expect(editor).to_have_value(game)
    expect(page.locator("#odds")).to_contain_text("not valid TOML")

    page.get_by_role("radio", name="Two pieces").check()
    with server.lost():
        square(page, "c3").click()
        expect(square(page, "c3")).to_have_class(re.compile("hole"))
    expect_odds(page, "a1", "h8", "knight", "knight", holes="c3")
    page.go_back()
    expect_odds(page, "a1", "h8", "knight", "knight")
    page.go_back()
    expect(editor).to_be_visible()
    other = page.context.new_page()
    other.goto(server.address + "#chase")
    expect(other.locator("#game-text")).to_have_value(game)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_is_loaded_changed_and_solved(page, site, example):
    text = example.read_text(encoding="utf-8")
    game = chase.Game.parse(text)
    page.goto(site + "#chase?game=")
    page.locator("#game-examples").select_option(example.name)
    expect(page.locator("#game-text")).to_have_value(text)
    expect_game(page, game)
    expect(page.locator("#chase-board .square")).to_have_count(game.board.size + len(game.board.holes))
    expect(page.locator("#chase-board .piece")).to_have_count(len(game.placing()))
    trap = next(name for at, name in enumerate(game.board.squares) if at > 2 and at not in game.placing())
    changed = text.replace("[white]", f'[white]\ntraps = ["{trap}"]')
    page.locator("#game-text").fill(changed)
    expect_game(page, chase.Game.parse(changed))
    expect(page.locator("#sheet")).to_contain_text(f"White loses by ending a turn on {trap}.")


def test_a_file_is_opened_restarted_saved_and_replaced_with_undo(page, site, tmp_path):
    text = '# Кот и мышь\nedges = ["<b дом", "дом сад", "сад > <b"]\n'
    text += '[white]\npieces = ["W@дом"]\ngoals = ["сад"]\n'
    (tmp_path / "mine.toml").write_text(text, encoding="utf-16")
    editor = open_editor(page, site, "half a thought")
    page.locator("#game-file").set_input_files(tmp_path / "mine.toml")
    expect(page.locator("#chase-board .names text")).to_have_text(["<b", "дом", "сад"])
    page.locator(".piece.white").drag_to(page.locator("[data-place='0']"), force=True)
    expect(editor).to_have_value(text.replace("W@дом", "W@<b"))
    with page.expect_download() as download:
        page.get_by_role("button", name="Save", exact=True).click()
    assert chase.Game.load(download.value.path()).placing() == (0,)
    expect(page.locator("#game-saved")).to_have_text("Saved as mine.toml")
    page.locator("#undo").click()
    page.locator("#undo").click()
    expect(editor).to_have_value("half a thought")


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_a_phone_shows_the_board_the_odds_and_the_controls_at_once(page, site):
    page.goto(site + KING_AND_KNIGHT)
    expect_odds(page, "a1", "h8", "king", "knight")
    for part in ("#chase-board", "#sample", "#odds", "[name=black_start]", "[name=ranks]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_the_page_s_examples_are_those_of_the_repository(client):
    served = client.get("/_page/chase/setup").json()["examples"]
    assert served == {path.name: path.read_text(encoding="utf-8") for path in EXAMPLES} and len(served) >= 4
