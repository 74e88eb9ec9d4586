"""Real servers on free loopback ports, and Chromium to look at them."""

import os
import re
import shutil
import sys
import threading
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from horsemill.morris.tables import Tablebase
from horsemill.web import limits
from horsemill.web.server import Server

# Generous, since the first search of a run compiles the engine, perhaps on a busy machine.
PATIENCE_SECONDS = 120
UNWANTED_FEATURES = [
    # Hidden pages for the address bar, which cost each test about a second.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's, so it repeats those that delay input or use the network.
    *("PaintHolding", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "MediaRouter", "OptimizationHints"),
    *("NetworkTimeServiceQuerying", "PreconnectToSearch", "AimEnabled", "LensOverlay"),
]
FLAGS = [
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# A refusal, and a server that a test has stopped.
EXPECTED_FAILURES = re.compile("status of (4|503)|net::ERR_")
SCREENS = {
    "desktop": {"viewport": {"width": 1366, "height": 820}},
    "phone": {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True},
}


class Running:
    """A server in a thread, which can be lost for a while and comes back at the same address."""

    def __init__(self, tables):
        self._tables = tables
        self._start(0)

    def _start(self, port):
        self._server = Server(port, self._tables)
        self.address = self._server.address
        self._thread = threading.Thread(target=self._server.serve_until_stopped, daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    @contextmanager
    def lost(self):
        self.stop()
        try:
            yield
        finally:
            self._start(httpx.URL(self.address).port)


@contextmanager
def serving(folder):
    with Tablebase.open(folder) as tables:
        server = Running(tables)
        yield server
        server.stop()


@pytest.fixture(autouse=True)
def _no_race_with_the_clock(monkeypatch):
    """A hunt ends with its puzzles, and a job with its answer, however slow the machine."""
    for name in ("PUZZLE_SECONDS", "JOB_SECONDS"):
        monkeypatch.setattr(limits, name, float(PATIENCE_SECONDS))


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """A server that has no tables."""
    with serving(tmp_path_factory.mktemp("no-tables")) as server:
        yield server


@pytest.fixture(scope="package")
def server_with_tables(endings):
    with serving(endings) as server:
        yield server


@pytest.fixture
def site(server):
    return server.address


@pytest.fixture
def site_with_tables(server_with_tables):
    return server_with_tables.address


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
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def new_page(browser):
    """Opens a page with a storage of its own. A script error or a breach of policy fails the test."""
    contexts, faults = [], []

    def check_message(message):
        if message.type == "error" and not EXPECTED_FAILURES.search(message.text):
            faults.append(message.text)

    def open_page(screen="desktop"):
        contexts.append(context := browser.new_context(**SCREENS[screen], reduced_motion="reduce"))
        context.set_default_timeout(1000 * PATIENCE_SECONDS)
        context.add_init_script("Math.random = () => 0")  # The same puzzles and drills on each run.
        context.on("console", check_message)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        return context.new_page()

    yield open_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert not found


@pytest.fixture
def page(new_page, request):
    """A desktop page, or the screen given as its parameter."""
    return new_page(getattr(request, "param", "desktop"))
