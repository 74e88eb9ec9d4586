"""The explorer, the repertoire, and the pressure behind both and behind `perfect`."""

import json
from itertools import islice

import pytest

from horsemill import morris
from horsemill.morris import RULE_SETS, Game, Player, Position, Standing, openings, repertoire
from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.pressing.erring import options
from horsemill.morris.analysis.pressing.pressure import Pressure, symmetric_groups
from horsemill.morris.analysis.valuation import move_values

FORK = ".../.../BBB/..WW../.../..W/... w 0 0"


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    folder = tmp_path_factory.mktemp("three")
    morris.solve(folder, rules="three", quiet_plies=None)
    with morris.Tablebase.open(folder) as tables:
        yield tables


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_moves_share_a_group_just_if_they_lead_to_symmetric_positions(rules):
    start = Position.start(rules)
    for position in (start, start.play(start.legal_moves()[1])):
        groups = symmetric_groups(Standing(position), position.legal_moves())
        reached = [{position.play(move).canonical() for move in group} for group in groups]
        assert [len(each) for each in reached] == [1] * len(set.union(*reached))
        assert sum(map(len, groups)) == len(position.legal_moves())


def test_the_start_has_four_moves_each_with_its_games(morris, tmp_path):
    records = [("b4 d2", "1-0"), ("f4 d6", "1/2-1/2"), ("d2", "*"), ("c5", "0-1")]
    (tmp_path / "games.pgn").write_text(
        "".join(f'[Result "{end}"]\n\n{moves} {end}\n\n' for moves, end in records)
    )
    run = morris("openings", "--games", "games.pgn", "--plies", 2, "--seconds", 0.05, "--json")
    found = json.loads(run.out)
    rows = {
        each["move"]: (len(each["group"]), each["played"], each["record"]["share"]) for each in found["moves"]
    }
    assert rows == {"a7": (8, 1, 0), "d7": (8, 0, None), "b6": (4, 0, None), "d6": (4, 3, 0.75)}
    assert not found["proven"]
    assert all(each["value"] is None and each["score"] is not None for each in found["moves"])
    assert "estimate" in run.err


def test_small_pressures_are_told_apart(morris, endings, small, scattered):
    position = next(
        each
        for each in scattered(3, 3)
        if small.probe(each).value == "draw" and not each.board.completing(each.other) & ~each.mover
    )
    arguments = "openings", position, "--tables", endings, "--plies", 2
    rows = [line.split() for line in morris(*arguments).out.splitlines() if "%" in line]
    shown = [float(word[:-1]) / 100 for row in rows for word in row if word.endswith("%")]
    exact = [each["pressure"] for each in json.loads(morris(*arguments, "--json").out)["moves"]]
    assert shown == pytest.approx([each for each in exact if each is not None], abs=1e-4)
    assert any(abs(each - round(each, 2)) > 1e-3 for each in shown)


def test_values_are_the_tables_and_pressure_grows_with_the_horizon(small, scattered):
    position = next(
        each
        for each in scattered(5, 5)
        if sum(bool(known.traps) for known in morris.analyze(each, small).moves) > 3
    )
    near, far = (openings(position, small, plies=plies, seconds=600) for plies in (2, 6))
    assert (near.horizon, far.horizon, far.proven) == (2, 6, True)
    outcomes, nearer = small.probe_moves(position), {each.move: each.pressure for each in near.moves}
    for each in far.moves:
        assert each.value == outcomes[each.move].value
        can_err = len({reply.value for reply in small.probe_moves(position.play(each.move)).values()}) > 1
        assert bool(nearer[each.move]) == can_err
    assert sum(each.pressure or 0 for each in far.moves) > sum(filter(None, nearer.values()))


def test_the_model_expects_a_mill_to_be_blocked(small):
    standing = Standing(Position.parse(".B./B.W/.B./W...../W.B/.W./.BW w 0 0"))
    found = options(standing, Analyst(small))
    assert sum(each.chance for each in found) == pytest.approx(1)
    assert str(found[0].move) == "f6-d6"
    assert found[0].chance > 3 * found[1].chance


def test_perfect_keeps_the_draw_and_presses_harder_than_the_average_drawing_move(small, scattered):
    player, pressure, edge = Player("perfect", small, seconds=600, seed=0), Pressure(Analyst(small)), []
    for position in islice((each for each in scattered(5, 5) if small.probe(each).value == "draw"), 12):
        standing, move = Standing(position), player.choose(position)
        drawing = [each.move for each in move_values(standing, small) if each.value == "draw"]
        assert move in drawing
        promises = {each: pressure.outlook(standing.play(each), 1).promise for each in drawing}
        edge.append(promises[move] - sum(promises.values()) / len(promises))
    assert sum(each >= 0 for each in edge) >= 10
    assert sum(edge) > 0


@pytest.mark.parametrize("colour", ["white", "black"])
def test_a_repertoire_has_one_sound_move_for_each_position(three, colour):
    played = Game.parse("a3 b2 c1 b3", "three")
    tree = repertoire(colour, three, start=Position.start("three"), games=[played] * 9, size=8, depth=6)
    again = Game.parse(tree.pgn())
    own = [node for node in again.root.walk() if node.parent and node.parent.position.turn == colour]
    assert len(own) == len({node.parent.position.canonical() for node in own}) == 8
    for node in own:
        assert len(node.parent.children) == 1
        before = node.parent.position
        assert three.probe_moves(before)[node.move].value == three.probe(before).value
    assert all(node.children or node in own for node in again.root.walk())
    assert max(node.ply for node in own) <= 6
    assert colour == "white" or again.root.children[0].comment == "played in 9 games"


def test_a_repertoire_is_drilled_at_the_terminal(morris, endings):
    arguments = "openings", FORK, "--repertoire", "white", "--size", 1, "--tables", endings
    assert str(Game.parse(morris(*arguments).out).moves[0]) == "c4-f4"
    assert "at the first try: 1 of 1" in morris(*arguments, "--drill", typed=["d9", "c4-f4"]).out
    assert "The repertoire has c4-f4" in morris(*arguments, "--drill", typed=["c4-a1"]).out


@pytest.mark.parametrize("arguments", [["--drill"], ["--out", "x.pgn"], ["--player", "Ada"], ["d6", "d6"]])
def test_bad_usage_gets_one_line(morris, arguments):
    run = morris("openings", *arguments)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
