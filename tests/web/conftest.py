"""Real servers on free loopback ports, and Chromium to look at them."""

import os
import shutil
import sys
import threading
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from horsemill.morris.tables import Tablebase
from horsemill.web.server import Server

# Generous, since the first search of a run compiles the engine.
PATIENCE_SECONDS = 90
OFFLINE_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SCREENS = {
    "desktop": {"viewport": {"width": 1366, "height": 820}},
    "phone": {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True},
}


@contextmanager
def serving(folder):
    with Tablebase.open(folder) as tables:
        server = Server(0, tables)
        thread = threading.Thread(target=server.serve_until_stopped, daemon=True)
        thread.start()
        yield server.address
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """The address of a server that has no tables."""
    with serving(tmp_path_factory.mktemp("no-tables")) as address:
        yield address


@pytest.fixture(scope="package")
def site_with_tables(endings):
    with serving(endings) as address:
        yield address


@pytest.fixture
def client(site):
    with httpx.Client(base_url=site, trust_env=False, timeout=PATIENCE_SECONDS) as client:
        yield client


# Playwright keeps an event loop running in this thread, so it must not outlive the module that uses it.
@pytest.fixture(scope="module")
def browser():
    path = (
        os.environ.get("HORSEMILL_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    if not path:
        give_up = pytest.fail if os.environ.get("CI") == "true" and sys.platform == "linux" else pytest.skip
        give_up("no Chromium: put chromium on PATH, or name it in HORSEMILL_CHROMIUM")
    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE_FLAGS)


@pytest.fixture
def page(browser, request):
    """A desktop page, or the screen given as its parameter. A script error or a breach of policy fails."""
    context = browser.new_context(**SCREENS[getattr(request, "param", "desktop")], reduced_motion="reduce")
    context.set_default_timeout(1000 * PATIENCE_SECONDS)
    page = context.new_page()
    faults = []

    def check_message(message):
        if message.type == "error" and "responded with a status of 4" not in message.text:
            faults.append(message.text)

    page.on("console", check_message)
    page.on("pageerror", lambda error: faults.append(error.stack))
    yield page
    found = list(faults)
    context.close()
    assert not found
