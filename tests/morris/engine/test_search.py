"""Limits, stopping and the draw rules."""

import threading
import time

import pytest
from reference import needs_shared, read_rows

from horsemill.errors import IllegalMoveError, InputError
from horsemill.morris import Game, Position
from horsemill.morris.engine import Engine

# White, far behind, can shuffle between a7 and d7 while Black shuffles between g1 and g4.
BEHIND = Position.parse("W../BBB/W.W/....../BBB/.B./W.B w 0 0")
SHUFFLE = ["a7-d7", "g1-g4", "d7-a7", "g4-g1"]


def played(start, moves, **draw_rules):
    game = Game(start, **draw_rules)
    for move in moves:
        game.push(move)
    return game


def test_the_side_behind_takes_a_draw_by_repetition_but_calls_it_no_proof(engine):
    moves = [*SHUFFLE, *SHUFFLE]
    result = engine.search(played(BEHIND.play(SHUFFLE[0]), moves[1:]), depth=6)
    assert (str(result.best), result.score, result.value) == ("a7-d7", 0, None)
    assert engine.search(played(BEHIND, moves, repetitions=None), depth=6).score < -500


def test_the_side_ahead_avoids_the_repetition(engine):
    game = played(BEHIND, [*SHUFFLE, *SHUFFLE[:3]])
    scores = {str(each.move): each.score for each in engine.search(game, depth=4, all_moves=True).moves}
    assert scores["g4-g1"] == 0
    assert max(scores.values()) > 500


def test_the_count_of_quiet_plies_draws(engine):
    assert engine.search(Game(BEHIND, quiet_plies=1), depth=6).score == 0
    set_up = Game(BEHIND)
    set_up.root.quiet_plies = 99
    assert engine.search(set_up, depth=6).score == 0


def test_a_win_on_the_last_quiet_ply_stands(engine):
    blockade = Position.parse("BBB/.W./.../W...WB/.../.../.W. w 0 0")
    result = engine.search(Game(blockade, quiet_plies=1), depth=3)
    assert (str(result.best), result.value, result.plies) == ("d1-g1", "win", 1)


def test_all_moves_are_scored_best_first_with_a_legal_line(engine):
    position = Position.parse("WWW/BB./.W./.B...W/.../.../..B w 4 4")
    result = engine.search(position, depth=5, all_moves=True)
    assert {each.move for each in result.moves} == set(position.legal_moves())
    assert [each.score for each in result.moves] == sorted(
        (each.score for each in result.moves), reverse=True
    )
    assert played(position, result.line).moves[0] == result.best
    assert result.depth == 5
    assert len(result.line) > 1


def test_a_node_limit_is_kept_and_repeatable(engine):
    results = []
    for _ in range(2):
        engine.clear()
        results.append(engine.search(Position.start(), nodes=50_000))
    assert results[0] == results[1]
    assert 50_000 <= results[0].nodes < 51_000


def test_the_clock_ends_the_search():
    ticks = iter(range(1000))
    result = Engine(clock=lambda: next(ticks)).search(Position.start(), seconds=8)
    assert result.best in Position.start().legal_moves()
    assert next(ticks) < 12


@pytest.mark.parametrize("limit", [{"seconds": 0}, {"nodes": 0}])
def test_no_budget_still_gives_the_win_in_one(engine, limit):
    result = engine.search(Position.parse("WW./BB./.../....../..W/.../..B w 0 0"), **limit)
    assert (result.value, str(result.best.step)) == ("win", "e3-g7")


def test_stop_ends_a_search_without_limits(engine):
    stop = threading.Event()
    threading.Timer(0.05, stop.set).start()
    assert engine.search(Position.start(), stop=stop).best in Position.start().legal_moves()


def test_an_interrupt_leaves_no_search_running():
    calls = iter(range(3))

    def interrupted():
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return time.monotonic()

    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        Engine(clock=interrupted).search(Position.start(), seconds=1000)
    assert threading.active_count() <= threads


def test_a_finished_position_has_a_value_and_no_move(engine):
    over = Position.parse("WWW/BB./.../....../.../.../... b 0 0")
    for position, value in ((over, "loss"), (over.replace(white_to_move=True), "win")):
        result = engine.search(position)
        assert (result.value, result.plies, result.best) == (value, 0, None)


@pytest.mark.parametrize(
    "limit",
    [{"seconds": -1}, {"seconds": float("nan")}, {"nodes": -1}, {"depth": 0}, {"depth": 101}, {"moves": []}],
)
def test_bad_limits_are_refused(engine, limit):
    with pytest.raises(InputError):
        engine.search(Position.start(), **limit)


def test_an_illegal_move_is_not_searched(engine):
    with pytest.raises(IllegalMoveError):
        engine.search(Position.start(), moves=["a1-a4"])


def test_loaded_kernels_give_no_notice(engine):
    Engine(lambda: pytest.fail("nothing was compiled"))


@needs_shared
def test_the_estimates_mostly_name_the_value_of_positions_from_real_games(engine):
    rows = [row for row in read_rows("morris/malom_sample.tsv") if row["source"].startswith("game_")]
    scores = [engine.search(Position.parse(row["position"]), depth=3).score for row in rows]
    named = ["draw" if abs(score) < 500 else "win" if score > 0 else "loss" for score in scores]
    assert sum(name == row["value"] for name, row in zip(named, rows, strict=True)) > 0.8 * len(rows)
