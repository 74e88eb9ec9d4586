"""The Analyse tab: open games, variations, review, and what survives."""

from xml.etree import ElementTree

from morris_page import (
    ENDING,
    FORK,
    MISSED_WIN,
    START,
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


def test_review_variation_and_saving(page, site_with_tables):
    visit(page, site_with_tables, ENDING)
    paste(page, f'[FEN "{morris.Position.parse(MISSED_WIN).fen()}"]\n\n1. g1-g4 {{oops}} g7-b4xg4 0-1')
    expect(page.locator("#mistakes button")).to_have_text(["1. g1-g4? · decisive"])
    expect(page.locator("#graph .dot")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect_position(page, MISSED_WIN, "g1-g4", "g7-b4xg4")
    page.get_by_role("button", name="Next mistake").click()
    expect(page.locator("#judgement")).to_contain_text("mistake, from a win to a loss.")
    expect(page.locator("#judgement")).to_contain_text("Best was g1-d5x")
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
    page.get_by_label("Open games").select_option(index=1)
    expect(page.locator("#white-name")).to_have_text("Second")


def test_every_dropped_or_opened_file_is_read_and_a_bad_one_is_named(page, site):
    files = {"1.pgn": '[White "Al"]\n1. d6 *', "2.pgn": "1. d6 d6 *", "3.pgn": '[White "Cy"]\n1. a1 *'}
    visit(page, site)
    dropped = page.evaluate_handle(
        """files => {
            const data = new DataTransfer();
            for (const [name, text] of Object.entries(files)) data.items.add(new File([text], name));
            return data;
        }""",
        files,
    )
    page.dispatch_event("#morris-board", "drop", {"dataTransfer": dropped})
    expect(page.locator("#games option")).to_contain_text(["Al", "Cy"])
    expect(page.get_by_role("alert")).to_contain_text("2.pgn: game 1, line 1")
    page.locator("#record-file").set_input_files(
        [{"name": move, "mimeType": "text/plain", "buffer": move.encode()} for move in ("b4", "f4")]
    )
    expect(page.locator("#games option")).to_contain_text(["Al", "Cy", "b4", "f4"])


def test_no_paste_is_lost_while_the_server_is_away(page, server):
    visit(page, server.address)
    with without(server, page):
        paste(page, "1. d6 d2 *")
        paste(page, "1. a1 a7 *")
    expect(page.locator("#games option")).to_have_count(2)


def test_a_study_survives(page, server_with_tables):
    visit(page, server_with_tables.address)
    paste(page, record(MISSED_WIN, "1. g1-g4 {oops} g7-b4xg4 0-1", White="Al"))
    expect(page.locator("#mistakes button")).to_have_count(1)
    pick(page, "g1", "b4")
    page.locator("#record-text").fill("half a rec")

    def check():
        expect_position(page, MISSED_WIN, "g1-b4")
        expect_moves(page, "g1-g4", "g1-b4", "g7-b4xg4")
        expect(page.locator(".comment")).to_have_text("oops")
        expect(page.locator("#mistakes button")).to_have_count(1)
        expect(page.locator("#record-text")).to_have_value("half a rec")

    interrupt(page, check, "Set up")
    with without(server_with_tables, page):
        pick(page, "g7", "a7")
    expect_position(page, MISSED_WIN, "g1-b4", "g7-a7")
    expect(page.locator("#values .proven").first).to_be_visible()
    later = page.context.new_page()
    later.goto(server_with_tables.address)
    expect_moves(later, "g1-g4", "g1-b4", "g7-a7", "g7-b4xg4")


def test_two_browser_tabs_leave_each_other_s_work_alone(page, site_with_tables):
    visit(page, site_with_tables, ENDING, moves="g1-d1")
    other = page.context.new_page()
    other.goto(site_with_tables)
    press(other, "Delete")
    expect_moves(other)
    pick(other, "g1", "g4")
    expect_moves(other, "g1-g4")
    other.close()
    page.reload()
    expect_moves(page, "g1-d1")
    page.keyboard.press("ArrowLeft")
    press(page, "Redo")
    expect_moves(page, "g1-g4")


def test_each_open_game_keeps_its_variations(page, site_with_tables):
    visit(page, site_with_tables)
    paste(page, record(ENDING, "1. g1-d1 *", White="Al") + record(FORK, "1. d2-c3 *", White="Bo"))
    expect_position(page, ENDING)
    pick(page, "g1", "g4")
    page.get_by_label("Open games").select_option(index=1)
    expect_moves(page, "d2-c3")
    page.go_back()
    expect_moves(page, "g1-d1", "g1-g4")
    press(page, "Close all")
    expect_position(page, START)
    press(page, "Undo it")
    expect_moves(page, "g1-d1", "g1-g4")


def test_undo_brings_back_a_deletion_even_after_a_reload(page, site_with_tables):
    visit(page, site_with_tables)
    paste(page, record(ENDING, "1. g1-d1 {kept} g7-d7 *"))
    page.locator("#notation .move", has_text="g1-d1").click()
    press(page, "Delete")
    page.reload()
    expect_position(page, ENDING)
    expect_moves(page)
    page.keyboard.press("Control+z")
    expect_moves(page, "g1-d1", "g7-d7")
    expect(page.locator(".comment")).to_have_text("kept")
    press(page, "Redo")
    expect_moves(page)


def test_exploring_a_resigned_game_keeps_its_result(page, site_with_tables):
    visit(page, site_with_tables)
    paste(page, record(ENDING, "1. g1-d1 1-0", Termination="Black resigned"))
    expect_moves(page, "g1-d1")
    page.keyboard.press("End")
    expect_position(page, ENDING, "g1-d1")
    pick(page, "g7", "d7")
    expect_position(page, ENDING, "g1-d1", "g7-d7")
    game = morris.Game.parse(saved(page, "Save PGN"))
    assert str(game.result()) == "1-0 (Black resigned)"
    assert [str(node.move) for node in game.root.walk() if node.move] == ["g1-d1", "g1-d1", "g7-d7"]


def test_exploring_a_game_that_a_repetition_drew_keeps_its_result(page, site_with_tables):
    moves = ["g1-d1", "g7-d7", "d1-g1", "d7-g7"] * 2
    visit(page, site_with_tables, ENDING, moves=",".join(moves))
    pick(page, "g1", "g4")
    expect_position(page, ENDING, *moves, "g1-g4")
    game = morris.Game.parse(saved(page, "Save PGN"))
    assert (len(game.moves), game.result().score) == (8, "1/2-1/2")


def test_no_move_is_decisive_once_the_game_s_end_is_deleted(page, site_with_tables):
    visit(page, site_with_tables)
    paste(page, record(MISSED_WIN, "1. g1-g4 g7-b4xg4 0-1"))
    expect(page.locator("#mistakes button")).to_have_text(["1. g1-g4? · decisive"])
    page.keyboard.press("End")
    press(page, "Delete")
    expect(page.locator("#mistakes button")).to_have_text(["1. g1-g4?"])


def test_a_record_s_rules_do_not_reach_the_next_paste(page, site):
    visit(page, site)
    paste(page, "1. 5 13 2. 20 19")
    expect(page.locator("#rules")).to_contain_text("Tournament")
    paste(page, ENDING)
    expect_position(page, ENDING)
    expect(page.locator("#rules")).to_have_text("Rules: Classic")


def test_a_deciding_move_is_shown_even_if_it_is_only_an_inaccuracy(page, site_with_tables):
    def soften(route):
        review = route.fetch().json()
        review["moves"][0]["judgement"] = "inaccuracy"
        route.fulfill(json=review)

    page.route("**/review", soften)
    visit(page, site_with_tables)
    paste(page, record(MISSED_WIN, "1. g1-g4 g7-b4xg4 0-1"))
    expect(page.locator("#mistakes button")).to_have_text(["1. g1-g4?! · decisive"])


def test_where_storage_is_short_the_oldest_undos_go_first(page, site_with_tables):
    page.add_init_script(
        """const { setItem } = Storage.prototype;
        Storage.prototype.setItem = function (key, text) {
            const others = Object.entries(this).filter(([other]) => other !== key);
            if (String(others).length + text.length > 50_000) throw new DOMException("full");
            setItem.call(this, key, text);
        };"""
    )
    visit(page, site_with_tables)
    comment = " ".join(["{" + "long " * 200 + "}"] * 10)
    paste(page, record(ENDING, f"1. g1-d1 {comment} g7-d7 2. d1-g1 d7-g7 3. g1-g4 g7-d7 *"))
    expect(page.locator("#summaries p")).to_have_count(2)
    page.keyboard.press("End")
    for _ in range(5):
        press(page, "Delete")
    page.reload()
    press(page, "Undo")
    expect_moves(page, "g1-d1", "g7-d7")
    page.reload()
    paste(page, record(FORK, f"1. d2-c3 {comment * 3} *"))
    expect_moves(page, "d2-c3")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_storage_that_is_full_is_told_and_the_address_still_serves(page, site_with_tables):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full'); }")
    visit(page, site_with_tables, ENDING)
    pick(page, "g1", "d1")
    expect(page.get_by_role("alert")).to_contain_text("no room to keep this work")
    page.reload()
    expect_position(page, ENDING, "g1-d1")
