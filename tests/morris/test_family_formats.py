"""Every format, under every rule set."""

import random
from xml.etree import ElementTree

import pytest
from family import random_line, random_rules
from reference import read_jsonl

from horsemill.errors import InputError
from horsemill.morris import RULE_SETS, Board, DrawRules, Game, Position, Rules, read_pasted

OWN_BOARDS = [
    Rules(board=Board("a1-b1-c1 a1-a2-a3 a3-b3-c3 c1-c2-c3"), stones=4),
    Rules(board=Board("a1-c1-e1 a1-b2-c3 c3-d2-e1 c1-c2-c3 b2-c2-d2"), stones=3),
]
ALL_RULES = [*RULE_SETS, *OWN_BOARDS, *(random_rules(random.Random(seed)) for seed in range(20))]
SWINGING = "WW./.WB/WW./.B.BBB/..B/.../BB. w 0 0 d6-b6"


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_positions_read_back(rules):
    for position in list(random_line(random.Random(1), rules))[::3]:
        for text in (str(position), position.diagram(), *map(position.fen, (16, 17, 18))):
            assert Position.parse(text, rules) == Game.parse(text, rules).position == position
        assert Position.parse(position.fen(11), rules) == position.replace(barred=())
        stones = Position(position.white, position.black, rules=rules)
        grids = read_pasted(f"{position.grid()}\n\n{position.grid()}", rules)
        assert [game.position for game in grids] == [stones, stones]


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_games_read_back(rules):
    rng = random.Random(2)
    line = list(random_line(rng, rules, 40))
    game = Game(rng.choice([line[0], line[len(line) // 2]]))
    game.draws = rng.choice([DrawRules(), DrawRules(None, 77, 66), DrawRules(5, None)])
    game.root.quiet_plies = 0 if game.start.mover_in_hand else 3
    while not game.is_over() and game.end.ply < 60:
        game.push(rng.choice(game.position.legal_moves()))
    for format in ("pgn", "playok"):
        twin = Game.parse(game.write(format))
        assert (twin.positions, twin.standing(), twin.warnings) == (game.positions, game.standing(), [])
    for format in ("moves", "bare"):
        assert Game.parse(game.write(format), rules).positions == game.positions


def test_a_barred_move_is_kept_wherever_it_can_be():
    game = Game.parse(SWINGING, "morabaraba")
    assert (str(game.position), game.position.is_legal("d6-b6xa1")) == (SWINGING, False)
    # White's last mill was b6-d6: nodes 15 and 8, or squares 23 and 16.
    assert game.position.fen(18).split()[10:14] == ["15", "8", "-1", "-1"]
    assert game.position.fen(17).split()[10:14] == ["23", "16", "0", "0"]
    for format in ("pgn", "playok", "moves", "position", "fen16", "fen17", "fen18", "fen12", "grid"):
        is_kept = Game.parse(game.write(format), "morabaraba").position == game.position
        assert is_kept == ("barred moves" not in game.left_out(format)) == (format not in ("fen12", "grid"))


def test_the_small_boards_are_drawn_as_they_are():
    assert Game.parse("b2 a3", "three").position.diagram().splitlines() == [
        "3  B---.---.",
        "   | \\ | / |",
        "2  .---W---.",
        "   | / | \\ |",
        "1  .---.---.",
        "   a   b   c",
        "B../.W./... w 2 2",
    ]
    six = Game.parse("c4 a1", "six").position
    assert six.grid().split() == [".-.-.", "|.W.|", ".....", "|...|", "B-.-."]
    assert six.fen() == "O*******/*****@** w p p 1 5 1 5 0 0 0 0 0 0 0 0 1"


@pytest.mark.parametrize(("name", "lines", "points"), [("three", 8, 9), ("six", 12, 16), ("twelve", 20, 24)])
def test_a_picture_has_the_boards_lines_and_points(name, lines, points):
    shapes = [shape.tag.partition("}")[2] for shape in ElementTree.fromstring(Position.start(name).svg())]
    assert (shapes.count("line"), shapes.count("circle")) == (lines, points)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1. a7 d1 2. b6 d2 3. c5xd1", ("twelve", "morabaraba")),
        ("1. d6 d2 2. d6-d5", ("lasker",)),
        ("1. c4 a3 2. e5", ("six",)),
        ("1. b1 a2", ("three",)),
        ("1. a1 a7 2. d1 d7 3. b2 g7xb2 4. d2 d6 5. g1xa7", ("classic,take-from-mills=yes",)),
        (".../.../..../.../... w 6 6", ("six",)),
        (Position.start("six").grid(), ("six",)),
        (Position.start("twelve").fen(), ("twelve", "morabaraba")),
        ("1. d6 d6", ()),
    ],
)
def test_a_refusal_names_the_rules_that_would_do(text, names):
    with pytest.raises(InputError) as refusal:
        Game.parse(text)
    assert refusal.value.legal_under == names
    assert all(name in refusal.value.cause for name in names)


@pytest.mark.parametrize(
    ("variant", "rules", "ending"),
    [
        ("Twelve Men's Morris", "twelve,full-board=loss", None),
        ("Morabaraba", "morabaraba", 10),
        ("Lasker Morris", "lasker", None),
        ("Nine Men's Morris", "classic", None),
    ],
)
def test_sanmills_variants(variant, rules, ending):
    for spelling in (variant, variant.upper()):
        game = Game.parse(f'[Variant "{spelling}"]\n1. d6 *')
        assert (game.rules.name, game.draws, game.warnings) == (rules, DrawRules(3, 100, ending), [])
        assert Game.parse(game.pgn()).standing() == game.standing()
    ours = Game(rules=rules)
    assert f'[Variant "{variant}"]' in ours.pgn()
    assert Game.parse(ours.pgn()).draws == DrawRules()


@pytest.mark.parametrize("game", read_jsonl("morris/family_games.jsonl"), ids=lambda game: game["rules"])
def test_reference_games_and_their_fens(game):
    ours = Game.parse(game["moves"], game["rules"])
    ply, fen = game["fen"]
    node = ours.mainline()[ply - 1]
    theirs = Game.parse(fen, game["rules"])
    assert (theirs.position, theirs.standing().quiet_plies) == (node.position, node.quiet_plies)
    assert node.position.fen().split()[:8] == fen.split()[:8]
    assert Game.parse(ours.pgn()).result().score == game["result"]
