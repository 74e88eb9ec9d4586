"""Whatever the search calls proven must be what exhaustive play and the tables say."""

import random
from collections import Counter
from functools import cache

import pytest
from family import random_line, random_rules
from reference import needs_shared, read_rows

from horsemill.morris import CLASSIC, NO_FLYING, Game, Position, Tablebase
from horsemill.morris.engine.results import END, LARGEST_ESTIMATE
from horsemill.morris.rules.draws import NO_DRAWS, DrawRules, Standing
from horsemill.morris.rules.rule_set import RULE_SETS

# White has two plies left. e3-d3 would win in five without the count, and only a capture wins with it.
COUNT_98 = "**@O*@@@/***OO*OO/*****O*O w m s 7 0 4 0 0 0 0 0 0 0 0 98 60"


@cache
def is_forced(standing, plies):
    """Whether the mover wins (odd plies) or loses (even) within that many, by the plain rules of a game."""
    if standing.is_over():
        return plies % 2 == 0 and standing.position.winner() is not None
    answers = (is_forced(standing.play(move), plies - 1) for move in standing.position.legal_moves())
    return plies > 0 and (any(answers) if plies % 2 else all(answers))


def plain_claim(standing, move, most):
    after = standing.play(move)
    if after.is_over() and after.position.winner() is None:
        return "draw", None
    plies = next((plies for plies in range(1, most + 1) if is_forced(after, plies - 1)), None)
    return plies and ["loss", "win"][plies % 2], plies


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
    """A game some plies on, with draw rules so tight that the search meets them everywhere."""
    draws = DrawRules(
        chance.choice([2, 2, 3, None]), chance.choice([None, 2, 4, 7, 9]), chance.choice([None, 3])
    )
    standing = Standing(position, draws)
    for _ in range(chance.randint(0, 7)):
        afters = [standing.play(move) for move in standing.position.legal_moves() if move.quiet]
        afters = [after for after in afters if not after.is_over()]
        returns = [
            after for after in afters if after.position.other in {each.other for each in standing.earlier}
        ]
        standing = chance.choice(returns or afters or [standing])
    return standing


def check_prove(engine, standing, plies):
    result = engine.prove(standing, plies)
    claims = {each.move: (each.value, each.plies) for each in result.moves}
    assert result.depth == plies
    assert claims == {move: plain_claim(standing, move, plies) for move in standing.position.legal_moves()}
    return claims


@pytest.mark.parametrize("rules", RULE_SETS[:2], ids=str)
def test_prove_finds_exactly_the_short_ends(engine, rules, random_positions):
    found = Counter()
    for position in random_positions(rules, 25, most=5, hands=(0, 0, 0, 1, 2)):
        found.update(value for value, _ in check_prove(engine, Standing(position, NO_DRAWS), 3).values())
    assert found["win"] + found["loss"] > 10


def test_claims_hold_in_whole_games_under_any_switches_and_draw_rules(engine):
    """Each game is first searched without its draw rules, to fill the hash table with wins that it lacks."""
    chance, tally = random.Random(2), Counter()
    while tally["games"] < 150:
        rules = random_rules(chance, ("three", "six"), flying=False, stones=chance.choice([3, 4, 4]))
        *line, last = random_line(chance, rules, 40)
        standing = wandered(chance.choice(line[-5:]), chance)
        if not last.is_over() or standing.position.mover_in_hand > 1:
            continue
        free = {each.move: (each.value, each.plies) for each in engine.prove(standing.position, 5).moves}
        engine.search(standing.position, depth=6, all_moves=True)
        for each in engine.search(standing, nodes=int(10 ** chance.uniform(1, 4)), all_moves=True).moves:
            if each.value == "draw" or (each.value and END - abs(each.score) <= 6):
                check_claim(each, *plain_claim(standing, each.move, 6), tally)
        tally["changed"] += sum(
            free[move][1] != claim[1] for move, claim in check_prove(engine, standing, 5).items()
        )
        tally["games"] += 1
    assert min(tally["changed"], tally["exact"]) > 30, tally


def test_the_count_of_a_fen_decides_which_move_wins(engine):
    game = Game.parse(COUNT_98)
    assert engine.search(game.position, depth=8).plies == 5
    result = engine.search(game, depth=14, all_moves=True)
    assert str(result.best) == "d2-b2xe4"
    assert {str(each.move): each.value for each in result.moves}["e3-d3"] is None
    while not game.is_over():
        game.push(engine.search(game, depth=8).best)
    assert game.result().winner == "white"


@pytest.mark.parametrize("rules", [CLASSIC, NO_FLYING], ids=str)
def test_no_budget_or_history_yields_a_false_claim(engine, endings, rules, random_positions):
    chance, tally = random.Random(1), Counter()
    with Tablebase.open(endings) as tables:
        for start in random_positions(rules, 300, most=4, hands=(0,)):
            standing = wandered(start, chance)
            nodes, all_moves = int(10 ** chance.uniform(1, 5.3)), chance.random() < 0.5
            truth, truths = tables.probe(standing.position), tables.probe_moves(standing.position)
            # Draw rules can put off or spoil a win, and must leave no trace in the search that follows.
            for each in engine.search(standing, nodes=nodes // 4, all_moves=all_moves).moves:
                assert each.value in (None, "draw", truths[each.move].value)
            result = engine.search(standing.position, nodes=nodes, all_moves=all_moves)
            check_claim(result, truth.value, truth.plies, tally)
            for each in result.moves:
                check_claim(each, truths[each.move].value, truths[each.move].plies, tally)
            if result.plies is not None:
                assert truths[result.best] == truth
    assert min(tally["exact"], tally["bounded"]) > 5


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
