"""Analysis, review, puzzles and play under other rule sets."""

import json
import random

import pytest
from family import random_rules

from horsemill.errors import InputError
from horsemill.morris import (
    RULE_SETS,
    Game,
    Player,
    Position,
    Tablebase,
    analyze,
    find_puzzles,
    review,
    solve,
)
from horsemill.morris.analysis.puzzles.grading import Grader
from horsemill.morris.analysis.puzzles.setups import (
    cramped_opening,
    promising_stones,
    random_position,
    sealed_opening,
)

SOLVED = ["three", "three,stones=4,swing-back=no,slide-early=yes"]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    for rules in SOLVED:
        solve(folder, rules=rules)
    return Tablebase.open(folder)


def random_game(rules, chance, plies):
    game = Game(rules=rules)
    while len(game.moves) < plies and not game.is_over():
        game.push(chance.choice(game.position.legal_moves()))
    return game


@pytest.mark.parametrize("seed", range(10))
def test_any_switches_without_tables(seed):
    chance = random.Random(seed)
    rules = random_rules(chance)
    game = random_game(rules, chance, 2 * rules.stones + 6)
    result = review(game, seconds=1e-4)
    assert all(each.position.is_legal(each.best) for each in result.moves)
    assert Game.parse(result.annotated().pgn()).positions == game.positions
    analysis = analyze(game, seconds=0.002)
    assert {each.move for each in analysis.moves} == set(game.position.legal_moves())
    if not game.is_over():
        assert game.position.is_legal(Player("casual", seed=0).choose(game))
    for theme in (None, "double-mill", "blockade", "flying", "only-defence"):
        assert (
            random_position(chance.choice(promising_stones(theme, rules)), theme, rules, chance).rules
            == rules
        )
    for opening in (cramped_opening, sealed_opening):
        assert opening(rules, chance).rules == rules


@pytest.mark.parametrize("rules", SOLVED)
def test_with_tables_reviews_are_proven_and_search_contradicts_none(tiny, rules):
    chance, mistakes = random.Random(0), 0
    for _ in range(4):
        game = random_game(rules, chance, 20)
        exact, searched = review(game, tiny), review(game, seconds=0.001)
        assert exact.proven
        mistakes += exact.white.mistakes + exact.black.mistakes
        for true, guessed in zip(exact.moves, searched.moves, strict=True):
            assert guessed.before.value in (None, true.before.value)
            assert guessed.after.value in (None, true.after.value)
    assert mistakes


@pytest.mark.parametrize(("rules", "has_tables"), [(SOLVED[0], True), (SOLVED[1], True), ("six", False)])
def test_puzzles_are_found_and_graded(tiny, rules, has_tables):
    tables = tiny if has_tables else None
    (puzzle,) = find_puzzles(tables, rules=rules, count=1, max_plies=7, seconds=600)
    assert puzzle.position.rules.name == Position.start(rules).rules.name
    assert Game.parse(puzzle.pgn()).moves == list(puzzle.line)
    assert Grader(puzzle, tables).grade(puzzle.line[:-1], puzzle.line[-1]).verdict == "solved"


@pytest.mark.parametrize(
    "wish",
    [
        {"rules": "six", "stones": (7, 4)},
        {"rules": "three", "theme": "double-mill"},
        {"rules": "twelve", "stones": (12, 12)},
    ],
    ids=str,
)
def test_a_wish_that_the_rules_cannot_meet_is_refused(wish):
    with pytest.raises(InputError):
        find_puzzles(**wish)


def test_a_full_board_is_a_draw_or_a_loss(morris):
    stones = "WBW/BWB/WBW/BWBWBW/BWB/WBW/BWB w 0 0"
    assert "A draw: the board is full." in morris("analyze", stones, "--rules", "twelve").out
    done = morris("analyze", stones, "--rules", "twelve,full-board=loss", "--json")
    assert (json.loads(done.out)["value"], json.loads(done.out)["plies"]) == ("loss", 0)


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_a_game_can_be_played_saved_and_reviewed(morris, tmp_path, rules):
    first = rules.board.names[0]
    quick = "--seconds", 0.001
    done = morris(
        "play", "--rules", rules, "--out", "game.pgn", *quick, typed=["help", first, "hint", "quit"]
    )
    assert done.status == 0
    game = Game.parse((tmp_path / "game.pgn").read_text())
    assert (game.rules, str(game.moves[0]), len(game.moves)) == (rules, first, 2)
    done = morris("review", "game.pgn", *quick)
    assert (done.status, "morris solve" in done.err) == (0, rules.swing_back)
