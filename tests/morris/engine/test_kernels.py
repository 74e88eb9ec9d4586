"""Each kernel against a plain twin."""

import random
from collections import Counter

import numpy as np
import pytest
from family import random_line, random_rules
from programs import run_program

from horsemill.morris import CLASSIC, TOURNAMENT, Position, Rules
from horsemill.morris.engine.bench import POSITIONS, signature
from horsemill.morris.engine.evaluation import network
from horsemill.morris.engine.evaluation.choice import networks_for
from horsemill.morris.engine.evaluation.starter import starter_networks
from horsemill.morris.engine.moves import generator
from horsemill.morris.engine.moves.keys import bars_of, key_of, move_of
from horsemill.morris.engine.moves.rulebook import rulebook_of
from horsemill.morris.jit.primitives import kernel
from horsemill.morris.rules.rule_set import RULE_SETS

SIGNATURE = 206_768
# Sixteen points, mills in three directions, and more lines than a network reads.
GRID = Rules(
    "classic,stones=8,double-capture=yes,swing-back=no,slide-early=yes,board="
    + "/".join(f"a{n}-b{n}-c{n}/c{n}-d{n}/{x}1-{x}2-{x}3/{x}3-{x}4" for n, x in enumerate("abcd", 1))
    + "/a1-b2-c3/b1-c2-d3/a2-b3-c4/a3-b2-c1/b4-c3-d2/c3-d4/a3-b4/c1-d2/a4-b3/a2-b1"
)


@kernel
def successors(rules, key, bars, moves, afters):
    count = generator.list_moves(rules, key, bars, moves)
    for index in range(count):
        after, barred = (
            generator.played(key, moves[index]),
            generator.bars_after(rules, key, bars, moves[index]),
        )
        afters[index, 0], afters[index, 1] = after, barred
        afters[index, 2] = generator.is_over(rules, after) + generator.is_drawn_full(rules, after)
    return count


def check_moves(position):
    listed, afters = np.empty(generator.MAX_MOVES, np.int64), np.empty((generator.MAX_MOVES, 3), np.int64)
    count = successors(rulebook_of(position.rules), key_of(position), bars_of(position), listed, afters)
    moves = [move_of(position, move) for move in listed[:count].tolist()]
    assert Counter(moves) == Counter(position.legal_moves()), repr(position)
    assert afters[:count].tolist() == [
        [key_of(after), bars_of(after), after.is_over() and 1 + (after.winner() is None)]
        for after in map(position.play, moves)
    ], repr(position)
    return moves


@pytest.mark.parametrize("rules", [*RULE_SETS, GRID], ids=lambda rules: rules.name[:10])
def test_moves_are_those_of_the_plain_rules(rules, random_positions):
    for position in random_positions(rules, 150):
        check_moves(position)


def test_moves_are_those_of_the_plain_rules_under_any_switches():
    chance, met = random.Random(0), Counter()
    for rules in [GRID] * 3 + [random_rules(chance) for _ in range(70)]:
        for position in random_line(chance, rules, 50):
            if not position.is_over():
                met["two captures"] += any(len(move.captures) == 2 for move in check_moves(position))
                met["bars"] += bool(position.barred)
    assert min(met["two captures"], met["bars"]) > 5


@pytest.mark.parametrize("rules", ["six,stones=8", "six,stones=8,full-board=loss,flying=yes"])
def test_the_last_placement_fills_the_board(engine, rules):
    position = Position.parse("WBW/BWB/BWBW/WBW/BW. b 0 1", rules)
    check_moves(position)
    assert engine.search(position, depth=2).value == ("win" if "loss" in rules else "draw")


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
    moves = check_moves(Position.parse(f"{board} w 3 3", TOURNAMENT))
    assert any(move.captures for move in moves)


def plain_estimate(position):
    counts = position.mover.bit_count(), position.other.bit_count()
    hands = position.mover_in_hand, position.other_in_hand
    phase = "flying" if min(counts) == 3 and position.rules.flying else "moving"
    weights = networks_for(position.rules)[network.PHASES.index("placing" if any(hands) else phase)]
    rows = [
        64 * number
        + sum(
            (position.mover >> at & 1) << i | (position.other >> at & 1) << 3 + i for i, at in enumerate(line)
        )
        for number, line in enumerate(network.lines_read(position.board))
    ]
    rows.append(network.COUNT_ROWS + 13 * (counts[0] + hands[0]) + counts[1] + hands[1])
    rows.append(network.HAND_ROWS + 13 * hands[0] + hands[1])

    hidden = weights["rows"][rows].sum(axis=0, dtype=np.int64).clip(0, 2 * network.FIRST_SCALE)
    second = np.einsum("pi,poi->o", hidden.reshape(-1, 2), weights["second"]) + weights["second_bias"]
    total = (second.clip(0) >> network.SECOND_SHIFT) @ weights["output"] + weights["output_bias"].sum()
    return int(np.clip(total >> network.OUTPUT_SHIFT, -5000, 5000))


@pytest.mark.parametrize("rules", [*RULE_SETS, GRID], ids=lambda rules: rules.name[:10])
def test_the_vector_code_is_the_network(engine, rules, random_positions):
    for position in random_positions(rules, 60):
        assert engine.evaluate(position) == plain_estimate(position)


@pytest.mark.parametrize(
    ("rules", "fitted"),
    [
        ("tournament,stones=7", "classic"),
        ("no-flying,take-from-mills=yes", "no-flying"),
        ("classic,stones=11", None),
    ],
)
def test_house_rules_get_the_nearest_networks_that_know_their_positions(rules, fitted):
    expected = networks_for(Rules(fitted)) if fitted else starter_networks(CLASSIC.board)
    assert networks_for(Rules(rules)).tobytes() == expected.tobytes()


def test_a_cpu_without_avx2_gets_the_same_estimates(engine):
    code = """
from horsemill.morris.engine import bench, state
from horsemill.morris.engine.evaluation import estimate
from horsemill.morris.engine.moves import keys
memory = state.new_state()
state.set_rules(memory, bench.POSITIONS[0].rules)
print([estimate.evaluate(memory, keys.key_of(each)) for each in bench.POSITIONS[:8]])
"""
    done = run_program("python", "-c", code, env={"NUMBA_CPU_NAME": "generic"})
    assert done.stdout == f"{[engine.evaluate(each) for each in POSITIONS[:8]]}\n", done.stderr


def test_bench_signature(engine):
    """A change to the search or the weights must come with a new number, and new figures in the docs."""
    assert signature(engine) == SIGNATURE
