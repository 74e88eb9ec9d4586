"""Whatever the search calls proven must be what exhaustive play and the tables say."""

import random
from collections import Counter
from functools import cache

import pytest
from reference import needs_shared, read_rows

from horsemill.morris import CLASSIC, NO_FLYING, Game, Position, Tablebase
from horsemill.morris.engine.results import END, LARGEST_ESTIMATE
from horsemill.morris.rules.rule_set import RULE_SETS


@cache
def is_forced(position, plies):
    """Whether the mover wins (odd plies) or loses (even) within that many, by the plain rules."""
    if position.is_over():
        return plies % 2 == 0
    answers = (is_forced(position.play(move), plies - 1) for move in position.legal_moves())
    return plies > 0 and (any(answers) if plies % 2 else all(answers))


def check_claim(claim, value, plies, tally):
    """A value must be right, its score must bound the distance, and a stated distance must be exact."""
    if claim.value is None:
        assert claim.plies is None
        assert abs(claim.score) <= LARGEST_ESTIMATE
        return
    assert claim.value == value
    if plies is not None:
        assert claim.plies in (None, plies)
        assert abs(claim.score) <= LARGEST_ESTIMATE or END - abs(claim.score) >= plies
    tally["bounded" if claim.plies is None else "exact"] += 1


def wandered(position, chance):
    """A game a few plies on, with draw rules so tight that the search meets them everywhere."""
    game = Game(position, repetitions=2, quiet_plies=chance.randint(6, 14))
    for _ in range(5):
        move = chance.choice(game.position.legal_moves())
        if not game.position.play(move).is_over():
            game.push(move)
    return game


@pytest.mark.parametrize("rules", RULE_SETS[:3], ids=str)
def test_prove_finds_exactly_the_short_ends(engine, rules, random_positions):
    found = 0
    for position in random_positions(rules, 25, most=5, hands=(0, 0, 0, 1, 2)):
        result = engine.prove(position, 3)
        assert (result.depth, len(result.moves)) == (3, len(position.legal_moves()))
        for each in result.moves:
            after = position.play(each.move)
            plies = next((plies for plies in (1, 2, 3) if is_forced(after, plies - 1)), None)
            assert (each.value, each.plies) == (plies and ["loss", "win"][plies % 2], plies)
            found += plies is not None
    assert found > 20


@pytest.mark.parametrize("rules", [CLASSIC, NO_FLYING], ids=str)
def test_no_budget_or_history_yields_a_false_claim(engine, endings, rules, random_positions):
    chance, tally = random.Random(1), Counter()
    with Tablebase.open(endings) as tables:
        for start in random_positions(rules, 300, most=4, hands=(0,)):
            game = wandered(start, chance)
            subject = chance.choice([game, game.position])
            nodes, all_moves = int(10 ** chance.uniform(1, 5.3)), chance.random() < 0.5
            result = engine.search(subject, nodes=nodes, all_moves=all_moves)
            truth, truths = tables.probe(game.position), tables.probe_moves(game.position)
            check_claim(result, truth.value, truth.plies, tally)
            for each in result.moves:
                check_claim(each, truths[each.move].value, truths[each.move].plies, tally)
            if result.plies is not None and subject is not game:
                assert truths[result.best] == truth
    assert min(tally["exact"], tally["bounded"]) > 10


@needs_shared
@pytest.mark.parametrize("name", ["solved_sample.tsv", "no_flying_sample.tsv", "malom_sample.tsv"])
def test_claims_agree_with_the_reference_values(engine, name):
    tally = Counter()
    for row in read_rows(f"morris/{name}"):
        rules = row.get("rules", "no-flying" if "flying" in name else "classic").replace("both", "tournament")
        position, plies = Position.parse(row["position"], rules), int(row["plies"]) if row["plies"] else None
        is_short = plies is not None and plies <= 5
        result = engine.search(position, nodes=1_000_000 if is_short else 3_000, depth=12)
        check_claim(result, row["value"], plies, tally)
        assert not is_short or result.plies == plies
    assert tally["exact"] > 20


def test_a_restricted_search_cannot_prove_a_loss_or_a_distance(engine):
    position = Position.parse("WW./BB./.../....../..W/.../..B w 0 0")
    assert engine.search(position, depth=4).plies == 1
    blunder = engine.search(position, depth=4, moves=["e3-d3"])
    assert (blunder.value, blunder.moves[0].value, blunder.moves[0].plies) == (None, "loss", 2)
    only_win = engine.search(position, depth=4, moves=["e3-g7xg1"])
    assert (only_win.value, only_win.plies) == ("win", None)
