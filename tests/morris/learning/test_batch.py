"""The compiled batch is held to the environment, which plays by the plain rules."""

import random
from collections import Counter

import numpy as np
import pytest
from family import random_rules

from horsemill import morris
from horsemill.errors import IllegalMoveError, InputError

DRAWS = [
    morris.DrawRules(),
    morris.DrawRules(2, 12),
    morris.DrawRules(None, None, 6),
    morris.DrawRules(9, None),
]


def test_it_plays_as_the_environment_does_under_any_rules():
    rng, endings = random.Random(1), Counter()
    for number, rules in enumerate([*morris.RULE_SETS, *(random_rules(rng) for _ in range(16))]):
        draws = DRAWS[number % len(DRAWS)]
        batch = morris.GameBatch(2, rules, draws=draws, seed=number)
        env = morris.environment(rules, draws=draws).unwrapped
        env.reset()
        for _ in range(400):
            agent = env.agent_selection
            seen = env.observe(agent)
            assert np.array_equal(batch.observations()[1], seen["observation"])
            assert np.array_equal(batch.action_masks()[1], seen["action_mask"])
            assert batch.position(1) == env.standing.position
            assert batch.white_to_move[1] == (agent == "player_0")
            actions = batch.sample()
            rewards, done = batch.step(actions)
            env.step(actions[1])
            assert (rewards[1], done[1]) == (env.rewards[agent], env.terminations[agent])
            if done[1]:
                endings[(env.standing.draw() or env.standing.position.ending()).split()[-1]] += 1
                env.reset()
    assert set(endings) == {"stones", "move", "times", "capture", "full"}


def test_a_game_without_a_move_limit_remembers_every_position():
    start = morris.Position.parse("WW./WW./.../....../.../.BB/.BB w 0 0")
    batch = morris.GameBatch(1, start, draws=morris.DrawRules(60, None))
    cycle = [morris.actions_of(morris.Move.parse(move)) for move in ("d7-g7", "d1-a1", "g7-d7", "a1-d1")]
    assert [batch.step(action).done[0] for action in cycle * 59] == [False] * 235 + [True]


def test_an_illegal_action_changes_no_game():
    batch = morris.GameBatch(3)
    for actions in ([0, 1, 24], [0, 1, -1], [0, 1, 1 << 40]):
        with pytest.raises(IllegalMoveError, match="game 2"):
            batch.step(actions)
    for actions in ([0, 1], [0.0, 1.0, 2.0]):
        with pytest.raises(InputError, match="expected 3 integers"):
            batch.step(actions)
    assert batch.position(0) == morris.Position.start()


def test_sampling_is_seeded_and_follows_the_logits_of_legal_actions_only():
    batch = morris.GameBatch(4000, "three", seed=0)
    assert np.array_equal(batch.sample(), morris.GameBatch(4000, "three", seed=0).sample())
    assert np.bincount(batch.sample()) == pytest.approx([4000 / 9] * 9, rel=0.2)
    logits = np.full((4000, 90), -np.inf)
    logits[:, [2, 5, 80]] = 1000, 1000 + np.log(3), 2000
    assert Counter(batch.sample(logits).tolist()) == pytest.approx({2: 1000, 5: 3000}, rel=0.1)
    logits[7, 2] = np.nan
    with pytest.raises(InputError, match="game 7"):
        batch.sample(logits)


@pytest.mark.parametrize("size", [0, 1.5, "2"])
def test_a_size_that_is_no_count_is_refused(size):
    with pytest.raises(InputError, match="a whole number of games"):
        morris.GameBatch(size)
