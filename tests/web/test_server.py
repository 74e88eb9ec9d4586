"""The server's door, its limits, and the command that starts it."""

import json
import queue
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from horsemill import chase, cli
from horsemill.morris.engine import Engine
from horsemill.web import chase_routes, limits
from horsemill.web.server import _listen

START = ".../.../.../....../.../.../... w 9 9"
LINE = {"rules": "classic", "start": START}
ODDS = "/api/chase/odds?white=king@a1&black=knight@c3&board="


def assert_refused(response, status, reason):
    assert response.status_code == status
    assert reason in response.json()["error"]


@pytest.mark.parametrize("host", ["example.test", "127.0.0.1.example.test", "localhost.test:80", "192.0.2.1"])
def test_a_foreign_host_is_refused(client, host):
    assert_refused(client.get("/", headers={"Host": host}), 403, "Host")


@pytest.mark.parametrize("host", ["localhost:9000", "LOCALHOST", "127.0.0.1:1", "[::1]:8924"])
def test_a_loopback_name_is_welcome_on_any_port(client, host):
    assert client.get("/", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize("origin", ["http://example.test", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused(client, origin):
    assert_refused(client.post("/_page/morris/view", json=LINE, headers={"Origin": origin}), 403, "Origin")


def test_another_site_may_link_here_but_not_embed(client):
    def fetch(destination):
        return client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination})

    assert fetch("document").status_code == 200
    assert_refused(fetch("image"), 403, "foreign site")


@pytest.mark.parametrize("path", ["/", "/_page/static/main.js", "/nowhere", "/api/chase/odds"])
def test_every_answer_has_a_strict_policy(client, path):
    headers = client.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'none';")
    assert not re.search(r"unsafe|\*|https?:|data:", headers["content-security-policy"])
    assert headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("name", ["%2e%2e/app.py", "..%2fapp.py", "..%5capp.py", "morris"])
def test_only_the_page_s_own_files_are_served(client, name):
    assert_refused(client.get(f"/_page/static/{name}"), 404, "Not Found")


def test_a_file_name_is_not_taken_for_its_content(client, tmp_path):
    file = tmp_path / "position.txt"
    file.write_text(START)
    assert client.get("/api/morris/analyze", params={"position": str(file)}).status_code == 400
    assert client.post("/_page/morris/read", content=str(file)).status_code == 400


@pytest.mark.parametrize("in_chunks", [False, True])
def test_a_large_body_is_refused(client, in_chunks):
    body = b" " * (limits.BODY_BYTES + 1)
    assert_refused(
        client.post("/_page/morris/read", content=iter([body]) if in_chunks else body), 413, "1,000,000"
    )


@pytest.mark.parametrize(
    ("address", "status", "reason"),
    [
        ("/api/morris/analyze", 400, "position: is missing"),
        ("/api/morris/analyze?position=" + "W" * limits.ADDRESS_BYTES, 414, "8,192"),
        (f"/api/morris/analyze?position={START}&seconds=11", 400, "seconds: must be from 0.001 to 10"),
        (f"/api/morris/analyze?position={START}&seconds=nan", 400, "seconds: must be from"),
        (f"/api/morris/analyze?position={START}&seconds=soon", 400, "seconds: must be a number"),
        (f"/api/morris/analyze?position={START}&rules=chess", 400, "unknown rules"),
        (f"/api/morris/analyze?position={START}&tables=x", 400, "unknown parameter 'tables'"),
        (ODDS + "33x32", 400, "1,024 squares"),
        (ODDS + "1000x1000", 400, "limit"),
        (ODDS + "65x3", 400, "64"),
        (ODDS + "2x2", 400, "c3 is off the 2x2 board"),
        (ODDS + "4x4&board=5x5", 400, "board: is given twice"),
        (ODDS + "4x4&torus=perhaps", 400, "torus: must be true or false"),
        ("/api/chase/odds?white=knigt&black=king", 400, "knight"),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_a_bad_query_gets_its_reason(client, address, status, reason):
    assert_refused(client.get(address), status, reason)


@pytest.mark.parametrize(
    ("route", "body", "reason"),
    [
        ("view", "{", "not readable JSON"),
        ("view", "[" * 100_000, "not readable JSON"),
        ("view", [], "JSON object"),
        ("view", {**LINE, "moves": "d6"}, "moves: must be a list"),
        ("view", {**LINE, "moves": [6]}, "moves: must be text"),
        ("view", {**LINE, "moves": ["\ud800"]}, "not a move"),
        ("view", {**LINE, "moves": ["d6", "d6"]}, "d6 is illegal"),
        ("review", {**LINE, "moves": ["d6"] * 2001}, "limit of 2,000"),
        ("reply", {**LINE, "level": "wizard"}, "unknown level"),
        ("puzzle", {**LINE, "seed": 0.5}, "whole number"),
        ("pgn", {**LINE, "turns": [{"move": "d6", "variations": [1]}]}, "must be a list"),
        ("read", "1. d6 *\n\n" * 501, "limit of 500"),
        ("read", "", "no game found"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_bad_body_gets_its_reason(client, route, body, reason):
    content = body if isinstance(body, str) else json.dumps(body)
    assert_refused(client.post(f"/_page/morris/{route}", content=content), 400, reason)


def test_a_refusal_has_its_place_and_cause_as_fields(client):
    answer = client.get(ODDS + "4x4&torus=perhaps").json()
    assert (answer["place"], answer["cause"]) == ("torus", "must be true or false")


def test_a_puzzle_that_needs_tables_says_how_to_build_them(client):
    answer = client.post("/_page/morris/puzzle", json={"seed": 1, "theme": "only-defence"})
    assert_refused(answer, 409, "horsemill morris solve")


@pytest.fixture
def endless_solve(monkeypatch):
    """Boards of 13 files are never solved. The queue tells when such a solve starts and stops."""
    events = queue.Queue()

    def solve(game, *, progress):
        if game.board.files != 13:
            return chase.solve(game)
        progress("waiting", 0.25)
        events.put("started")
        try:
            while True:
                progress("waiting", 0.25)
                time.sleep(0.01)
        finally:
            events.put("stopped")

    monkeypatch.setattr(chase_routes, "solve", solve)
    return events


def test_a_long_solve_holds_up_nothing_and_ends_with_its_client(client, endless_solve):
    with socket.create_connection((client.base_url.host, client.base_url.port)) as slow:
        slow.sendall(f"GET {ODDS}13x13 HTTP/1.1\r\nHost: localhost\r\nX-Ticket: 7\r\n\r\n".encode())
        assert endless_solve.get(timeout=30) == "started"
        assert client.get(ODDS + "4x4").status_code == 200
        assert client.post("/_page/morris/view", json=LINE).status_code == 200
        assert client.get("/_page/progress?ticket=7").json() == {"stage": "waiting", "fraction": 0.25}
        assert endless_solve.empty()
    assert endless_solve.get(timeout=30) == "stopped"


def test_a_solve_past_the_time_limit_is_stopped(client, endless_solve, monkeypatch):
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(client.get, ODDS + "13x13")
        assert endless_solve.get(timeout=30) == "started"
        monkeypatch.setattr(limits, "JOB_SECONDS", 0.2)
    assert_refused(answer.result(), 400, "limit of 0.2 seconds")
    assert endless_solve.get(timeout=30) == "stopped"


@pytest.mark.parametrize("route", ["analyze", "reply", "review"])
def test_a_search_ends_with_its_client(client, monkeypatch, route):
    events, search = queue.Queue(), Engine.search

    def endless_search(engine, subject, *, stop=None, **limits):
        events.put("started")
        events.put("stopped" if stop and stop.wait(30) else "never stopped")
        return search(engine, subject, depth=1)

    monkeypatch.setattr(Engine, "search", endless_search)
    body = json.dumps({**LINE, "moves": ["d6"]})
    with socket.create_connection((client.base_url.host, client.base_url.port)) as slow:
        head = f"POST /_page/morris/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}"
        slow.sendall(f"{head}\r\n\r\n{body}".encode())
        assert events.get(timeout=90) == "started"
    assert events.get(timeout=60) == "stopped"


def test_two_requests_for_one_game_share_its_solve(client, monkeypatch):
    solved, second_is_sent = [], threading.Event()

    def solve(game, *, progress):
        solved.append(game)
        second_is_sent.wait(30)
        return chase.solve(game)

    monkeypatch.setattr(chase_routes, "solve", solve)
    with ThreadPoolExecutor() as pool:
        answers = [pool.submit(client.get, ODDS + "3x7") for _ in range(2)]
        time.sleep(0.2)
        second_is_sent.set()
    assert answers[0].result().json() == answers[1].result().json()
    assert len(solved) == 1


def test_it_listens_on_loopback_only():
    with _listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_port_in_use_gets_one_clear_line(client, capsys):
    port = client.base_url.port
    assert cli.run(["serve", "--port", str(port)]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert re.fullmatch(f"horsemill: port {port} is already in use; .*--port N.*\n", printed.err)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_the_command_prints_its_address_and_stops_on_ctrl_c():
    command = [sys.executable, "-m", "horsemill", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
            assert "<title>horsemill</title>" in httpx.get(address, trust_env=False, timeout=60).text
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 0
            assert "Traceback" not in server.stderr.read()
        finally:
            server.kill()
