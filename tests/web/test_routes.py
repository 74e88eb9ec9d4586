"""What the routes answer: the public two against the commands, and the page's own against the libraries."""

import json

import httpx
import pytest
from reference import SHARED, needs_shared

from horsemill import cli, morris

ENDING = "..B/.W./W.W/B...../B../.B./..W w 0 0"
ANNOTATED = """[White "Zoë"]
[Black "<b>Bo</b>"]
[Result "0-1"]
[Repetitions "off"]

{Before} 1. a1 d6 2. d1 d2? {careless} ({instead} 2... g1! 3. a4 (3. a7)) (2... b2) 3. g1xd2 $14 0-1
"""


def printed_json(capsys, *arguments):
    assert cli.run([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def read(client, content, rules="classic"):
    return client.post("/_page/morris/read", params={"rules": rules}, content=content).json()


def test_analyze_answers_as_the_command_does(client, site_with_tables, endings, capsys):
    answer = client.get(site_with_tables + "api/morris/analyze", params={"position": ENDING})
    assert answer.json()["source"] == "tables"
    assert answer.json() == printed_json(capsys, "morris", "analyze", ENDING, "--tables", str(endings))


def test_analyze_searches_where_there_is_no_table(client):
    fen = "********/********/******** w p p 0 9 0 9 0 0 0 1"
    answer = client.get("/api/morris/analyze", params={"position": fen, "seconds": 0.02}).json()
    assert (answer["source"], answer["value"], len(answer["moves"])) == ("search", None, 24)
    assert "horsemill morris solve" in answer["hint"]


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("white=king@a1&black=knight@h8", ""),
        ("white=king&black=fWbF@b2&board=4x5&torus=true&holes=c3,d4", "--board 4x5 --torus --holes c3,d4"),
        ("white=rook@a1&black=king@d4&board=4x4&white_policy=best", "--board 4x4 --white-policy best"),
    ],
)
def test_odds_answers_as_the_command_does(client, capsys, query, options):
    pieces = httpx.QueryParams(query)
    command = ["chase", "odds", "--white", pieces["white"], "--black", pieces["black"], *options.split()]
    assert client.get(f"/api/chase/odds?{query}").json() == printed_json(capsys, *command)


def test_a_record_comes_back_from_the_page_unchanged(client):
    (record,) = read(client, ANNOTATED.replace("\n", "\r\n").encode("utf-16"))["games"]
    assert client.post("/_page/morris/pgn", json=record).text == morris.Game.parse(ANNOTATED).pgn()


@needs_shared
def test_real_records_come_back_unchanged(client):
    for file in sorted((SHARED / "morris/games").iterdir()):
        records = read(client, file.read_bytes())["games"]
        saved = [client.post("/_page/morris/pgn", json=record).text for record in records]
        assert saved == [game.pgn() for game in morris.read_games(file.read_bytes())]


def test_one_bad_game_does_not_lose_the_others(client):
    answer = read(client, "1. d6 d2 *\n\n1. d6 d8 *\n\n1. a1 *\n")
    assert [len(game["turns"]) for game in answer["games"]] == [2, 1]
    assert ["game 2" in problem and "d8" in problem for problem in answer["problems"]] == [True]


@pytest.mark.parametrize(
    ("text", "chosen", "rules"),
    [
        (ENDING, "no-flying", "no-flying"),
        ("1. d6 d2", "tournament", "tournament"),
        ('[Rules "classic"]\n1. d6 d2', "tournament", "classic"),
        ('[White "Al"]\n1. d6 d2', "no-flying", "classic"),
        ("1. 5 13 2. 20 19", "classic", "tournament"),
        ("1. 5 13 2. 20 19", "no-flying", "tournament"),
    ],
)
def test_a_record_s_own_rules_come_before_the_page_s(client, text, chosen, rules):
    assert read(client, text, chosen)["games"][0]["rules"] == rules


def test_a_bare_list_that_plays_past_the_page_s_limit_is_read_without_it(client):
    text = f"{ENDING}\n1. g1-d1 g7-d7 2. d1-g1"
    answer = client.post("/_page/morris/read", params={"quiet_plies": 2}, content=text).json()
    assert answer["games"][0]["draws"]["quiet_plies"] == 0
    assert ["play goes on past a draw" in problem for problem in answer["problems"]] == [True]


def test_a_stone_in_a_mill_can_be_taken_only_second(client):
    line = {"rules": "tournament", "start": ".WW/BBB/.../W...../.../B../W.. w 5 5"}
    legal = client.post("/_page/morris/view", json=line).json()["legal"]
    orders = sorted(order for move in legal if move["target"] == "a7" for order in move["orders"])
    assert orders == [["b2", "b6"], ["b2", "d6"], ["b2", "f6"]]


@pytest.mark.parametrize(("result", "deciding_ply"), [("0-1", 1), ("1-0", None)])
def test_a_review_heeds_the_recorded_result(client, site_with_tables, result, deciding_ply):
    start = "..B/B../W.W/....../.../B../..W w 0 0"
    game = {"rules": "classic", "start": start, "moves": ["g1-g4"], "tags": {"Result": result}}
    review = client.post(site_with_tables + "_page/morris/review", json=game).json()
    assert review["deciding_ply"] == deciding_ply


def test_the_view_knows_a_draw_by_repetition(client):
    moves = ["g1-d1", "g7-d7", "d1-g1", "d7-g7"] * 2
    view = client.post(
        "/_page/morris/view", json={"rules": "classic", "start": ENDING, "moves": moves}
    ).json()
    assert view["ending"]["result"] == "1/2-1/2"
