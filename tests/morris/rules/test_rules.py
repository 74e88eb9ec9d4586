"""The rules, against a slow twin that shares nothing with them, published counts and single cases."""

import copy
import pickle
import random
import subprocess
import sys
from itertools import permutations
from xml.etree import ElementTree

import pytest
from reference import read_rows

from horsemill import morris
from horsemill.errors import IllegalMoveError, InputError, InvalidPositionError, LimitError, ParseError
from horsemill.morris import CLASSIC, NO_FLYING, TOURNAMENT, Move, Position, Rules
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.stones import image_of, mask_of

NAMES = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split()  # noqa: SIM905
ROWS = [NAMES[first : first + 3] for first in range(0, 24, 3)]
COLUMNS = [sorted(NAMES)[first : first + 3] for first in range(0, 24, 3)]
LINES = ROWS + COLUMNS
ADJACENT = {pair for a, b, c in LINES for pair in ((a, b), (b, a), (b, c), (c, b))}
TWO_MILLS = ".WW/B.B/.../W...../.../B.B/W.. w 5 5"
SLIDING = "..B/.W./W.W/B...../B../.B./..W w 0 0"


def names(stones):
    return {name for point, name in enumerate(NAMES) if stones >> point & 1}


def free_to_take(stones):
    return {
        stone for stone in stones if not any(stone in line and stones >= set(line) for line in LINES)
    } or stones


def plain_turns(position):
    """Every legal turn as text, with two captures in each legal order."""
    own, other, in_hand = names(position.mover), names(position.other), position.mover_in_hand
    if len(own) + in_hand < 3 or len(other) + position.other_in_hand < 3:
        return set()
    flies = len(own) == 3 and position.rules is not NO_FLYING
    turns = set()
    for target in set(NAMES) - own - other:
        for origin in [None] if in_hand else [each for each in own if flies or (each, target) in ADJACENT]:
            mills = sum(target in line and own - {origin} | {target} >= set(line) for line in LINES)
            partial = [(f"{origin}-{target}" if origin else target, other)]
            for _ in range(min(mills, 2 if position.rules is TOURNAMENT else 1, len(other))):
                partial = [
                    (f"{text}x{each}", left - {each}) for text, left in partial for each in free_to_take(left)
                ]
            turns |= {text for text, _ in partial}
    return turns


def random_position(rng):
    """Rich in mills, short sides and odd hands."""
    points = rng.sample(range(24), 24)
    if rng.random() < 0.6:
        points = list(dict.fromkeys([point for line in rng.sample(NINE.lines, 16) for point in line]))
        points.append(points.pop(rng.randrange(3)))
    white, black = rng.randint(0, 9), rng.randint(0, 9)
    hands = [rng.choice([0, rng.randint(0, 9 - count)]) for count in (white, black)]
    stones = mask_of(points[:white]), mask_of(points[white : white + black])
    return Position(*stones, rng.random() < 0.5, *hands, rng.choice([CLASSIC, TOURNAMENT, NO_FLYING]))


def random_positions(count):
    rng = random.Random(count)
    return [random_position(rng) for _ in range(count)]


def test_geometry():
    assert list(morris.POINT_NAMES) == NAMES
    assert {frozenset(names(mill)) for mill in NINE.mills} == set(map(frozenset, LINES))
    assert {
        (NAMES[point], other) for point in range(24) for other in names(NINE.neighbours[point])
    } == ADJACENT
    assert len(set(morris.SYMMETRIES)) == 16
    assert morris.SYMMETRIES[0] == tuple(range(24))
    for symmetry in morris.SYMMETRIES:
        assert {image_of(mill, symmetry) for mill in NINE.mills} == set(NINE.mills)


def test_moves_match_the_slow_twin():
    double_captures = 0
    for position in random_positions(2500):
        expected, moves = plain_turns(position), position.legal_moves()
        assert {str(move) for move in moves} <= expected, position
        assert set(moves) == {Move.parse(text) for text in expected}, position
        assert len(set(moves)) == len(moves)
        assert [move for step in position.legal_steps() for move in position.completions(step)] == moves
        assert position.is_over() == (not expected)
        double_captures += any(len(move.captures) == 2 for move in moves)
    assert double_captures > 5


def test_play_accepts_the_legal_turns_and_no_other():
    rng = random.Random(1)
    for position in random_positions(400):
        expected = plain_turns(position)
        steps = [
            *NAMES[::3],
            *("-".join(rng.sample(NAMES, 2)) for _ in range(10)),
            *map(str, position.legal_steps()),
        ]
        tries = {"x".join([step, *rng.sample(NAMES, count)]) for step in steps for count in (0, 1, 2)}
        legal = set(map(Move.parse, expected))
        for text in sorted(tries | expected):
            move = Move.parse(text)
            assert position.is_legal(move) == (move in legal)
            assert bool(position.completions(move)) == any(move.step == each.step for each in legal)
            if text in expected:
                assert position.play(text) == position.play(move)
            else:
                with pytest.raises(IllegalMoveError):
                    position.play(text if move in legal else move)


def test_play_gives_the_position_that_the_constructor_would():
    rng = random.Random(2)
    for position in random_positions(300):
        for _ in range(30):
            if not (moves := position.legal_moves()):
                break
            move, before = rng.choice(moves), position
            position = position.play(move)
            assert names(position.other) == names(before.mover) - {str(move)[:2]} | {NAMES[move.target]}
            assert names(position.mover) == names(before.other) - {NAMES[point] for point in move.captures}
            assert position.other_in_hand == max(before.mover_in_hand - 1, 0)
            assert position.legal_moves() == position.replace().legal_moves()


@pytest.mark.parametrize(
    ("position", "depth", "leaves"),
    [
        (str(Position.start()), 0, 1),
        (str(Position.start()), 3, 24 * 23 * 22),
        ("B../..W/.../B...W./..W/.../BBB w 4 4", 3, 4355),
        ("BBB/.WW/B.W/WWW.WW/.../.../... w 0 0", 4, 35791),
        ("..W/B../.../W..BW./..B/.../... b 0 0", 2, 2862),
    ],
)
def test_perft(position, depth, leaves):
    assert morris.perft(Position.parse(position), depth) == leaves


@pytest.mark.parametrize(
    "row", read_rows("morris/perft.tsv"), ids=lambda row: f"{row['note']}-{row['depth']}"
)
def test_reference_perft(row):
    assert morris.perft(Position.parse(row["position"]), int(row["depth"])) == int(row["leaves"])


@pytest.mark.parametrize("depth", [-1, 101])
def test_perft_depth_is_limited(depth):
    with pytest.raises(LimitError):
        morris.perft(Position.start(), depth)


@pytest.mark.parametrize(
    ("position", "rules", "move", "rule"),
    [
        (TWO_MILLS, CLASSIC, "d7", "d7 is occupied"),
        (TWO_MILLS, CLASSIC, "d7-d6", "no stone moves until all are placed"),
        (TWO_MILLS, CLASSIC, "d5xb6", "closes no mill"),
        (TWO_MILLS, CLASSIC, "a7", "must take 1 stone .*b6, f6, b2 or f2"),
        (TWO_MILLS, CLASSIC, "a7xb6xf6", "takes only one stone under classic"),
        (TWO_MILLS, TOURNAMENT, "a7xb6", "must take 2 stones under tournament"),
        (TWO_MILLS, CLASSIC, "a7xa7", "own stone"),
        (TWO_MILLS, CLASSIC, "a7xd5", "d5 has no stone"),
        (SLIDING, CLASSIC, "d5", "no stone is left in hand"),
        (SLIDING, CLASSIC, "d5-d6", "d5 is empty"),
        (SLIDING, CLASSIC, "g7-d7", "other side's stone"),
        (SLIDING, CLASSIC, "g1-a1", "not next to g1, and only a side with three stones flies"),
        ("..W/B../.../W..BW./..B/.../... b 0 0", NO_FLYING, "b6-a1", "no stone flies under no-flying"),
        ("WW./.../.../...B../.../.../BBB w 5 5", CLASSIC, "g7xa1", r"a1 is in a mill.*\(e4\)"),
        ("WW./.../.../....../.../.../... w 5 5", CLASSIC, "g7xa1", "no stone on the board"),
        ("WW./.../.../....../.../.../BBB w 0 0", CLASSIC, "d7-g7", "over .White has fewer than three"),
        ("WWB/.B./.../WB..../.../.../WB. w 0 0", CLASSIC, "d7-d6", "over .White cannot move"),
    ],
)
def test_an_illegal_move_names_its_rule(position, rules, move, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        Position.parse(position, rules).play(move)


def test_two_captures_are_judged_one_after_the_other():
    # Only g4 stands outside Black's mill; once it is gone, the mill is fair game.
    position = Position.parse(".WW/.../.../W....B/BBB/.../W.. w 5 5", TOURNAMENT)
    assert [str(move) for move in position.completions(Move.parse("a7"))] == [
        "a7xg4xc3",
        "a7xg4xd3",
        "a7xg4xe3",
    ]
    with pytest.raises(IllegalMoveError, match="c3 is in a mill"):
        position.play("a7xc3xg4")
    assert str(position.check(Move.parse("a7xc3xg4"))) == "a7xg4xc3"


def test_either_legal_order_is_the_same_move():
    position = Position.parse(TWO_MILLS, TOURNAMENT)
    assert len(position.completions(Move.parse("a7"))) == 6
    for pair in permutations(["b6", "f6"]):
        assert str(position.play("x".join(["a7", *pair]))) == "WWW/.../.../W...../.../B.B/W.. b 4 5"


def test_fewer_are_taken_if_fewer_stand():
    for black, move in ((".B.", "a7xd2"), ("...", "a7")):
        position = Position.parse(f".WW/.../.../W...../.../{black}/W.. w 5 5", TOURNAMENT)
        assert position.completions(Move.parse("a7")) == [Move.parse(move)]


@pytest.mark.parametrize(
    ("position", "winner", "ending"),
    [
        (SLIDING, None, None),
        ("WWB/.B./.../WB..../.../.../WB. w 0 0", "black", "White cannot move"),
        ("WWB/.B./.../WB..../.../.../WB. b 0 0", None, None),
        ("WWB/.B./.../WB..../.../.../WB. w 1 0", None, None),
        ("WWW/.../.../....../.../.../BB. b 0 0", "white", "Black has fewer than three stones"),
        ("WWW/.../.../....../.../.../BB. w 0 0", "white", "Black has fewer than three stones"),
        ("WWW/.../.../....../.../.../BB. w 0 1", None, None),
        (".../.../.../....../.../.../... w 0 0", "black", "White has fewer than three stones"),
    ],
)
def test_finished_positions(position, winner, ending):
    position = Position.parse(position)
    assert (position.winner(), position.ending(), position.is_over()) == (winner, ending, bool(winner))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((1, 1), "both sides have a stone on a7"),
        ((1 << 24, 0), "not a set of the 24 points"),
        ((0, -1), "not a set"),
        ((0, 0, True, -1), "negative"),
        ((0, 1, True, 0, 9), "Black has 10 stones"),
    ],
)
def test_impossible_positions(arguments, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        Position(*arguments)


@pytest.mark.parametrize("text", ["", "d8", "d4", "d6-", "d6x", "xd6", "d6-d5-d7", "d6d5", "6d", "d²"])
def test_unreadable_moves(text):
    with pytest.raises(ParseError):
        Move.parse(text)


@pytest.mark.parametrize("arguments", [(None, 24), (-1, 0), (3, 3), (None, 0, [1, 1]), (None, 0, [1, 2, 3])])
def test_impossible_moves(arguments):
    with pytest.raises(IllegalMoveError):
        Move(*arguments)


def test_values_are_immutable_hashable_and_paste_back():
    position = Position.parse(TWO_MILLS, TOURNAMENT)
    for value, field in ((position, "white"), (Move.parse("D6 – D5 x C3"), "target"), (NO_FLYING, "flying")):
        for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value), eval(repr(value))):
            assert twin == value
            assert hash(twin) == hash(value)
        with pytest.raises(AttributeError):
            setattr(value, field, 0)
    assert position != position.replace(rules="classic")
    assert Move.parse("d6-d5") != Move.parse("d5-d6")
    assert Rules.named("No Flying") is NO_FLYING
    with pytest.raises(ParseError, match="choose classic"):
        Rules.named("dooz")


def test_symmetric_images_play_alike():
    for position in random_positions(40):
        for symmetry, image in zip(morris.SYMMETRIES, position.images(), strict=True):
            assert set(image.legal_moves()) == {move.image(symmetry) for move in position.legal_moves()}
        assert {image.canonical() for image in position.images()[::5]} == {position.canonical()}
        assert position.canonical() in position.images()
    start = Position.start()
    assert len({start.play(move).canonical() for move in start.legal_moves()}) == 4


def test_pictures():
    position = Position.parse(SLIDING)
    assert position.diagram().splitlines()[4] == "5  |   |   W---.---W   |   |"
    image = ElementTree.fromstring(position.svg(Move.parse("d6-d5xc3")))
    stones = [(each.get("class"), each.get("cx"), each.get("cy")) for each in image if each.get("class")]
    assert (len(stones), stones[0], stones[-1]) == (8, ("black", "350", "50"), ("white", "350", "350"))
    assert position._repr_svg_() == position.svg()
    with pytest.raises(InputError):
        position.svg(size=0)


def test_the_library_loads_no_numpy():
    code = (
        "import sys; from horsemill import morris; morris.Game.parse('d6 d2').position.double_mills(); "
        "print({'numpy', 'numba', 'click'} & set(sys.modules))"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "set()"
    )


def test_is_legal_takes_text_as_play_does():
    start = Position.start()
    assert [start.is_legal(text) for text in ("D6", "d6-d5", "d6xa1")] == [True, False, False]
