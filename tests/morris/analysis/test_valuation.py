"""Every proven claim, against a plain search over whole games that has its own draw rules."""

import math
import random
import shutil
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest
from reference import needs_shared, read_rows

from horsemill.morris import DrawRules, Game, Player, Position, Rules, Standing, Tablebase, analyze, solve
from horsemill.morris.analysis.valuation import Valuation, value_of

LIMIT = 6
GAMES = {"no-flying": 4, "three,stones=4": None, "three,stones=4,swing-back=no,slide-early=yes": None}


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    """Small endings with the tables for a limit of `LIMIT`, and without."""
    plain, counted = tmp_path_factory.mktemp("plain"), tmp_path_factory.mktemp("short") / "tables"
    for rules, stones in GAMES.items():
        solve(plain, rules=rules, stones=stones, quiet_plies=None)
    shutil.copytree(plain, counted)
    for rules, stones in GAMES.items():
        solve(counted, rules=rules, stones=stones, quiet_plies=LIMIT)
    return {"counted": Tablebase.open(counted), "plain": Tablebase.open(plain)}


def can_win(side, position, draws, count, history, plies=math.inf):
    """`history` has the positions since the last placement or capture, this one included."""
    moves = position.legal_moves()
    if not moves:
        return position.winner() == side
    limit = draws.quiet_plies
    if draws.ending_quiet_plies and position.fewest_stones() == 3:
        limit = min(limit, draws.ending_quiet_plies)
    if plies <= 0 or count >= limit or history.count(position) == draws.repetitions:
        return False

    def wins(move):
        after = position.play(move)
        if move.captures or move.origin is None:
            return can_win_afresh(side, after, draws, plies - 1)
        return can_win(side, after, draws, count + 1, (*history, after), plies - 1)

    return (any if position.turn == side else all)(map(wins, moves))


@cache
def can_win_afresh(side, position, draws, plies):
    return can_win(side, position, draws, 0, (position,), plies)


def assert_true_of(standing, side, known, plies_before=0):
    """`known` is seen from `side`, and counts from so many plies before the standing."""
    game = standing.position, standing.draws, standing.quiet_plies, (*standing.earlier, standing.position)
    other = "black" if side == "white" else "white"
    winner = {"win": side, "loss": other, "draw": None}[known.value]
    if winner is None:
        assert not can_win(side, *game), standing
        assert not can_win(other, *game), standing
    elif known.plies is None:
        assert can_win(winner, *game), standing
    else:
        plies = known.plies - plies_before
        assert can_win(winner, *game, plies), standing
        assert plies == 0 or not can_win(winner, *game, plies - 1), standing


def decided_positions(rules, tables, chance, most_stones=4):
    points = rules.board.points
    while True:
        own, other = chance.randint(3, most_stones), chance.randint(3, most_stones)
        bits = [1 << point for point in chance.sample(points, own + other)]
        position = Position(sum(bits[:own]), sum(bits[own:]), rules=rules)
        if tables.probe(position).plies:
            yield position


def dithered(position, draws, tables, chance, plies):
    """The game after quiet moves that keep the value, by players who like to go back to where they were."""
    standing = Standing(position, draws)
    for _ in range(plies):
        value = tables.probe(standing.position).value
        outcomes = tables.probe_moves(standing.position)
        afters = [standing.play(move) for move in outcomes if move.quiet and outcomes[move].value == value]
        if not (afters := [after for after in afters if not after.is_over()]):
            break
        sides = [(each.white, each.black) for each in standing.earlier]
        returns = [
            after
            for after in afters
            if any(after.position.other in stones for stones in sides) and chance.random() < 0.8
        ]
        standing = chance.choice(returns or afters)
    return standing


@pytest.mark.parametrize("kind", ["counted", "plain"])
@pytest.mark.parametrize("rules", GAMES)
def test_a_plain_search_confirms_every_proven_claim(short, rules, kind):
    trials = 12 if rules == "no-flying" else 60
    tables, chance, seen = short[kind], random.Random(rules + kind), Counter()
    positions = decided_positions(Rules.named(rules), tables, chance)
    for position in islice((each for each in positions if tables.probe(each).plies <= 2 * LIMIT), trials):
        draws = DrawRules(
            chance.choice([2, 2, 3, None]),
            chance.choice([LIMIT, LIMIT, LIMIT, LIMIT - 1, LIMIT + 1]),
            chance.choice([None, None, None, LIMIT - 2]),
        )
        standing = dithered(position, replace(draws, quiet_plies=None), tables, chance, chance.randint(0, 6))
        # The count is cut loose from the history, so that repetitions come with time left to matter.
        standing = replace(standing, draws=draws, quiet_plies=chance.choice([0, 0, 1, 3]))
        # A search that has just answered for a shorter or a longer history must not carry that over.
        longer = dithered(standing.position, DrawRules(None, None), tables, chance, 4)
        before = replace(standing, earlier=chance.choice([(), 2 * (*longer.earlier[1:], longer.position)]))
        like = Valuation(before, tables)
        like.moves()
        side, valuation = standing.position.turn, Valuation(standing, tables, like=like)
        claims = [(standing.play(each.move), each, 1) for each in valuation.moves()]
        if not standing.is_over():
            assert valuation.position().value == claims[0][1].value, standing
        claims += [(standing, valuation.position(), 0), (standing, value_of(standing, tables), 0)]
        for reached, known, plies_before in claims:
            if known.value and known.unlimited.value != "draw":
                assert_true_of(reached, side, known, plies_before)
            seen[known.value is not None, known.caveat] += 1
    assert sum(count for (is_proven, caveat), count in seen.items() if is_proven and caveat) > 5
    assert sum(count for (is_proven, _), count in seen.items() if not is_proven) < 0.01 * seen.total()


@pytest.mark.parametrize("kind", ["counted", "plain"])
def test_plies_to_capture_are_the_same_by_search_as_by_table(short, kind):
    positions = decided_positions(Rules.named("no-flying"), short[kind], random.Random(1))
    found = 0
    for position in islice((each for each in positions if short[kind].probe(each).plies < 16), 15):
        analysis = analyze(Standing(position, DrawRules(quiet_plies=LIMIT)), short[kind], line_plies=0)
        truth = short["counted"].probe_counted(position, LIMIT)
        assert analysis.value in (None, truth.value)
        assert analysis.plies_to_capture in (None, truth.plies_to_capture)
        found += analysis.plies_to_capture is not None
        if kind == "counted":
            moves = short[kind].probe_moves_counted(position, LIMIT)
            assert {each.move: (each.value, each.plies_to_capture) for each in analysis.moves} == {
                move: (each.value, each.plies_to_capture) for move, each in moves.items()
            }
    assert found > 2


def test_perfect_wins_every_game_that_it_calls_won(small):
    chance, kinds = random.Random(0), Counter()
    perfect = Player("perfect", small, seed=0, seconds=0.001)
    positions = decided_positions(Rules.named("no-flying"), small, chance, most_stones=5)
    for position in islice((each for each in positions if small.probe(each).plies > 12), 24):
        standing = dithered(position, DrawRules(), small, chance, 12)
        plies = small.probe(standing.position).plies
        standing = replace(standing, quiet_plies=max(12, 100 - chance.randint(plies // 3, plies + 2)))
        known, side = value_of(standing, small), standing.position.turn
        kinds[known.value in ("win", "loss"), known.plies is None] += 1
        if known.value in ("win", "loss"):
            played = 0
            while not standing.is_over():
                standing, played = standing.play(perfect.choose(standing)), played + 1
            assert standing.position.winner() is not None
            assert (standing.position.winner() == side) == (known.value == "win")
            assert known.plies in (None, played)
    assert kinds[True, False] > 3
    assert kinds[False, True] > 0


def test_a_claim_that_hangs_on_a_missing_table_is_unproven_and_names_the_command(short):
    tables, draws = short["plain"], DrawRules(quiet_plies=20)
    positions = decided_positions(Rules.named("no-flying"), tables, random.Random(0))
    analyses = (analyze(Standing(each, draws), tables) for each in positions if tables.probe(each).plies > 24)
    analysis = next(each for each in islice(analyses, 20) if each.value is None)
    assert analysis.caveat.endswith("without the move limit, unproven with it")
    assert (analysis.plies, analysis.score is None) == (None, False)
    assert "solve --stones 4 --rules no-flying --quiet-plies 20" in analysis.hint


@pytest.mark.parametrize(
    "position", ["..W/.W./B../B...../.W./.W./B.. w 0 0", "..W/BB./.BW/.W..../.../.W./... w 0 0"]
)
def test_a_position_is_as_well_proven_as_its_moves(small, position):
    # There is no table for this limit, so the position's own search gives up before those of its moves.
    analysis = analyze(Standing(Position.parse(position), DrawRules(quiet_plies=30), 19), small, line_plies=0)
    assert str(analysis.moves[0]) == "loss in 26 plies"
    assert (str(analysis), analysis.caveat, analysis.hint) == ("loss in 26 plies", None, None)


def test_a_game_that_is_drawn_is_worth_a_draw(small):
    game = Game(Position.parse(".W./.../.../..W.../BBB/.../..W w 0 0"), quiet_plies=1)
    game.push("c4-g7")
    for tables in (small, None):
        analysis = analyze(game, tables)
        assert (analysis.value, analysis.moves) == ("draw", ())
        assert analysis.ending.endswith("without a placement or capture")


def assert_rows_agree(tables):
    checked = 0
    for row in read_rows("morris/counted_values.tsv"):
        position, limit = Position.parse(row["position"]), int(row["limit"])
        if tables.covers(position, limit):
            fields = analyze(Standing(position, DrawRules(quiet_plies=limit)), tables, line_plies=0).to_json()
            assert (fields["value"], str(fields["plies_to_capture"] or "")) == (
                row["value"],
                row["plies_to_capture"],
            ), row
            checked += 1
    assert checked


@needs_shared
def test_reference_values_under_the_count_in_the_endings(small):
    assert_rows_agree(small)


@needs_shared
def test_reference_values_under_the_count_with_all_tables(whole):
    assert_rows_agree(whole)
