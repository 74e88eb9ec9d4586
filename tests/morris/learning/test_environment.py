import random
import warnings

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from horsemill import morris
from horsemill.errors import InputError


@pytest.mark.parametrize("rules", morris.RULE_SETS, ids=str)
def test_pettingzoo_accepts_it(rules):
    with warnings.catch_warnings():
        # It frowns on any observation with a mask, outside a list of its own games.
        warnings.filterwarnings("ignore", "Observation.* (is not|probably should|space for each)")
        api_test(morris.environment(rules, render_mode="ansi"), num_cycles=300)
        seed_test(lambda: morris.environment(rules), num_cycles=50)


def test_a_turn_that_takes_two_stones_is_three_actions_of_one_agent():
    env = morris.environment("tournament", render_mode="ansi")
    start = morris.Position.start("tournament")
    for move in ["d7", "b6", "g7", "d2", "a4", "f4", "a1", "c3"]:
        start = start.play(move)
    env.reset(options={"position": start})
    move = morris.Move.parse("a7xb6xd2")
    for action, to_take, choices in zip(morris.actions_of(move), (0, 2, 1), (16, 4, 3), strict=True):
        observation, *_ = env.last()
        assert env.agent_selection == "player_0"
        assert (observation["observation"][-2], observation["action_mask"].sum()) == (to_take, choices)
        assert not env.observe("player_1")["action_mask"].any()
        assert ("to take" in env.render()) == bool(to_take)
        env.step(action)
    assert (env.agent_selection, env.moves, env.standing.position) == ("player_1", [move], start.play(move))
    own, other = env.observe("player_1")["observation"][:48].reshape(2, 24)
    assert [morris.POINT_NAMES[point] for point in np.flatnonzero(own)] == ["f4", "c3"] and other.sum() == 5


def test_an_illegal_action_loses():
    env = morris.environment()
    env.reset()
    env.step(599)
    assert env.rewards["player_0"] == -1 and all(env.terminations.values())


def test_info_has_the_perfect_value_even_within_a_turn(endings):
    tables, rng = morris.Tablebase.open(endings), random.Random(0)
    env, seen = morris.environment(tables=tables), set()
    for _ in range(25):
        points = [1 << point for point in rng.sample(range(24), 7)]
        position = morris.Position(sum(points[:4]), sum(points[4:]), rng.random() < 0.5)
        env.reset(options={"position": position})
        value = {"win": 1, "draw": 0, "loss": -1}[tables.probe(position).value]
        mover = env.agent_selection
        assert sorted(info["value"] for info in env.infos.values()) == sorted([value, -value])
        outcomes = tables.probe_moves(position)
        best = next(move for move in outcomes if outcomes[move] == tables.probe(position))
        for action in morris.actions_of(best):
            assert env.infos[mover]["value"] == value
            env.step(action)
        assert env.infos[mover]["value"] == value
        seen.add((value, bool(best.captures)))
    assert {(0, False), (1, True)} <= seen
    env.reset()
    assert env.infos["player_0"]["value"] is None


def test_frames_are_pixels_that_show_the_stones():
    env = morris.environment("six", render_mode="rgb_array")
    env.reset()
    before = env.render()
    env.step(0)
    white = [(frame == 255).all(axis=2).sum() for frame in (before, env.render())]
    assert (before.shape, before.dtype) == ((400, 400, 3), np.uint8) and white[0] == 0 < white[1]
    with pytest.raises(InputError, match="render_mode"):
        morris.environment(render_mode="film")
