"""Positions, and what a user does, for the browser tests of the Morris page."""

import re
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from horsemill import morris

START = ".../.../.../....../.../.../... w 9 9"
ENDING = "..B/.W./W.W/B...../B../.B./..W w 0 0"
TWO_MILLS = ".WW/B.B/.../W...../.../B.B/W.. w 5 5"
DOUBLE_MILL = ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"
# White, with three stones, wins at once by g1-d5. After g1-g4, Black wins by g7-b4.
MISSED_WIN = "..B/B../W.W/....../.../B../..W w 0 0"
# Only d2-c3 wins in three plies, with two open mills.
FORK = ".../.../W../...B../.W./.WB/.B. w 0 0"
# Only c4-f4 wins at all.
PUZZLE = ".../.../BBB/..WW../.../..W/... w 0 0"

on_both_screens = pytest.mark.parametrize("page", ["desktop", "phone"], indirect=True)


def visit(page, site, position=START, **fields):
    page.goto(f"{site}#morris?{urlencode({'position': position, **fields})}")
    expect_ready(page)
    expect(page.locator("#position")).not_to_have_value("")


def expect_ready(page):
    """The board takes no click until the server has described its position."""
    expect(page.locator("#board-frame[aria-busy=false]")).to_be_visible()


def point(page, name):
    return page.locator(f"#morris-board [data-place={name}]")


def pick(page, *names):
    """Click or touch each point. Forced, since a value's badge may lie on it."""
    expect_ready(page)
    for name in names:
        (point(page, name).tap if page.viewport_size["width"] < 500 else point(page, name).click)(force=True)


def expect_position(page, start, *moves, rules="classic"):
    position = morris.Position.parse(start, rules=rules)
    for move in moves:
        position = position.play(move)
    expect(page.locator("#position")).to_have_value(str(position))
    stones = [
        f".stone.{side}[data-stone={name}]"
        for side, bits in (("white", position.white), ("black", position.black))
        for bit, name in enumerate(position.board.names)
        if bits >> bit & 1
    ]
    for drawn in (".stone", ",".join(stones) or ".stone"):
        expect(page.locator("#board-frame[aria-busy=false]").locator(drawn)).to_have_count(len(stones))


def paste(page, text):
    expect(page.locator("#morris")).to_be_visible()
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


def tab(page, name):
    page.locator("#tabs").get_by_role("button", name=name).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_moves(page, *moves):
    """Every move in the list, variations included, without numbers and signs."""
    patterns = [re.compile(rf"(^| ){move}[?!]*$") for move in moves]
    expect(page.locator("#notation .move")).to_have_text(patterns)


def choose_rules(page, then, game=None, **draws):
    page.locator("#rules").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    if game:
        page.locator("#rules-base").select_option(game)
    for name, value in draws.items():
        page.locator(f"#rules-form [name={name}]").fill(str(value))
    page.get_by_role("dialog").get_by_role("button", name=then).click()


def record(start, moves, **tags):
    tags["FEN"] = morris.Position.parse(start).fen()
    return "".join(f'[{name} "{text}"]\n' for name, text in tags.items()) + f"\n{moves}\n\n"


def interrupt(page, check, other_tab):
    """Reload, change tab, go back and visit Chase. `check` must find the work each time."""
    check()
    screen = page.locator(f"#morris[data-screen={page.locator('#morris').get_attribute('data-screen')}]")

    def check_again():
        expect(screen).to_be_visible()
        check()

    page.reload()
    check_again()
    tab(page, other_tab)
    expect(screen).to_have_count(0)
    page.go_back()
    check_again()
    page.get_by_role("link", name="Chase").click()
    expect(page.locator("#chase")).to_be_visible()
    page.get_by_role("link", name="Morris").click()
    check_again()


@contextmanager
def without(server, page):
    """What is done inside meets no server. The page must say so, and take that back by itself."""
    with server.lost():
        yield
        expect(page.locator("#away")).to_be_visible()
    expect(page.locator("#away")).to_be_hidden()
