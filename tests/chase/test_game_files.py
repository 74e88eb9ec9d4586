"""Game files: what they mean, how they are written back, and what is refused."""

import pickle
from fractions import Fraction

import game_file_twin as twin
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from horsemill.chase import Board, Game, Piece, solve
from horsemill.chase.model.rules import OFF, Move, Rules
from horsemill.errors import InputError, LimitError

HOUNDS = """board = "6x6"
holes = ["c3"]
meeting = "white"

[white]
pieces = ["@a1", "@f1"]
die = { king = 4, knight = 1, stay = 1 }

[black]
pieces = ["knight@c6"]
goals = ["a1", "b1"]
policy = "best"
slips = 0.1
"""
KING = '[white]\npieces = ["K@a1"]\n'


def targets(text, side="white"):
    game = Game.parse(text)
    moves = Rules(game).moves(game.placing(), side)
    return " ".join(sorted("off" if to == OFF else game.board.squares[to] for _, to in moves))


def test_a_file_is_read_and_written_back(tmp_path):
    path = tmp_path / "hounds.toml"
    path.write_bytes(HOUNDS.replace("\n", "\r\n").encode("utf-16"))
    game = Game.load(path)
    assert (game.team("white").weights, game.team("black").slips) == ((4, 1, 1), Fraction(1, 10))
    assert game.toml() == HOUNDS
    assert Game.parse(f"```toml\n{HOUNDS}```\n") == game


@pytest.mark.parametrize("seed", range(30))
def test_any_game_is_a_value_that_round_trips(seed):
    game = twin.generated_file(seed, ("best", "random")[: 1 + seed % 2], most_states=30)
    assert len({game, Game.parse(game.toml()), eval(repr(game)), pickle.loads(pickle.dumps(game))}) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('board = "hex 3"\n[white]\npieces = "W@c3"', "b2 b3 c2 c4 d3 d4"),
        ('board = "hex 3"\nholes = "b2"\n[white]\npieces = "R@a1"', "a2 a3 b1 c1"),
        ('board = "hex 3"\nholes = "b2"\n[white]\npieces = "(2,0)@a1"', "a3 b3 c1 c2"),
        ('edges = ["a b", "c > a", "b > d"]\n[white]\npieces = "W(2,0)@a"', "b d"),
        ('board = "3x1"\nedge = "fall"\n[white]\npieces = "RD@a1"', "b1 c1" + " off" * 7),
        ('board = "6x1"\n[white]\npieces = ["R@c1", "target@e1"]\nbarred = "a1"', "b1 d1"),
        ('board = "9x1"\ntorus = true\n[white]\npieces = "r(4,0)@h1"', "c1"),
    ],
)
def test_moves(text, expected):
    assert targets(text) == expected


def test_a_meeting_is_judged_before_goals_and_white_before_black():
    text = f'turns = "together"\n{KING}traps = "b2 a2"\n[black]\npieces = "K@c3"\ntraps = "b2 c2"'
    rules, index = Rules(Game.parse(text)), Board(8, 8).index
    for white, black, winner in [("b2", "b2", "white"), ("a2", "c2", "black"), ("b1", "c2", "white")]:
        moves = {"white": Move(0, index(white)), "black": Move(1, index(black))}
        assert rules.play(rules.game.placing(), moves)[1] == winner


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("", "white", "missing"),
        (f'bord = "4x4"\n{KING}', "bord", "did you mean board"),
        (f"{KING}torus = true", "white.torus", "above"),
        (f'board = "big"\n{KING}', "board", "FILESxRANKS or hex N"),
        (f'torus = "false"\n{KING}', "torus", "true or false"),
        (f'torus = true\nedge = "fall"\n{KING}', "edge", "flat grid"),
        (f'board = "hex 3"\n{KING}', "white.pieces", "on a hexagon"),
        (f'edges = ["a b c"]\n{KING}', "edges", "two places"),
        (f'holes = ["a1"]\n{KING}', "white.pieces", "a1 is a hole"),
        ('[white]\npieces = ["@a1"]', "white.pieces", "no die"),
        ('[white]\npieces = ["K@a1", "N@a1"]', "white.pieces", "two pieces of one side"),
        (f"{KING}die = {{ K = 0.5 }}", "white.die", "whole weight"),
        (f"{KING}die = {{ K = 0 }}", "white.die", "above 0"),
        (f'{KING}goals = ["i9"]', "white.goals", "off the 8x8 board"),
        (f'{KING}goals = ["b2"]\ntraps = ["b2"]', "white.traps", "a goal too"),
        (f"{KING}slips = 0.5", "white.slips", "best"),
        (f'{KING}policy = "best"\nslips = 2', "white.slips", "from 0 to 1"),
        (
            f'turns = "together"\n{KING}policy = "best"\n[black]\npieces = "K"\npolicy = "best"',
            "turns",
            "mixed",
        ),
    ],
)
def test_a_mistake_gets_its_key_and_cause(text, key, cause):
    with pytest.raises(InputError) as caught:
        Game.parse(text, "game.toml")
    assert caught.value.place == f"game.toml, {key}"
    assert cause in caught.value.cause


def test_text_that_is_no_game_file():
    with pytest.raises(InputError, match=r"line 2.*straight quotes"):
        Game.parse("[white]\npieces = [“K”]")
    with pytest.raises(LimitError, match="1,000,000 characters"):
        Game.parse(KING + " " * 1_000_000)


VALUES = st.sampled_from(
    ["1", "-1", "nan", "true", '""', '"a1"', '"best"', "[]", "[[1]]", '["@"]', "{}", "{ K = [] }"]
)
KEYS = ["board", "torus", "holes", "edge", "edges", "turns", "meeting", "black"]
SIDE_KEYS = ["pieces", "die", "goals", "traps", "barred", "policy", "slips"]


@given(st.sampled_from(KEYS + SIDE_KEYS), VALUES)
def test_any_value_is_read_or_refused_in_one_line(key, value):
    line = f"{key} = {value}\n"
    try:
        Game.parse(line + KING if key in KEYS else "[white]\n" + line if key == "pieces" else KING + line)
    except InputError as error:
        assert key in error.place and "\n" not in str(error)


@pytest.mark.parametrize(
    ("theirs", "ours", "leaps"),
    [("N0", "NN", 8), ("L", "C", 8), ("J", "Z", 8), ("fhN", "ffNfsN", 4), ("W0F", "WWF", 8)],
)
def test_other_dialects_of_betza_get_our_spelling(theirs, ours, leaps):
    with pytest.raises(InputError, match=f"write {ours}$"):
        Piece.parse(theirs)
    assert len(Piece.parse(ours).rides) == leaps


@pytest.mark.parametrize(
    "wrong",
    [None, 2.5, b"a1", [[]], {1: 2}, object(), "text", True, np.zeros((2, 2))],
    ids=lambda wrong: type(wrong).__name__,
)
def test_a_wrong_type_is_bad_input(wrong):
    game = Game("K", "N", "3x3", white_policy="best")
    calls = [
        lambda: Game(wrong, "N"),
        lambda: Game("K", "N", wrong),
        lambda: Game("K", "N", holes=wrong, torus="no"),
        lambda: Game("K", "N", holes=[wrong]),
        lambda: Game("K", "N", black_policy=wrong),
        lambda: Game.load(wrong),
        lambda: Game.parse(wrong),
        lambda: Board(wrong, 3),
        lambda: Piece.parse(wrong),
        lambda: game.moves(wrong, "a1"),
        lambda: game.moves("white", wrong),
        lambda: solve(wrong),
        lambda: solve(game, threads=0 if wrong is None else wrong),
        lambda: solve(game, progress=wrong if wrong is not None else 1),
        lambda: solve(game).odds(wrong, "z9"),
        lambda: solve(game).best_move("a1", "c3", wrong),
        lambda: solve(game).choice(wrong),
        lambda: solve(game).choice((0, 8), face=wrong),
        lambda: solve(game).policy(wrong),
        lambda: solve(game).advance(wrong, "white"),
        lambda: solve(game).advance(np.zeros((9, 9)), wrong),
        lambda: solve(game).plies_by_winner("a1", "c3", wrong if wrong is not None else 1),
    ]
    for call in calls:
        with pytest.raises(InputError):
            call()
