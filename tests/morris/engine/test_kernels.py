"""Each kernel against a plain twin."""

import numpy as np
import pytest
from programs import run_program

from horsemill.morris import TOURNAMENT, Position
from horsemill.morris.engine import movegen, network
from horsemill.morris.engine.bench import POSITIONS, signature
from horsemill.morris.engine.keys import key_of, move_of
from horsemill.morris.engine.state import new_state
from horsemill.morris.jit.primitives import kernel
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.rule_set import RULE_SETS
from horsemill.morris.rules.stones import mask_of, points_of

LINES = NINE.lines

SIGNATURE = 206_768


@kernel
def successors(state, key, keys, lost):
    count = movegen.list_moves(state, 0, key)
    for index in range(count):
        keys[index] = movegen.played(key, state.moves[0, index])
        lost[index] = movegen.is_lost(keys[index])
    return count


def check_moves(state, position):
    keys, lost = np.zeros(1000, np.int64), np.zeros(1000, bool)
    count = successors(state, key_of(position), keys, lost)
    moves = [move_of(position, int(move) & 0xFFFFFF) for move in state["moves"][0, :count]]
    assert count == len(position.legal_moves())
    assert set(moves) == set(position.legal_moves())
    afters = [position.play(move) for move in moves]
    assert keys[:count].tolist() == [key_of(after) for after in afters]
    assert lost[:count].tolist() == [after.is_over() for after in afters]
    return moves


@pytest.mark.parametrize("rules", RULE_SETS[:3], ids=str)
def test_moves_are_those_of_the_plain_rules(rules, random_positions):
    state = new_state()
    for position in random_positions(rules, 700):
        check_moves(state, position)


@pytest.mark.parametrize(
    "board",
    [
        ".WW/BBB/.../W...../.../.../W..",  # Only a mill: taking one stone frees the others.
        ".WW/BBB/B../W...../.../.../W..",  # One free stone, which must go first.
        ".WW/BBB/BBB/W...../.../.../W..",  # Two mills: the second stone must come from the broken one.
        ".WW/BBB/.../WB..../.../B../W..",  # Two mills that share a stone.
        ".WW/.B./.../W...../.../.../W..",  # Fewer stones than may be taken.
    ],
)
def test_two_captures_follow_the_mills_as_they_break(board):
    moves = check_moves(new_state(), Position.parse(f"{board} w 3 3", TOURNAMENT))
    assert any(move.captures for move in moves)


def plain_estimate(position):
    counts = position.mover.bit_count(), position.other.bit_count()
    hands = position.mover_in_hand, position.other_in_hand
    phase = "flying" if min(counts) == 3 else "moving"
    phase = "placing" if any(hands) else phase if position.rules.flying else "no-flying"
    weights = network.fitted_networks()[network.PHASES.index(phase)]

    across = [line for line in LINES if line[2] - line[0] == 2]
    down = [[points_of(movegen.mirrored.py_func(1 << point))[0] for point in line] for line in across]
    assert {mask_of(line) for line in across + down} == {mask_of(line) for line in LINES}
    rows = [
        64 * number
        + sum(
            (position.mover >> at & 1) << i | (position.other >> at & 1) << 3 + i for i, at in enumerate(line)
        )
        for number, line in enumerate(across + down)
    ]
    rows.append(network.COUNT_ROWS + 10 * (counts[0] + hands[0]) + counts[1] + hands[1])
    rows.append(network.HAND_ROWS + 2 * hands[0] + (hands[1] < hands[0]))

    hidden = weights["rows"][rows].sum(axis=0, dtype=np.int64).clip(0, 2 * network.FIRST_SCALE)
    second = np.einsum("pi,poi->o", hidden.reshape(-1, 2), weights["second"]) + weights["second_bias"]
    total = (second.clip(0) >> network.SECOND_SHIFT) @ weights["output"] + weights["output_bias"].sum()
    return int(np.clip(total >> network.OUTPUT_SHIFT, -5000, 5000))


@pytest.mark.parametrize("rules", RULE_SETS[:3], ids=str)
def test_the_vector_code_is_the_network(engine, rules, random_positions):
    for position in random_positions(rules, 200):
        assert engine.evaluate(position) == plain_estimate(position)


def test_a_cpu_without_avx2_gets_the_same_estimates(engine):
    code = """
from horsemill.morris.engine import bench, evaluation, keys, network, state
memory = state.new_state()
memory["networks"] = network.fitted_networks()
print([evaluation.evaluate(memory, keys.key_of(each)) for each in bench.POSITIONS])
"""
    done = run_program("python", "-c", code, env={"NUMBA_CPU_NAME": "generic"})
    assert done.stdout == f"{[engine.evaluate(each) for each in POSITIONS]}\n", done.stderr


def test_bench_signature(engine):
    """A change to the search or the weights must come with a new number, and new figures in the docs."""
    assert signature(engine) == SIGNATURE
