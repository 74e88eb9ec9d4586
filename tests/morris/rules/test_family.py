"""Boards and rule sets as values, and every switch against a slow twin and Sanmill's games."""

import json
import pickle
import random
from itertools import pairwise

import pytest
from family import random_line, random_rules
from reference import SHARED, needs_shared

from horsemill import morris
from horsemill.errors import IllegalMoveError, InputError, InvalidPositionError
from horsemill.morris import Board, DrawRules, Game, Move, Position, Rules, Standing


def plain_turns(position, last):
    """Every legal turn as text, from the board's description alone. `last` is the mover's previous turn."""
    rules, board = position.rules, position.board
    lines = [line.split("-") for line in board.description.split("/")]
    mills = [set(line) for line in lines if len(line) == 3]
    adjacent = [set(pair) for line in lines for pair in pairwise(line)]
    own, other = set(board.names_of(position.mover)), set(board.names_of(position.other))
    total = len(own) + position.mover_in_hand
    if total < 3 or len(other) + position.other_in_hand < 3:
        return set()

    def standing(stones, stone):
        return sum(stone in mill and stones >= mill for mill in mills)

    def takeable(stones):
        return {stone for stone in stones if rules.take_from_mills or not standing(stones, stone)} or stones

    turns = set()
    for target in set(board.names) - own - other:
        origins = [None] if position.mover_in_hand else []
        if rules.slide_early or not position.mover_in_hand:
            origins += [each for each in own if (rules.flying and total == 3) or {each, target} in adjacent]
        for origin in origins:
            closed = standing(own - {origin} | {target}, target)
            if not rules.swing_back and closed and last == (target, origin, True) and standing(own, origin):
                continue
            partial = [(f"{origin}-{target}" if origin else target, other)]
            for _ in range(min(closed, 1 + rules.double_capture, len(other))):
                partial = [
                    (f"{text}x{each}", left - {each}) for text, left in partial for each in takeable(left)
                ]
            turns |= {text for text, _ in partial}
    return turns


def test_every_switch_matches_the_slow_twin():
    rng, bars = random.Random(1), 0
    for _ in range(120):
        rules = random_rules(rng)
        last = [None, None]
        for position, after in pairwise(random_line(rng, rules, 60)):
            moves = position.legal_moves()
            assert set(moves) == {Move.parse(text, rules) for text in plain_turns(position, last[0])}, (
                position
            )
            assert [move for step in position.legal_steps() for move in position.completions(step)] == moves
            assert after.replace() == after
            assert after.replace().legal_moves() == after.legal_moves()
            left = rules.board.names_of(position.mover & ~after.other)
            came = rules.board.names_of(after.other & ~position.mover)
            closed = bool(rules.board.in_mills(after.other) & ~position.mover)
            last = [last[1], (left[0], came[0], closed) if left else None]
            bars += bool(position.barred)
    assert bars > 10


@needs_shared
def test_sanmill_games_replay():
    for line in (SHARED / "morris/family_games.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        game = Game(rules=record["rules"], repetitions=None, quiet_plies=None)
        for ply, (move, count) in enumerate(
            zip(record["moves"].split(), record["legal_counts"], strict=True)
        ):
            assert len(game.position.legal_moves()) == count
            for barred in [text for at, text in record.get("barred", []) if at == ply]:
                with pytest.raises(IllegalMoveError, match="straight back"):
                    game.position.play(barred)
            game.push(move)
        assert str(game.position).split()[:4] == record["final"].split()[:4]
        assert game.result().score == record["result"]


@pytest.mark.parametrize(
    ("name", "points", "mills", "edges", "symmetries"),
    [("three", 9, 8, 16, 8), ("six", 16, 8, 20, 16), ("classic", 24, 16, 32, 16), ("twelve", 24, 20, 40, 16)],
)
def test_named_boards(name, points, mills, edges, symmetries):
    board = Rules.named(name).board
    assert tuple(map(len, (board.names, board.mills, board.edges))) == (points, mills, edges)
    assert len(set(board.symmetries)) == symmetries
    assert board.symmetries[0] == tuple(board.points)


def test_the_symmetries_keep_their_order():
    images = " ".join(
        morris.POINT_NAMES[symmetry[0]] + morris.POINT_NAMES[symmetry[1]] for symmetry in morris.SYMMETRIES
    )
    assert images == "a7d7 g7g4 g1d1 a1a4 g7d7 g1g4 a1d1 a7a4 c5d5 e5e4 e3d3 c3c4 e5d5 e3e4 c3d3 c5c4"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Classic, double capture = YES", "tournament"),
        ("twelve,swing-back=no", "morabaraba"),
        ("classic,slide-early=yes,stones=10", "lasker"),
        ("six,take-from-mills=yes,flying=yes,stones=6", "six,flying=yes,take-from-mills=yes"),
        ("classic,board=twelve", "classic,board=twelve"),
        ("three,board=c1-b1-a1/a1-a2-a3/a3-b3", "three,board=a1-a2-a3/a1-b1-c1/a3-b3"),
    ],
)
def test_names(text, name):
    assert Rules.named(text).name == name


def test_rules_are_values():
    rng = random.Random(2)
    for rules in (random_rules(rng) for _ in range(50)):
        for twin in (Rules.named(rules.name), Rules(rules.shortest_name), pickle.loads(pickle.dumps(rules))):
            assert (twin, hash(twin), twin.shortest_name) == (rules, hash(rules), rules.shortest_name)
            assert Position.start(twin) == Position.start(rules)
    assert (
        Rules("twelve", full_board="loss") == Rules.named("twelve,full-board=loss") != Rules.named("twelve")
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("three,stones=5", "stones=5 makes no sense"),
        ("classic,stones=2", "stones=2 makes no sense"),
        ("classic,stones=many", "stones is a number"),
        ("classic,full-board=loss", "full-board=loss makes no sense"),
        ("twelve,full-board=win", "draw or loss"),
        ("three,swing-back=no", "swing-back=no makes no sense"),
        ("six,jumping=yes", "unknown switch 'jumping'"),
        ("six,flying", "flying is yes or no"),
        ("six,flying=yes,flying=no", "flying twice"),
        ("six,board=seven", "unknown board"),
        ("three,board=a1-b2-c1", "does not run straight"),
        ("three,board=a1-b1-c1/b1-c1-d1", "two mills share"),
        ("three,board=a1-b1", "needs a line of three"),
    ],
)
def test_senseless_rules_are_refused_by_name(text, cause):
    with pytest.raises(InputError, match=cause):
        Rules.named(text)


def test_a_board_of_loose_lines_keeps_its_drawn_symmetries():
    assert len(Board(" ".join(f"a{rank}-b{rank}-c{rank}" for rank in range(1, 9))).symmetries) == 4


FILLING = "f2 e4 b6 b2 c3 d5 d6 d2 d7 c4 g4 f4 d3 f6 d1 b4 a4 a1 e5 a7 g1 g7 c5 e3"


@pytest.mark.parametrize(("rules", "score"), [("twelve", "1/2-1/2"), ("twelve,full-board=loss", "0-1")])
def test_a_full_board(rules, score):
    game = Game(rules=rules)
    for move in FILLING.split():
        game.push(move)
    assert (game.result().score, game.result().by_rules, game.position.is_over()) == (score, True, True)


def test_the_swing_is_barred_for_one_turn():
    position = Position.parse(".../..B/..W/.BBWB./..W/BWB/.W. w 0 0", "classic,swing-back=no")
    position = position.replace(black=position.black | 1).play("e3-d3xb4").play("a7-d7")
    assert position.barred == (Move.parse("d3-e3"),)
    assert pickle.loads(pickle.dumps(position)) == position != position.replace(barred=())
    assert not position.is_legal("d3-e3xd7")
    assert position.play("d1-a1").play("d7-a7").barred == ()
    assert position.replace(rules="classic").is_legal("d3-e3xd7")
    with pytest.raises(InvalidPositionError, match="no move is barred"):
        position.replace(rules="classic", barred=["d3-e3"])


def test_moves_go_by_the_names_of_their_points():
    start = Position.start("six")
    assert start.play(Move.parse("a1")) == start.play("a1")
    assert eval(repr(Move.parse("a5", "six"))) == start.legal_moves()[0]
    with pytest.raises(IllegalMoveError, match="this board lacks"):
        start.play(Move.parse("g7"))


def test_a_standing_draws_when_the_game_does():
    rng = random.Random(3)
    reasons = set()
    for _ in range(40):
        game = Game(Position.parse("W.W/.B./B.B/....../W../.../..W w 0 0", "no-flying"), quiet_plies=30)
        game.repetitions, game.ending_quiet_plies = rng.choice([2, 3]), rng.choice([None, 10])
        standing, quiet = Standing(game.start, game.draws), 0
        while not game.is_over():
            move = rng.choice(game.position.legal_moves())
            standing, quiet = standing.play(move), 0 if move.captures else quiet + 1
            assert standing == game.standing(game.push(move))
            repeated = game.positions.count(game.position) >= game.repetitions
            drawn = repeated or quiet >= (game.ending_quiet_plies or 30)
            assert bool(standing.draw()) == (drawn and not game.position.is_over())
        reasons.add(game.result().reason[:2])
    assert {"th", "10", "30"} <= reasons
    with pytest.raises(InputError, match="repetitions must be at least 2"):
        DrawRules(repetitions=1)
