import contextlib
import io
import itertools
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import SHARED, needs_shared

from horsemill.errors import IllegalMoveError, InputError, LimitError, ParseError
from horsemill.morris import CLASSIC, NO_FLYING, TOURNAMENT, Game, Position, read_games

MOVES = "1. a1 d6 2. d1 d2 3. g1xd2"
FINAL = ".../.B./.../....../.../.../WWW b 6 7"
PLAYOK = "1. 22 5 2. 23 20 3. 24x20"
TWO_MILLS = "1. d7 b6 2. g7 f6 3. a4 b2 4. a1 f2 5. a7"
SLIDING = "..B/.W./W.W/B...../B../.B./..W w 0 0\n"
ROUND_TRIP = "g1-d1 g7-d7 d1-g1 d7-g7 "


def read_all(text, rules=None):
    errors = []
    return list(read_games(text, rules, errors.append)), errors


@pytest.mark.parametrize(
    "text",
    [
        *(MOVES, MOVES.upper(), MOVES.replace(" ", "\r\n"), MOVES.replace(". ", "."), MOVES.replace(".", "")),
        *(
            MOVES.replace(".", ")"),
            MOVES.replace(" ", "\u00a0"),
            MOVES.encode("utf-16"),
            MOVES.encode("utf-16-be"),
        ),
        *(
            MOVES.replace("x", each)
            for each in (" x", " x ", "\nx", "x\n", "/x", "-/x", "×", "! x", " {mill} x")
        ),
        *("a1 d6 d1 d2 g1xd2", "a1, d6, d1, d2, g1xd2", "1. a1 2. d6 3. d1 4. d2 5. g1xd2"),
        *(
            f"{title}\n{MOVES}"
            for title in ("Club night", "Game 1", "1. Runde", "A vs B 1-0", "2026-12-25", "棋谱")
        ),
        *(f"Game 1: {MOVES}", f"Final\n=====\n\n{MOVES} *\nSent by Ann", f"% note\n{MOVES} ; done"),
        *(f'[Event "x"] [White\n"A B"] {MOVES} * (adjourned)', f"[Event “x”]\n{MOVES}"),
        "1. a1 d6 2. d1 d2? (2... g1) 3. g1xd2 {a mill} *",
        *(PLAYOK, PLAYOK.replace(" ", "\n"), PLAYOK.replace("x", " X") + " * TXT", "22 5 23 20 24x20"),
        *(PLAYOK.replace(".", mark) for mark in (")", ":", " .", "\n.")),
        *(f"{title}\n{MOVES}" for title in ("Jo - Al", "R1", "12/25/26", "7")),
        *(f"```pgn\n{MOVES}\n```", f"> Game 1\n> {MOVES}", MOVES.replace("x", " 3... x")),
        *("Moves: a1 d6 d1 d2 g1xd2", "position startpos moves a1 d6 d1 d2 g1 xd2"),
    ],
)
def test_records_as_people_paste_them(text):
    game = Game.parse(text)
    assert (str(game.position), game.warnings) == (FINAL, [])


def test_a_slide_may_be_spaced_or_broken():
    for slide in ("d6 - d5 x c3", "d6–d5xc3", "d6-\nd5xc3", "d6 -> d5 xc3"):
        assert str(Game.parse(SLIDING + slide).moves[0]) == "d6-d5xc3"


def test_names_in_latin_1_and_tags_in_upper_case():
    game = Game.parse(
        f'[WHITE "Zoë Müller \\"Z\\" \\\\"]\n[RULES "NO-FLYING"]\n[RESULT "0-1"]\n{MOVES}'.encode("latin-1")
    )
    assert (game.tags["White"], game.rules, game.result().score) == ('Zoë Müller "Z" \\', NO_FLYING, "0-1")


def test_comments_glyphs_and_variations():
    game = Game.parse(
        "{Go} 1. d6!? $14 {one\n two} ; three\n({or} 1. d2 d6 (1... f4)) (1. b4) 1... d2 1-0 {end}"
    )
    main, second, third = game.root.children
    assert (game.root.comment, main.comment, main.nags, game.end.comment) == (
        "Go",
        "one two three",
        [5, 14],
        "end",
    )
    assert (second.starting_comment, [str(node.move) for node in second.children]) == ("or", ["d6", "f4"])
    assert str(third.move) == "b4"


@pytest.mark.parametrize("opening", ["(", "({or}", "(; or }"])
def test_a_variation_on_the_first_move_is_not_a_new_game(opening):
    assert len(Game.parse(Game.parse(f"1. d6 {opening}\n1. d2) d7").pgn()).root.children) == 2


def test_which_rules_a_record_has():
    assert Game.parse(MOVES).rules is CLASSIC
    assert Game.parse(PLAYOK).rules is Game.parse(f'[Site "PlayOK"]\n{MOVES}').rules is TOURNAMENT
    assert Game.parse(PLAYOK, "classic").rules is Game.parse(f'[Rules "classic"]\n{PLAYOK}').rules is CLASSIC
    overruled = Game.parse(f'[Rules "tournament"]\n{MOVES}', "no-flying")
    assert overruled.rules is NO_FLYING
    assert "the Rules tag says 'tournament'" in overruled.warnings[0]


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        (
            "1. d6 d2\n2. d6",
            IllegalMoveError,
            r"^game 1, line 2, move 2 \(White\): d6 is illegal: d6 is occupied$",
        ),
        ("1. d6 d2 (1... d6)", IllegalMoveError, r"move 1 \(Black, in a variation\)"),
        ("1. 5 13 2. 13", IllegalMoveError, "written 13: e4 is illegal"),
        (f"{TWO_MILLS}xb6xf6", IllegalMoveError, "legal under tournament rules"),
        (
            f'[Site "PlayOK"] {TWO_MILLS}xb6',
            IllegalMoveError,
            "legal under classic, no-flying or lasker rules",
        ),
        (f"{TWO_MILLS}xb6xf6 f6 f6", IllegalMoveError, "only one stone under classic rules$"),
        ("1. d6 p", IllegalMoveError, "may not pass"),
        *(
            (text, ParseError, "no point d8")
            for text in ("d8 d2", "1. d6 d8", "d6\nd8", "Title\n1. d8", "d6 (d8)")
        ),
        *(
            (text, ParseError, "not a move")
            for text in ("dd d2", "1. six d2", "oops d2", "d6\nfoo\nd2", "d6\nfoo")
        ),
        *(
            (text, ParseError, "not a move")
            for text in ("d6 13", "xd6", "d6 d2-", "1. 5 25", "1. 5 " + "9" * 5000)
        ),
        ("1. d6 d2\n2. six\n\n1. d6", ParseError, "line 2: '2. six' is not a move"),
        ('[Event "x"]\n\n1. six *', ParseError, "line 3: '1. six \\*' is not a move"),
        ("five 13 20 19\n4 6", ParseError, "'five' is not a PlayOK move"),
        ("1. five 13\n2. 3", ParseError, "not a PlayOK move"),
        ("1. d6 1\u2028-0 2. f4", ParseError, r"result '1\\u2028-0'"),
        ("1. d6 d2 0-1 2. f4", ParseError, "go on after the result"),
        ("d6 {never\nclosed", ParseError, "line 1: the comment .* never closed"),
        ("d6\n(d2", ParseError, "line 2: the variation .* never closed"),
        ("d6 )", ParseError, "closes no variation"),
        ("d6 }", ParseError, "stray"),
        ("(d6) d2", ParseError, "must follow the move"),
        ("! d6", ParseError, "follows no move"),
        *((f"{tag}\nd6", ParseError, "not a tag") for tag in ('[White "Ann]', "[Rules 'x']", '[A-B "1"]')),
        ("d8 d2\n1. d6", ParseError, "no point d8"),
        ('[Event "x"]\n[Rules "dooz"]', ParseError, "line 2: unknown rules"),
        ('[Variant "Dooz"] d6', ParseError, "'Dooz', a variant that horsemill does not play"),
        ('[GameType "20,0"] 1. 5', ParseError, "another PlayOK game"),
        ('[Repetitions "1"] d6', ParseError, "'off' or a number from 2"),
        ('[SetUp "1"] d6', ParseError, "no FEN tag"),
        ('[FEN "********/@***@***/***OOO** w p r 3 6 2 7 1 0 3"] xd2', InputError, "line 1: .*mid-capture"),
        *((text, ParseError, "no game found") for text in ("", "just some words", "{a comment}")),
        ("d6 * d2 *", ParseError, "more than one game"),
        ("d6" + " (d2" * 101 + ")" * 101, LimitError, "nested more than 100"),
        ("d6" + " " * 1_000_000, LimitError, "limit for a line"),
        ("d6 {" + ("a" * 1000 + "\n") * 2100 + "}", LimitError, "limit for one game"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_record_is_refused_with_its_place_and_cause(text, error, message):
    with pytest.raises(error, match=message):
        Game.parse(text)


@pytest.mark.parametrize(
    "bad", ["1. d8 *", "1. d6 d6", "1. d6 {open", "1. d6 (d2 *", "1. d6 ) d2", '[White "x]\n1. d6']
)
def test_a_bad_game_does_not_lose_the_others(bad):
    text = "\n\n".join(
        f'[Event "{number}"]\n\n{moves}' for number, moves in enumerate([MOVES, bad, PLAYOK], 1)
    )
    games, (error,) = read_all(text)
    assert [(game.tags["Event"], str(game.position)) for game in games] == [("1", FINAL), ("3", FINAL)]
    assert str(error).startswith("game 2, line 7")


def test_games_without_tags_are_told_apart():
    games, errors = read_all(
        f"Game 1\n{MOVES}\n\nGame 2\n{PLAYOK}\n{MOVES} 1-0 d6 *\n{SLIDING}g1-d1\n{SLIDING}"
    )
    assert ([len(game.moves) for game in games], errors) == ([5, 5, 5, 1, 1, 0], [])


@pytest.mark.parametrize("mark", [".", ")", ":", " ."])
def test_each_kind_of_move_number_starts_a_game(mark):
    games, errors = read_all(f"{MOVES}\n{PLAYOK}\n{MOVES}".replace(".", mark))
    assert ([str(game.position) for game in games], errors) == ([FINAL] * 3, [])


def test_move_numbers_without_dots_are_not_taken_for_points():
    game = Game.parse(PLAYOK.replace(".", ""))
    assert str(game.position) == FINAL
    assert "read as move numbers" in game.warnings[0]
    assert len(Game.parse("1 5 13 3 20 19").moves) == 6


@pytest.mark.parametrize(
    ("between", "comments"),
    [
        ('\n{a\nb}\n\n[Event "2"] ', ["a b", ""]),
        ("\n; a\n", ["a", ""]),
        ('\n\n{a}\n[Event "2"] ', ["", "a"]),
        ("\n{a} ", ["", "a"]),
    ],
)
def test_a_comment_between_games_goes_with_the_one_it_touches(between, comments):
    first, second = read_games(f"1. d6 1-0{between}1. d2 0-1\n\n{{last}}")
    assert [first.end.comment, second.root.comment, second.end.comment] == [*comments, "last"]


def test_a_stray_control_character_spoils_one_game_at_most():
    good = f"{MOVES} *\n" * 30
    games, (error,) = read_all(io.BytesIO(f"{good}1. d6 {{\x1b}} *\n1. d\x006 *\n{good}".encode()))
    assert len(games) == 61
    assert str(error).startswith("game 32, line 32")


def test_pgn_from_playok_does_not_announce_numbers_to_sanmill():
    pgn = Game.parse(f'[Site "PlayOK"]\n{PLAYOK}').pgn()
    assert "PlayOK" not in pgn
    assert '[Site "PlayOK"]' in Game.parse(pgn).playok()


def test_games_are_read_as_a_stream():
    endless = itertools.cycle(['[Event "x"]\n', f"{MOVES} *\n"])
    assert [len(game.moves) for game in itertools.islice(read_games(endless), 3)] == [5, 5, 5]


@pytest.mark.parametrize(
    ("text", "score", "warning"),
    [
        (f"{MOVES} 0-1", "0-1", None),
        (f'[Result "½-½"] {MOVES} *', "1/2-1/2", None),
        (f'[Result "1-0"] {MOVES} 0-1', "0-1", "gives the result 1-0, but the moves end with 0-1"),
        (f'[Result "won"] {MOVES}', "*", "not a result"),
        ("WWB/.B./.../WB..../.../.../W.B b 0 0\ng1-d1 *", "0-1", None),
        (
            "WWB/.B./.../WB..../.../.../W.B b 0 0\ng1-d1 1-0",
            "0-1",
            "by the rules it is 0-1 .White cannot move",
        ),
        (SLIDING + ROUND_TRIP * 2, "1/2-1/2", None),
        (SLIDING + ROUND_TRIP * 2 + "1-0", "1/2-1/2", "occurred 3 times"),
        (
            SLIDING + ROUND_TRIP * 3 + "1-0",
            "1-0",
            "move 5: play goes on past a draw .the same position occurred 3",
        ),
        ('[Repetitions "off"]\n' + SLIDING + ROUND_TRIP * 30, "*", "move 51: .* past a draw .100 plies"),
        ("*O***@*O/O***@***/*@*O**@* w m s 4 0 4 0 0 99 60\n60. g1-d1", "1/2-1/2", None),
        (
            '[EndingQuietPlies "2"]\n' + SLIDING + "d6-d5xc3 g7-g4 d5-d6 g4-g7 d6-d5xa4",
            "1-0",
            "past a draw .2 plies",
        ),
        ('[EndingQuietPlies "2"]\n' + SLIDING + ROUND_TRIP, "*", None),
        ("1. d6 d2 2. f4 b4 4. a1", "*", "move 3 is numbered 4"),
        ("1. d6 d2 3. f4", "*", "move 2 is numbered 3"),
        ("1... d6 2. d2", "*", "announces Black"),
        *((text, "*", "read as a comment") for text in ("d6 ; d2 ; f4", "1. 5 ;13;20")),
        ("1. d6 {oops d2 2. f4 {good} b4", "*", "is a '}' missing"),
        *((f"{title}\n1. d6", "*", "passed over") for title in ("Opening d6", "[Rules tournament]")),
        ("Opening d6 study\nd6", "*", "passed over as a title"),
        (f'[FinalPosition "{FINAL}"] d6', "*", "not in the FinalPosition"),
    ],
)
def test_results_and_warnings(text, score, warning):
    game = Game.parse(text)
    assert game.result().score == score
    assert [bool(re.search(warning, each)) for each in game.warnings] == ([True] if warning else [])


def random_game(seed):
    rng = random.Random(seed)
    start = Position.start(rng.choice([CLASSIC, TOURNAMENT, NO_FLYING]))
    for _ in range(rng.choice([0, 0, 7, 20])):
        start = start.play(rng.choice(start.legal_moves())) if not start.is_over() else start
    game = Game(start, tags={"Black": 'A "B" \\', "Result": rng.choice(["*", "0-1"])})
    nodes = [game.root]
    for _ in range(rng.randrange(120)):
        parent = game.end if rng.random() < 0.7 else rng.choice(nodes)
        if moves := parent.position.legal_moves():
            nodes.append(
                parent.add(
                    rng.choice(moves),
                    rng.choice(["", "", "a } b", "a { b", "[%clk 0:01] % (1-0; " * 5 + "é"]),
                )
            )
            nodes[-1].nags = rng.choice([[], [2], [18, 1]])
    return game


def tree(game):
    return [(node.ply, node.move, node.comment, node.nags) for node in game.root.walk()]


@pytest.mark.parametrize("seed", range(40))
def test_whatever_is_written_reads_back(seed):
    game = random_game(seed)
    assert tree(Game.parse(game.pgn())) == tree(game)
    assert Game.parse(game.pgn()).tags["Black"] == game.tags["Black"]
    for format in ("pgn", "playok", "moves", "bare"):
        twin = Game.parse(game.write(format), game.rules if "the rule set" in game.left_out(format) else None)
        assert (twin.start, twin.moves, twin.warnings) == (game.start, game.moves, [])
        assert twin.result().score == game.result().score
    for format in ("position", "fen", "fen11", "fen18"):
        assert Game.parse(game.write(format), game.rules).position == game.position


def test_what_a_format_leaves_out():
    game = Game.parse('[White "Ann"] 1. d6 {good} (1. d2)', "tournament")
    assert game.left_out("pgn") == []
    assert game.left_out("playok") == ["comments", "variations"]
    assert game.left_out("moves") == ["tags", "comments", "variations", "the rule set"]
    assert game.left_out("grid")[-2:] == ["stones in hand", "the side to move"]
    assert Game.parse(Game.parse(MOVES).pgn()).left_out("bare") == []
    with pytest.raises(InputError, match="unknown format"):
        game.write("sgf")


def test_a_saved_game_of_format_1_opens_and_is_written_alike():
    data = (Path(__file__).parent / "data" / "saved_game_v1.pgn").read_bytes()
    game = Game.parse(data)
    assert game.position == Position.parse("WWW/.B./.../W...../.../B.B/W.. w 4 4", TOURNAMENT)
    assert (game.repetitions, game.quiet_plies, str(game.result())) == (None, 40, "1-0 (Black resigned)")
    assert (game.tags["Event"], game.tags["White"], game.warnings) == ('Club "night"', "Zoë", [])
    assert game.pgn() == data.decode()


PIECES = [
    *MOVES.split(),
    *PLAYOK.split(),
    *["(", ")", "{", "}", "[", "]", '"', ";", "!", "$1", "*", "1-0", "-", "x", "Event", "\n", '[Event"x"]'],
    SLIDING,
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25))
def test_any_text_raises_only_our_errors(pieces):
    with contextlib.suppress(InputError):
        for game in read_all(" ".join(pieces))[0]:
            assert Game.parse(game.pgn()).moves == game.moves


def reference_games(name):
    games, errors = read_all((SHARED / "morris/games" / name).read_bytes())
    assert errors + [each for game in games for each in game.warnings if "past a draw" not in each] == []
    return games


@needs_shared
def test_reference_collections():
    logs, unfinished = reference_games("nmm_llm.pgn"), reference_games("playok_unfinished.pgn")
    assert (len(logs), len(unfinished)) == (135, 60)
    for game in logs + unfinished:
        assert str(game.position) == game.tags["FinalPosition"]
        assert Game.parse(game.playok()).positions == game.positions
    kinds = Counter((game.result().winner is not None, game.result().by_rules) for game in logs)
    # Of the five games that reach a position three times, four stop there and one plays on.
    assert kinds == {(True, True): 73, (True, False): 11, (False, True): 4, (False, False): 47}
    assert [game.repetitions for game in logs if game.warnings] == [None]


@needs_shared
@pytest.mark.parametrize(
    ("name", "results"),
    [
        ("playok_export.txt", ["1-0 (Black cannot move)"]),
        ("sanmill_export.pgn", ["0-1 (White has fewer than three stones)", "1-0 (as recorded)"]),
        ("sanmill_issue_223.txt", ["0-1 (White cannot move)"]),
        ("sanmill_issue_232.txt", ["1-0 (Black cannot move)"]),
        ("sanmill_issue_262.txt", ["* (unfinished)"]),
        ("sanmill_issue_572.txt", ["* (unfinished)"]),
    ],
)
def test_reference_records(name, results):
    games = reference_games(name)
    assert [str(game.result()) for game in games] == results
    for game in games:
        assert Game.parse(Game.parse(game.pgn()).playok()).tags.items() >= game.tags.items()
