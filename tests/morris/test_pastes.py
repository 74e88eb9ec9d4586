"""What players paste from reports, spreadsheets and other programs."""

import json
import re
from itertools import cycle, islice

import pytest
from reference import read_jsonl

from horsemill.errors import InputError
from horsemill.morris import DrawRules, Game, GameNode, Position, read_pasted
from horsemill.morris.formats.records import gathering

OPENING = ["a1", "d6", "d1", "d2", "g1xd2"]
MOVES = "1. a1 d6 2. d1 d2 3. g1xd2"
PLACED = "d2 f4 b4 d6 e4 b6 f6 d5 d7 a4 d3 d1 e3 e5 c3xd5 c4 f2 b2"
SLIDING = Position.parse("..B/.W./W.W/B...../B../.B./..W w 0 0")


def read(text, **options):
    """The moves of each game, the warnings and the errors."""
    errors = []
    games = list(read_pasted(text, on_error=errors.append, **options))
    warnings = [warning for game in games for warning in game.warnings]
    return [list(map(str, game.moves)) for game in games], warnings, list(map(str, errors))


@pytest.mark.parametrize(
    "text",
    [
        *(json.dumps(OPENING), json.dumps(OPENING, indent=2), str(OPENING), str(tuple(OPENING))),
        *("[a1, d6, d1, d2, g1xd2]", f"moves = {OPENING}", json.dumps({"moves": OPENING})),
        *('[["a1", "d6"],\n ["d1", "d2"],\n ["g1xd2"]]', "['a1', 'd6', 'd1', 'd2', 'g1', 'xd2']"),
        '[["a1", "d6"], ["d1", "d2"], ["g1", "xd2"]]',
        *("(3,6) (2,1) (3,5) (2,5) (3,4) -(2,5)", "1. (3,6) (2,1)\n2. (3,5) (2,5)\n3. (3, 4)\n-(2, 5)"),
        *(f"White{mark}Black\na1{mark}d6\nd1{mark}d2\ng1xd2{mark}" for mark in (";", ",", "\t", "; ", " | ")),
        *(f"No{mark}W{mark}B\n1{mark}a1{mark}d6\n2{mark}d1{mark}d2\n3{mark}g1xd2{mark}" for mark in ";,\t"),
        *('sep=;\n"White";"Black"\n"a1";"d6"\n"d1";"d2"\n"g1xd2";""', "a1; d6; d1; d2; g1xd2"),
        'Black,Seen,White\nd6,yes,a1\nd2,"yes, twice",d1\n,,g1xd2',
        "White, Black\n1. a1, d6, 2. d1, d2, 3. g1xd2",
        'White,Black,Note\na1,d6,"two\nlines"\nd1,d2,\n**g1xd2**,,',
        *(MOVES.replace("g1xd2", f"{mark}g1xd2{mark}") for mark in ("**", "*", "_", "`")),
        "1.;a1;d6;a quiet start\n2.;d1;d2;\n3.;g1xd2;;a mill",
        "| # | White | Black |\n|---|---|---|\n| 1 | a1 | d6 |\n| 2 | d1 | d2 |\n| 3 | g1xd2 | |",
        "GoldToken\n1\tPlace to a1\tPlace to d6\n2\tPlace to d1\tPlace to d2\n3\tPlace to g1, take d2",
        f"position fen {Position.start().fen(12)} moves a1 d6 d1 d2 g1 xd2",
        f"SkillLevel = 5\nMoveTime = 1\n{MOVES}",
        "a1 d6\n\nd1 d2\n\ng1xd2",
    ],
)
def test_one_game_in_many_forms(text):
    assert read(text) == ([OPENING], [], [])


@pytest.mark.parametrize(
    "slide", ["d6d5xc3", "D6D5 xC3", "(2,1)->(1,1) -(1,6)", "(2,1) -> (1,1) -(1,6)", "d6 -> d5, take c3"]
)
def test_slides_in_many_forms(slide):
    for text in (
        f"{SLIDING}\n{slide}",
        f"position fen {SLIDING.fen()} moves {slide}".replace(", take ", " x"),
    ):
        assert read(text) == ([["d6-d5xc3"]], [], [])


@pytest.mark.parametrize(
    "games",
    [
        [OPENING, ["a7", "g7"]],
        [["a7"], OPENING],
        [["d2", "d6", "f4"], ["a1", "b4", "g7"]],
    ],
)
def test_short_games_in_a_list_of_lists_are_not_merged(games):
    assert read(json.dumps(games)) == (games, [], [])


def test_a_comment_of_one_move_stays_a_comment():
    game = Game.parse("1. d6 ; d2\nf4")
    assert (list(map(str, game.moves)), game.mainline()[0].comment) == (["d6", "f4"], "d2")


@pytest.mark.parametrize(
    ("settings", "rules", "draws"),
    [
        ("PiecesCount = 9\nMayFly = false\nFlyPieceCount = 4", "no-flying", DrawRules()),
        ('"mayRemoveMultiple": true,\n"nMoveRule": 40,', "tournament", DrawRules(3, 40)),
        ("setoption name MayRemoveFromMillsAlways value true", "classic,take-from-mills=yes", DrawRules()),
        ("PiecesCount: 10\nMayMoveInPlacingPhase: TRUE\nEndgameNMoveRule: 100", "lasker", DrawRules()),
        ("PiecesCount=12\nHasDiagonalLines=true", "twelve,full-board=loss", DrawRules()),
        ("PiecesCount=12\nHasDiagonalLines=true\nBoardFullAction=4", "twelve", DrawRules()),
        (
            "BoardFullAction = 2\nThreefoldRepetitionRule = false\nNMoveRule = 0",
            "classic",
            DrawRules(None, None),
        ),
        (
            "PiecesCount = 12\nHasDiagonalLines = true\nRestrictRepeatedMillsFormation = true\n"
            "BoardFullAction = BoardFullAction.agreeToDraw\nEndgameNMoveRule = 10",
            "morabaraba",
            DrawRules(3, 100, 10),
        ),
    ],
)
def test_settings_choose_the_rules(settings, rules, draws):
    above, below = f"{settings}\n{MOVES}", f"{MOVES}\n\n{settings}"
    for text in (above, below, f"{above}\n{MOVES}", f'{settings}\n[Variant "Custom"]\n{MOVES}'):
        games = list(read_pasted(text))
        assert [(game.rules.name, game.draws, game.warnings) for game in games] == [
            (rules, draws, [])
        ] * text.count(MOVES)
    assert Game.parse(f"{settings}\n{Position.start(rules).fen()}").rules.name == rules


def test_each_game_has_the_settings_above_it():
    text = f"MayFly = false\n{MOVES}\nMayRemoveMultiple = true\nd6 d2\n" + f'[Rules "lasker"]\n{MOVES}'
    assert [game.rules.name for game in read_pasted(text)] == ["no-flying", "tournament", "lasker"]


def test_a_default_serves_only_a_text_that_names_no_rules():
    text = f'{MOVES} *\n[Variant "Nine Men\'s Morris"] d6 *\n1. 5 13 *\nMayFly = false\n{MOVES}'
    found = [game.rules.name for game in read_pasted(text, default="lasker")]
    assert found == ["lasker", "classic", "tournament", "no-flying"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (f"PiecesCount = 12\n{setting}\n{MOVES}", f"{setting} sets a rule that horsemill does not play")
            for setting in (
                "OneTimeUseMill = true",
                "FlyPieceCount = 4",
                "StalemateAction = 1",
                "BoardFullAction = 2",
            )
        ),
        (f"PiecesCount = 15\n{MOVES}", "PiecesCount"),
        (f"MayFly = maybe\n{MOVES}", "MayFly is a number, true or false"),
        *((text, "from 0.*like d6") for text in ("3, 3, 0", "[21, 0, 2]", "1. 5 13 2. 1-0x3")),
        ('White,Black\nd6,d2\nf4,"b4\na1,a4', "line 3: the cell .* never closed"),
        ("(0,3) (6,6)", "not Sanmill's ring.*like d6"),
        ("White;Black\nd6;d2\nf4;\nb4;a1", "line 4: Black's move before this one is missing"),
        ("White,Black\n,d2\n,b4", "White's move .* is missing"),
        ("White,Black\nd6,d2\nto be played,b4", "not a move"),
        ("d6 d2\nWhite thinks for long\nf4 b4", "not a move"),
        ("d6 d2\nf4 b4\nd6 a1", "d6 is occupied"),
        ("1. a1 d6 2. d1 d2 3. g1 f4", "must take"),
        *(
            (board, r"line 1: this is another program's board.*like '\.\.\./")
            for board in (
                "WxxBxxxxxWxxxxBxxxxxxxxx",
                str([0, 1, -1] * 8),
                "O-----X-----O\n|     |     |\n| O---O---X |\n| |   |   | |\n| | O-O-O | |\nO-O-O   O-O-O\n",
                "7 ●──────○──────·\n  │      │      │\n6 │ ·────·────· │\n  a b c  d  e f g",
            )
        ),
    ],
)
def test_what_is_not_certain_gets_one_message(text, cause):
    games, _, (error,) = read(text)
    assert not games
    assert re.search(cause, error)


@pytest.mark.parametrize(
    ("text", "lengths", "warning"),
    [
        *(
            (f"1. a1 d6 2. d1 d2 3. {end}", [4], "before the capture")
            for end in ("g1", "g1x", "g1! {mill} 1-0")
        ),
        ("1. 22 5 2. 23 20 3. 24", [4], "before the capture"),
        *(
            (f"{MOVES}{gap}{remark}", [5], "passed over")
            for gap, remark in [
                ("\n", "d2 seems to be where it went wrong"),
                ("\n\n", "d2 loses"),
                ("\n\n", "2... d2 was the mistake"),
                ("\n\n", "Better: 2... g1 3. a4 a7"),
                ("\n\n", "Why not g1?\nThanks for any help"),
            ]
        ),
        (f"{PLACED}\n{PLACED} d7-g7\n{PLACED}", [18, 19, 18], None),
        (f"{PLACED}\nd7-g7\n\n{PLACED}\nd7-g7 e5-d5", [19, 20], None),
        (f"{PLACED.split()}\n{PLACED.split()}", [18, 18], None),
        ("d6 d2 f4 b4\nd6 f4 d2", [4, 3], "each line was read as a game"),
        ("d6 d2 f4 b4\na1 g7 a7", [7], "read as one game, but each line"),
        ("d6 d2 f4\n\na1 g7 a7", [6], "read as one game, but each paragraph"),
        *(
            (f"{heading.format(1)}d6 d2\n{heading.format(2)}f4 b4 a1", [2, 3], None)
            for heading in (
                "Game {}\n",
                "## Round {}\n\n",
                "Game {}: ",
                "Ann vs Bob\n",
                "position startpos moves ",
            )
        ),
        ("Monday\nd6 d2\n\nTuesday\nf4 b4 a1", [2, 3], "heading of a new game"),
        ("5, 13, 20", [3], "read as PlayOK's"),
        (f"MayFly = true\nDoubleMillBonus = true\n{MOVES}", [5], "DoubleMillBonus"),
    ],
)
def test_where_games_end_and_what_is_doubted(text, lengths, warning):
    games, warnings, errors = read(text)
    assert (list(map(len, games)), errors) == (lengths, [])
    assert {warning in each for each in warnings} == {True} if warning else warnings == []


def test_a_table_or_json_with_a_game_a_row():
    rows = f'White;Black;Moves;Result\nAnn;"Bob; Jr";{MOVES};1-0\nCy;Di;d6 d2;\n'
    objects = [
        {"moves": OPENING, "result": "1-0", "tags": {"Black": "Bob; Jr"}},
        {"moves": "d6 d2", "tags": {"Black": "Di"}},
    ]
    for text in (rows, "\n".join(map(json.dumps, objects))):
        found = [(game.tags["Black"], len(game.moves), game.result().score) for game in read_pasted(text)]
        assert found == [("Bob; Jr", 5, "1-0"), ("Di", 2, "*")]


@pytest.mark.parametrize(
    "game", [f"{PLACED}\n", f"{PLACED[:17]}\n{PLACED[18:]}\n\n"], ids=["lines", "paragraphs"]
)
def test_bare_games_are_read_as_a_stream(game, monkeypatch):
    monkeypatch.setattr(gathering, "_MOST_HELD", 200)
    games = islice(read_pasted(cycle(game.splitlines())), 20)
    assert [(len(game.moves), game.warnings) for game in games] == [(18, [])] * 20


def test_a_bad_line_does_not_lose_the_other_games():
    games, _, (error,) = read(f"{PLACED}\n{PLACED.replace('f4', 'd2')}\n{PLACED}")
    assert (list(map(len, games)), error[:14]) == ([18, 18], "game 2, line 2")


def test_the_last_fen_of_a_won_game_is_the_games_last_position():
    game = Game.parse("WW./..W/.../BB..../.../.../B.. w 0 0\nf6-g7xa1")
    fields = game.position.fen(18).split()
    fields[1:4] = "wor"
    assert Game.parse(" ".join(fields)).position == game.position
    assert game.result().score == "1-0"


def test_a_fens_count_reaches_the_standing():
    fen = SLIDING.fen().removesuffix("0 1") + "98 60"
    for text, count in [(fen, 98), (fen.replace(" m ", "\nm "), 98), (f"position fen {fen} moves g1-d1", 99)]:
        assert Game.parse(text).standing().plies_left() == 100 - count


def test_a_list_of_positions_can_be_answered_line_by_line():
    lines = iter(["My list", str(SLIDING), "never asked for"])
    assert next(read_pasted(lines, at_once=True)).position == SLIDING
    assert next(lines) == "never asked for"


def test_comments_are_written_as_sanmill_can_read_them():
    game = Game()
    comment = "a {b} c -> d, take e. Place to f " + "100 % " * 30 + "}"
    game.push("d6", comment)
    text = game.pgn().partition("\n\n")[2]
    assert not re.search(r";|^%| -> |, take |Place to|\{.*\{", text, re.MULTILINE)
    assert Game.parse(text).end.comment == comment
    # The release wrote such a comment to the end of the line.
    assert Game.parse("1. d6 ; a {b}\n*").end.comment == "a {b}"


def test_sibling_variations_are_each_visited_a_few_times(monkeypatch):
    visits = []
    children = GameNode.children.fget
    monkeypatch.setattr(
        GameNode, "children", property(lambda node: visits.append(len(node._children)) or children(node))
    )
    game = Game.parse(Game.parse("1. d6" + " (1. d2)" * 500).pgn())
    assert sum(visits) < 5000
    assert len(game.root.children) == 501


@pytest.mark.parametrize("case", read_jsonl("morris/pastes.jsonl"), ids=lambda case: case["kind"])
def test_reference_pastes(case):
    data = case["input"].encode(case.get("encoding", "utf-8"))
    if "refused_naming" in case:
        with pytest.raises(InputError) as refusal:
            list(read_pasted(data))
        assert all(word in str(refusal.value) for word in case["refused_naming"])
        return
    games = list(read_pasted(data))
    found = {
        "finals": [str(game.position) for game in games],
        "rules": games[0].rules.name,
        "result": games[0].result().score,
        "white": games[0].tags.get("White"),
    }
    assert {key: case[key] for key in found if key in case}.items() <= found.items()
    assert any(game.warnings for game in games) == case.get("warns", False)
