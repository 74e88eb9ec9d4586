"""Boards, pieces and games: what they mean, and what they refuse."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import needs_shared, read_rows

from horsemill.chase import Board, Game, Piece
from horsemill.errors import InputError, InvalidGameError, LimitError, ParseError


def destinations(game, square, other=None, side="white"):
    return sorted(game.board.squares[target] for target in game.moves(side, square, other))


@needs_shared
def test_every_betza_row():
    rows = read_rows("chase/betza.tsv")
    assert len(rows) == 61
    for row in rows:
        found = destinations(Game(row["betza"], "target", row["board"]), row["square"])
        assert found == sorted(filter(None, row["destinations"].split(","))), row


@pytest.mark.parametrize(
    ("piece", "expected"),
    [("fN", "c6 e6"), ("fsN", "b5 f5"), ("flN", "b5"), ("lfN", "c6"), ("fsW", "c4 d5 e4"), ("fR2", "d5 d6")],
)
def test_prefixes_and_black_turns_them_round(piece, expected):
    game = Game(piece, piece, "7x7")
    assert destinations(game, "d4") == expected.split()
    assert game.moves("black", "d4") == tuple(sorted(48 - square for square in game.moves("white", "d4")))


def test_riders_stop_at_the_other_piece_and_short_of_holes():
    assert destinations(Game("rook", "king", "1x8", holes="a2"), "a4", "a6") == ["a3", "a5", "a6"]
    assert destinations(Game("DD", "king", "1x8", holes="a2"), "a1", "a4") == ["a3", "a5", "a7"]
    assert destinations(Game("RD", "king", "1x8"), "a1", "a2") == ["a2", "a3"]
    assert destinations(Game("rook", "king", "1x4", torus=True), "a1", "a2") == ["a2", "a3", "a4"]


def test_names_and_strings_that_mean_the_same():
    for name, betza in [(" Knight ", "N"), ("QUEEN", "WWFF"), ("N2", "NN2"), ("Q2", "W2F2"), ("KW", "K")]:
        assert Piece.parse(name) == Piece.parse(betza)
    assert Piece.parse("giraffe") != Piece.parse("G")
    assert ((4, 1), 1) in Piece.parse("giraffe").rides


def test_files_after_z():
    board = Board(703, 1)
    assert [board.squares[file] for file in (25, 26, 701, 702)] == ["z1", "aa1", "zz1", "aaa1"]
    assert [board.index(name.upper()) for name in board.squares] == list(range(703))


def test_a_game_is_a_value_whose_repr_pastes_back():
    game = Game("knight", "WfF", "5X4", torus=True, holes=["C3", "a1", "c3"], black_policy="best")
    assert game.board.holes == ("a1", "c3")
    assert len({game, eval(repr(game)), pickle.loads(pickle.dumps(game))}) == 1
    assert eval(repr(game.board)) == game.board


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: Piece.parse("nite"), ParseError, "unknown piece 'nite'"),
        (lambda: Piece.parse("kinght"), ParseError, "did you mean knight"),
        (lambda: Piece.parse("n"), ParseError, "did you mean N"),
        (lambda: Piece.parse("WfX"), ParseError, "'X' at character 3"),
        (lambda: Piece.parse("WFNf"), ParseError, "a prefix at its end"),
        (lambda: Piece.parse("R0"), ParseError, "0 steps"),
        (lambda: Piece.parse(" "), ParseError, "no piece"),
        (lambda: Piece.parse("W" * 201), LimitError, "200 characters"),
        (lambda: Board.parse("8"), ParseError, "FILESxRANKS"),
        (lambda: Board.parse("0x8"), InvalidGameError, "at least one file"),
        (lambda: Board.parse("129x128"), LimitError, "2.2 GB"),
        (lambda: Board(1, 2, holes="a1"), InvalidGameError, "two squares"),
        (lambda: Board(4, 4, torus=True, holes="e1"), InvalidGameError, "hole e1 is off the 4x4 board"),
        (lambda: Game("K", "N", white_policy="good"), InvalidGameError, "random or best"),
        (lambda: Game("K", "N", Board(3, 3), torus=True), InvalidGameError, "to the Board"),
        (lambda: Game("K", "N").starts("a9", None), InvalidGameError, "White's start a9 is off"),
        (lambda: Game("K", "N").starts(-1, None), InvalidGameError, "from 0 to 63"),
        (
            lambda: Game("K", "N", holes="c3").starts(None, "c3"),
            InvalidGameError,
            "Black's start c3 is a hole",
        ),
        (lambda: Game("K", "N").starts("a1", "A1"), InvalidGameError, "both pieces start on a1"),
    ],
)
def test_refusals_name_the_cause(make, error, words):
    with pytest.raises(error, match=words):
        make()


@given(st.text() | st.text("fblrvsWNRKQ0129x, a"))
def test_any_text_is_read_or_refused_in_one_line(text):
    for read in (Piece.parse, Board.parse, Board(8, 8).index, lambda holes: Board(8, 8, holes=holes)):
        try:
            read(text)
        except InputError as error:
            assert len(str(error).splitlines()) == 1
