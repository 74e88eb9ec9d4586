import copy
import pickle

import pytest

from horsemill.errors import IllegalMoveError, InputError
from horsemill.morris import Game, Move, Position

SLIDING = Position.parse("..B/.W./W.W/B...../B../.B./..W w 0 0")
ROUND_TRIP = ["g1-d1", "g7-d7", "d1-g1", "d7-g7"]


def played(moves, start=SLIDING, **settings):
    game = Game(start, **settings)
    for move in moves:
        game.push(move)
    return game


def test_push_and_pop():
    game = played(["d6", "d2"], None)
    assert game.moves == [Move.parse("d6"), Move.parse("d2")]
    assert game.positions == [game.start, game.start.play("d6"), game.position]
    with pytest.raises(IllegalMoveError, match="occupied"):
        game.push("d6")
    game.mainline()[0].add("f4")
    assert (str(game.pop()), str(game.pop()), game.position) == ("d2", "d6", Position.start())
    with pytest.raises(IllegalMoveError, match="no move to take back"):
        game.pop()


def test_third_occurrence_draws():
    game = played(ROUND_TRIP * 2)
    assert str(game.result()) == "1/2-1/2 (the same position occurred 3 times)"
    game.pop()
    assert not game.is_over()
    assert played(ROUND_TRIP, repetitions=2).is_over()
    assert not played(ROUND_TRIP * 5, repetitions=None).is_over()


def test_the_position_after_the_last_placement_counts():
    start = Position.parse("..B/.W./W.W/B...../B../.../..W b 0 1")
    assert played(["d2", *ROUND_TRIP * 2], start).result().score == "1/2-1/2"


def test_an_occurrence_needs_the_same_side_to_move():
    # White flies round three points while Black goes to and fro, so the stones recur with Black to move.
    start = Position.parse("W.B/.W./W../B...../B../.B./... w 0 0")
    game = played(["a7-g1", "g7-d7", "g1-a1", "d7-g7", "a1-a7"], start, repetitions=2)
    assert (game.position.white, game.position.black) == (start.white, start.black)
    assert not game.is_over()


def test_a_hundred_quiet_plies_draw():
    game = played(ROUND_TRIP * 25, repetitions=None)
    assert str(game.result()) == "1/2-1/2 (100 plies without a placement or capture)"
    game.pop()
    assert not game.is_over()
    assert not played(ROUND_TRIP * 30, repetitions=None, quiet_plies=None).is_over()
    assert played([*ROUND_TRIP, "d6-d5xc3"]).end.quiet_plies == 0


def test_a_win_on_the_last_quiet_ply_is_a_win():
    start = Position.parse("WWB/.B./.../WB..../.../.../W.B b 0 0")
    result = played(["g1-d1"], start, quiet_plies=1).result()
    assert (result.winner, result.reason, result.by_rules) == ("black", "White cannot move", True)


def test_a_recorded_result_lasts_until_a_move_is_taken_back():
    game = played(ROUND_TRIP, tags={"Result": "0-1", "Termination": "White resigned"})
    assert (str(game.result()), game.result().by_rules) == ("0-1 (White resigned)", False)
    game.pop()
    assert str(game.result()) == "* (unfinished)"


def test_promote_and_remove():
    game = Game.parse("1. d6 d2 (1... f4 2. b4 (2. a1)) 2. g7 1-0")
    leaf = game.mainline()[0].children[1].children[1]
    game.promote(leaf)
    assert game.write("bare") == "d6 f4 a1 *\n"
    game.remove(leaf.parent)
    assert game.write("bare") == "d6 d2 g7 *\n"
    for stranger in (leaf, game.root, Game().push("d6")):
        with pytest.raises(InputError):
            game.remove(stranger)


def test_a_long_game_is_copied_and_pickled():
    game = played(ROUND_TRIP * 500, repetitions=None, tags={"White": "Ann"})
    game.mainline()[3].add("c5-d5", "or this").nags.append(6)
    for twin in (game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert twin.pgn() == game.pgn()
        twin.pop()
        twin.tags.clear()
    assert (len(game.moves), game.tags) == (2000, {"White": "Ann"})


def test_repr_pastes_back():
    game = played(ROUND_TRIP, rules="no-flying", quiet_plies=40)
    assert eval(repr(game)).pgn() == game.pgn()


@pytest.mark.parametrize("settings", [{"repetitions": 1}, {"quiet_plies": 0}])
def test_senseless_draw_rules_are_refused(settings):
    with pytest.raises(InputError):
        Game(**settings)
