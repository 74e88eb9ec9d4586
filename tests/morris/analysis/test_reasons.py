"""Refutations are best play, and reasons are true of them."""

import random
from dataclasses import replace
from itertools import islice

import pytest
from family import random_line
from reason_claims import check_reason
from reference import SHARED

from horsemill import morris
from horsemill.morris import NO_FLYING, RULE_SETS, DrawRules, Game, Position, Standing, review
from horsemill.morris.analysis.reasons.blows import Line
from horsemill.morris.analysis.reasons.explaining import Mistake
from horsemill.morris.analysis.review.judgement import ReviewedMove
from horsemill.morris.analysis.review.reviewer import review_move
from horsemill.morris.analysis.valuation import move_values
from horsemill.morris.analysis.values import Evaluation

FORK = ".W./.../.../..W.../BBB/.../..W w 0 0"

# Mistakes from games between people: the values, the move with the line after it, and the better line.
CASES = [
    (
        "..B/B../W.W/....../.../B../..W w 0 0 | win loss | g1-g4 g7-b4xg4 | g1-d5xg7",
        "misses g1-d5xg7, which closes the mill at d5",
    ),
    (
        "..B/WWW/.../.B.BW./WW./WBB/... b 2 3 | draw loss | a4 e3xb4 | e3",
        "ignores White's open mill, which closes at e3: e3 blocks it",
    ),
    (
        "..B/WB./.../.BWBWW/.../.W./..B w 4 4 | draw loss | e3 d7 a7 d5xa7 | d5",
        "allows two open mills at once, at a7 and d5, after d7: you cannot stop both",
    ),
    (
        "..B/WB./.../.BWBWW/..W/.W./..B b 3 4 | win draw | a1 c3 | d7 a7 d5xa7",
        "misses d7, which makes two open mills at once, at a7 and d5",
    ),
    (
        "B.W/.W./.../BWW.W./.B./B.B/B.. w 0 0 | draw loss | g7-d7 a1-d1 d6-d5 b2-d2xd7 b4-b2 "
        "d1-a1xb2 | b4-b6",
        "lets Black set up a double mill: each swing between d1 and a1 takes a stone",
    ),
    (
        "BW./WWW/B.W/.B.BBB/.B./.W./... w 0 0 | draw loss | d7-g7 c5-d5 d2-d1 d3-d2 d1-a1 e4-e3 e5-e4 d2-d1 "
        "g7-d7 g4-g7 e4-e5 e3-e4 a1-a4 d1-a1 | e5-d5xb4",
        "gets you blocked in 13 plies",
    ),
    (
        "BBW/WWB/.W./WB.BBW/.../BWW/..B w 1 1 | draw loss | e5 c5 d2-d3 b2-d2 d3-e3 d2-d3 | "
        "d3 d1 a4-a1 b4-c4",
        "leaves you cramped: after c5 d2-d3 b2-d2, you have 3 moves to Black's 7",
    ),
    (
        "WB./B.B/.B./WW..W./..W/.WW/WBB w 0 0 | win draw | b4-b2xb6 g1-g4 | b4-b2xd7",
        "takes the wrong stone (b6 instead of d7): d7 is part of Black's open mill d5-d6-d7",
    ),
    (
        "W.B/.B./.../W.W.../B../WWW/.B. w 0 0 | win draw | b2-b4xd1 g7-b2 | f2-f4",
        "lets Black fly before you are ready: play f2-f4 first, to open another mill at f2",
    ),
    (
        "..W/.BB/..W/.BW..W/.B./B../.BW b 0 0 | win draw | b2-d2xe5 g4-f4 | f6-f4 g7-d7 b2-d2xd7",
        "closes the mill at d2 too soon, for it can wait: play f6-f4 first",
    ),
    (
        ".BW/.WB/.W./.B..WB/.../.../... w 5 5 | draw loss | c4 d2 d1 | d2 a4",
        "lets Black take d2, a crossing of 4 paths that you needed yourself",
    ),
    (
        ".../.W./WB./.B..W./.../.B./... w 6 6 | draw loss | f6 f2 b2 d7 a4 | a7 g7",
        "is a deep one: it loses and a7 holds the draw, but no plain cause shows in 4 plies",
    ),
    (
        ".../.WW/.../.W.W.B/.../B.B/... w 0 0 | draw loss | e4-e3 g4-d2xf6 | b4-a4",
        "ignores Black's open mill, which closes at d2: after b4-a4 you could afford that",
    ),
    (
        ".../.W./.../.W.WWB/.../.BB/... w 0 0 | draw loss | e4-e3 g4-b2xe3 | f4-f6",
        "ignores Black's open mill, which closes at b2: f4-f6 answers with a threat of your own, at b6",
    ),
    (
        "W../.B./.../WBW.WB/B../WW./.B. w 0 0 | win draw | f4-f2xb4 g4-f4 | "
        "f4-f2xd1 d6-d5 d2-d1 d5-d6 d1-d2xb4",
        "takes the wrong stone (b4 instead of d1): taking d1 leads to two open mills at once, at a1 and d2",
    ),
    (
        # Both captures come from the same swing, so the double mill is not what was missed.
        "B../.WW/.../BWW.../.B./.BB/.B. b 0 0 | win draw | d1-a1xd6 f6-d1 | d1-a1xb4",
        "takes the wrong stone (d6 instead of b4): d1-a1xb4 wins, for a reason that lies deep",
    ),
]


def explained(case):
    start, values, played, better = (part.strip() for part in case.split("|"))
    position, (before, after) = Position.parse(start), values.split()
    (move, *line), better = (list(map(morris.Move.parse, each.split())) for each in (played, better))
    lines = Line(position.play(move), line), Line(position, better)
    refutation = Mistake(Standing(position), move, before, after, *lines).explained()
    return ReviewedMove(
        1, position, move, Evaluation(before), Evaluation(after), better[0], refutation=refutation
    )


@pytest.mark.parametrize(("case", "text"), CASES)
def test_a_reason_in_a_players_words(case, text):
    mistake = explained(case)
    assert mistake.refutation.reason.text == text
    check_reason(mistake)


@pytest.mark.parametrize(
    ("true", "false"), [("a7 and d5", "a7 and g4"), ("after d7", "after d5"), ("two", "three")]
)
def test_the_reader_of_reasons_catches_a_false_one(true, false):
    mistake = explained(CASES[2][0])
    reason = replace(mistake.refutation.reason, text=CASES[2][1].replace(true, false))
    with pytest.raises(AssertionError):
        check_reason(replace(mistake, refutation=replace(mistake.refutation, reason=reason)))


def assert_best_play(standing, line, tables):
    for move in line:
        values = {each.move: each for each in move_values(standing, tables)}
        best = next(iter(values.values()))
        assert (values[move].value, values[move].plies) == (best.value, best.plies)
        standing = standing.play(move)


def assert_refuted(mistake, tables):
    standing, better = mistake.standing, mistake.refutation.better
    assert_best_play(standing.play(mistake.move), mistake.refutation.line, tables)
    assert_best_play(standing.play(better[0]), better[1:], tables)
    assert {each.move: each.value for each in move_values(standing, tables)}[
        better[0]
    ] == mistake.before.value


def test_every_mistake_in_the_endings_has_a_true_reason(small, scattered):
    chance, seen = random.Random(0), set()
    endings = [(3, 3, morris.CLASSIC), (5, 4, morris.CLASSIC), (3, 5, morris.CLASSIC), (5, 5, NO_FLYING)]
    for own, other, rules in [*endings, (4, 5, NO_FLYING), (5, 4, NO_FLYING)]:
        for position in scattered(own, other, rules, count=150):
            judged = review_move(Standing(position), chance.choice(position.legal_moves()), small)
            assert (judged.refutation is not None) == judged.is_mistake
            if judged.is_mistake and judged.proven:
                assert_refuted(judged, small)
                seen |= check_reason(judged)
    assert seen >= {"fork", "unstoppable", "threats", "wrong_stone", "ignores", "unguards", "blocked"}


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_a_searched_reason_is_true_of_its_line_under_every_rule_set(rules):
    chance = random.Random(1)
    positions = (each for _ in range(50) for each in islice(random_line(chance, rules, 40), 3, None, 3))
    judged = (
        review_move(Standing(each), chance.choice(each.legal_moves()), seconds=0.003)
        for each in positions
        if not each.is_over()
    )
    mistakes = list(islice((each for each in judged if each.is_mistake), 6))
    assert len(mistakes) == 6
    for each in mistakes:
        check_reason(each)


def test_a_win_that_the_count_takes_away(small, scattered):
    standings = (Standing(each, DrawRules(None, 3)) for each in scattered(3, 3))
    standing, slower = next(
        (standing, each)
        for standing in standings
        if small.probe(standing.position).plies == 3
        for each in move_values(standing, small)
        if (each.value, each.unlimited.value) == ("draw", "win")
    )
    mistake = review_move(standing, slower.move, small)
    assert mistake.refutation.reason.kind == "draw-rule"
    assert check_reason(mistake) == {"drawn"}


def test_the_reason_reaches_the_terminal_the_json_and_the_record(morris, endings, small, tmp_path):
    text = f"{FORK}\n1. d7-d1 e3-a1 2. c4-a7 a1-e3xa7\n"
    (tmp_path / "game.txt").write_text(text)
    words = "ignores Black's open mill, which closes at e3: g1-e3 blocks it"
    assert f"It {words}." in morris("review", "game.txt", "--tables", endings).out
    reviewed = review(Game.parse(text), small)
    *_, sound, mistake, _ = reviewed.to_json()["moves"]
    assert (sound["refutation"], sound["reason"]) == (None, None)
    assert (mistake["reason"], mistake["reason_points"], mistake["refutation"][0][:5]) == (
        words,
        ["e3"],
        "a1-e3",
    )
    assert words in reviewed.annotated().mainline()[2].comment


def test_games_between_people(whole):
    path = SHARED / "morris/games/playok_unfinished.pgn"
    if not path.exists():
        pytest.skip("no reference games")
    games = list(morris.read_games(path.read_bytes()))
    mistakes = [each for game in games for each in review(game, whole).moves if each.is_mistake]
    for each in mistakes:
        check_reason(each)
        if each.proven:
            assert_refuted(each, whole)
    assert 3 * sum(each.refutation.reason.is_plain for each in mistakes) >= 2 * len(mistakes)
    totals = morris.report(games, whole)
    assert [slip.move for slip in totals.slips] == mistakes
    assert totals.moves == sum(len(game.moves) for game in games)
