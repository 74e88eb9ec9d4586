import json
import random
import re
from itertools import pairwise

import pytest
from reference import SHARED, needs_shared

from horsemill.morris import NO_FLYING, Evaluation, Game, Move, Position, ReviewedMove, read_games, review

COWBOY = ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"
#: White wins in 3 with c4-g7, but lets Black close a mill instead.
THROWN = ".W./.../.../..W.../BBB/.../..W w 0 0\n1. d7-d1 {my note} e3-a1 2. c4-a7 a1-e3xa7"
FILES = sorted((SHARED / "morris" / "games").glob("*"))
WORTH = {"win": 1, "draw": 0, "loss": -1}


def random_game(start, plies, seed=0):
    chance, game = random.Random(seed), Game(start)
    while len(game.moves) < plies and not game.position.is_over():
        game.push(chance.choice(game.position.legal_moves()))
    return game


def assert_consistent(result, game):
    assert [each.move for each in result.moves] == game.moves
    for each in result.moves:
        assert each.position.is_legal(each.best)
        for known in (each.before, each.after):
            assert (known.value is None) != (known.score is None)
        if each.before.value and each.after.value:
            assert WORTH[each.before.value] >= WORTH[each.after.value]
            assert each.is_mistake == (each.before.value != each.after.value)
    for earlier, later in pairwise(result.moves):
        if earlier.after.value and later.before.value:
            assert WORTH[earlier.after.value] == -WORTH[later.before.value]
    assert result.white.mistakes + result.black.mistakes == sum(each.is_mistake for each in result.moves)
    assert Game.parse(result.annotated().pgn()).moves == game.moves


def test_with_tables_each_judgement_follows_from_the_probes(small, scattered):
    seen = set()
    for seed, start in enumerate([*scattered(3, 3, count=8), *scattered(4, 3, NO_FLYING, count=8)]):
        game = random_game(start, 12, seed)
        result = review(game, small)
        assert result.proven
        assert_consistent(result, game)
        for each in result.moves:
            before, moves = small.probe(each.position), small.probe_moves(each.position)
            assert moves[each.best] == before
            if moves[each.move] == before:
                expected = "best"
            elif moves[each.move].value != before.value:
                expected = "mistake"
            else:
                expected = "slower win" if before.value == "win" else "faster loss"
            assert each.judgement == expected
            seen.add(expected)
    assert seen == {"best", "mistake", "slower win", "faster loss"}


@pytest.mark.parametrize("with_tables", [True, False])
def test_the_deciding_move_is_the_last_change_of_value(small, with_tables):
    result = review(Game.parse(THROWN), small if with_tables else None, seconds=0.02)
    assert (result.result, result.deciding_ply) == ("0-1", 3)
    decider = result.moves[2]
    assert (decider.judgement, decider.after, decider.white_advantage) == (
        "mistake",
        Evaluation("loss", 2),
        -1,
    )
    assert decider.proven == with_tables


def test_no_move_decides_a_game_that_was_resigned_in_a_draw(small):
    game = Game.parse(".W./.../.../..W.../BBB/.../..W w 0 0\n1. d7-d1 0-1")
    result = review(game, small)
    assert (result.moves[0].before.value, result.moves[0].after.value) == ("win", "draw")
    assert result.deciding_ply is None


@pytest.mark.parametrize(("move", "missed"), [("d1-a1", "e3-d3"), ("e3-d3xb4", None)])
def test_a_missed_double_mill_is_named(move, missed):
    result = review(Game.parse(f"{COWBOY}\n{move}"), seconds=0.002)
    assert result.to_json()["moves"][0]["missed_double_mill"] == missed
    assert result.white.missed_double_mills == (missed is not None)


@pytest.mark.parametrize(
    ("before", "after", "judgement"),
    [
        (Evaluation(score=0.0), Evaluation(score=-0.05), "good"),
        (Evaluation(score=0.0), Evaluation(score=-0.4), "inaccuracy"),
        (Evaluation(score=0.0), Evaluation(score=-0.9), "mistake"),
        (Evaluation(score=0.1), Evaluation("loss", 6), "mistake"),
        (Evaluation(score=3.0), Evaluation(score=1.2), "good"),
        (Evaluation(score=-1.1), Evaluation("loss", 6), "good"),
        (Evaluation("win", 5), Evaluation(score=1.2), "slower win"),
        (Evaluation("win", 5), Evaluation("win"), "slower win"),
        (Evaluation("win", 5), Evaluation(score=0.1), "mistake"),
    ],
)
def test_judgements_from_estimates_are_marked(before, after, judgement):
    each = ReviewedMove(1, Position.start(), Move.parse("a1"), before, after, Move.parse("d6"))
    assert (each.judgement, each.proven) == (judgement, False)


def test_annotation_keeps_the_players_notes_and_replaces_its_own(small):
    game = Game.parse(THROWN)
    untouched = game.pgn()
    once = review(game, small).annotated().pgn()
    assert game.pgn() == untouched
    first, _, third, _ = Game.parse(once).mainline()
    assert first.comment.startswith("my note")
    assert first.nags == [2]
    assert small.probe(first.parent.children[1].position).plies == 2
    assert "This decided the game." in " ".join(third.comment.split())
    assert review(Game.parse(once), small).annotated().pgn() == once


def test_progress_ends_at_one():
    shares = []
    review(Game.parse("d6 d2 f4 b4"), seconds=0.001, progress=lambda _, share: shares.append(share))
    assert shares == [0.25, 0.5, 0.75, 1]


def test_the_command_reviews_the_good_games_and_reports_the_bad(morris, tmp_path):
    (tmp_path / "games.pgn").write_text('[White "A"]\n1. d6 d6 *\n\n[White "B"]\n1. d6 d2 *\n')
    done = morris("review", "games.pgn", "--seconds", 0.002, "--json", "--out", "notes.pgn")
    assert done.status == 2
    assert "game 1" in done.err
    (moves,) = [json.loads(line)["moves"] for line in done.out.splitlines()]
    assert [(each["move"], each["before"], each["after"], each["proven"]) for each in moves] == [
        ("d6", None, None, False),
        ("d2", None, None, False),
    ]
    assert Game.parse((tmp_path / "notes.pgn").read_text()).tags["White"] == "B"


def test_the_report_marks_estimates_and_only_those(morris, endings, tmp_path):
    (tmp_path / "game.txt").write_text(THROWN)
    exact = morris("review", "game.txt", "--tables", endings)
    assert "Deciding move: 2. c4-a7 by White, from draw to loss in 2 plies." in exact.out
    assert "estimate" not in exact.out + exact.err
    guessed = morris("review", "game.txt", "--seconds", 0.02).out
    assert "Deciding move (estimate): 2. c4-a7" in guessed
    assert "White (estimate): 2 moves" in guessed


@pytest.mark.parametrize(
    "command",
    [
        ["analyze", THROWN.splitlines()[0]],
        ["review", "game.txt"],
        ["puzzles", "--stones", "3v9"],
        ["puzzles", "--theme", "only-defence"],
        ["play", "--level", "perfect"],
    ],
    ids=" ".join,
)
def test_advice_builds_the_tables_that_are_in_use(morris, tmp_path, command):
    (tmp_path / "game.txt").write_text("d6 d2")
    done = morris(*command, "--seconds", 0.001, "--rules", "no-flying", "--tables", "mine")
    assert re.search(r"morris solve.* --rules no-flying --tables .*mine", done.out + done.err)


def test_annotated_pgn_can_go_to_standard_output(morris, endings, tmp_path):
    (tmp_path / "game.txt").write_text(THROWN)
    done = morris("review", "game.txt", "--tables", endings, "--out", "-")
    assert done.out.startswith("[Event")
    assert Game.parse(done.out).mainline()[0].nags == [2]
    assert morris("review", "game.txt", "--out", "-", "--json").status == 2


def test_the_input_is_never_overwritten(morris, tmp_path):
    (tmp_path / "game.txt").write_text(THROWN)
    assert morris("review", "game.txt", "--out", "./game.txt").status == 2
    assert (tmp_path / "game.txt").read_text() == THROWN


@needs_shared
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_reference_games_without_tables(path):
    for game in read_games(path.read_bytes()):
        assert_consistent(review(game, seconds=1e-9), game)


@needs_shared
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_reference_games_with_all_tables(whole, path):
    for game in read_games(path.read_bytes()):
        result = review(game, whole, seconds=0.001)
        assert_consistent(result, game)
        assert result.proven or not whole.covers(game.start)
        if result.proven and game.start == Position.start(game.rules) and game.position.is_over():
            assert result.moves[result.deciding_ply - 1].side != game.position.winner()


def test_accuracy_counts_only_decisions_and_weighs_them_against_chance(small, scattered):
    game = random_game(Position.parse("W../.B./..W/B..W../.../W.B/... w 0 0"), 30, seed=3)
    result, chances, errors = review(game, small), [], 0
    for position, move in list(zip(game.positions, game.moves, strict=False))[::2]:
        sound = {
            move: each.value == small.probe(position).value
            for move, each in small.probe_moves(position).items()
        }
        if not all(sound.values()):
            chances.append(sum(sound.values()) / len(sound))
            errors += not sound[move]
    assert 0 < len(chances) == result.white.decisions < result.white.moves
    assert result.white.sound == len(chances) - errors
    assert result.white.expected == pytest.approx(sum(chances))
    assert result.white.accuracy == pytest.approx(max(0, 1 - errors / (len(chances) - sum(chances))))


def test_random_play_is_near_the_bottom_of_the_scale(small, scattered):
    games = [random_game(start, 30, seed) for seed, start in enumerate(scattered(3, 3, count=20))]
    results = [review(game, small) for game in games]
    scores = [side.accuracy for each in results for side in (each.white, each.black) if side.decisions]
    assert sum(scores) / len(scores) < 0.25


@pytest.mark.parametrize("earlier", [None, "a whole review"])
def test_a_stopped_review_keeps_its_games_and_spares_an_earlier_file(morris, tmp_path, monkeypatch, earlier):
    def interrupted(game, *arguments, **options):
        if game.tags["White"] == "B":
            raise KeyboardInterrupt
        return review(game, *arguments, **options)

    monkeypatch.setattr("horsemill.cli.morris.review.review", interrupted)
    (tmp_path / "games.pgn").write_text('[White "A"]\n1. d6 d2 *\n\n[White "B"]\n1. d6 d2 *\n')
    if earlier:
        (tmp_path / "notes.pgn").write_text(earlier)
    done = morris("review", "games.pgn", "--seconds", 0.001, "--out", "notes.pgn")
    kept = "notes.partial.pgn" if earlier else "notes.pgn"
    assert (done.status, kept in done.err) == (130, True)
    assert Game.parse((tmp_path / kept).read_text()).tags["White"] == "A"
    assert earlier is None or (tmp_path / "notes.pgn").read_text() == earlier


@pytest.mark.parametrize("command", [["review", "d6 d2"], ["puzzles"], ["play"]], ids=" ".join)
@pytest.mark.parametrize(("out", "cause"), [("x.pdf", "end the name in"), ("nowhere/x.pgn", "no folder")])
def test_a_bad_out_is_refused_before_the_work(morris, tmp_path, command, out, cause):
    done = morris(*command, "--out", out)
    assert (done.status, done.out, cause in done.err, list(tmp_path.iterdir())) == (2, "", True, [])


def test_the_encoding_can_be_named(morris, tmp_path):
    (tmp_path / "game.pgn").write_bytes('[White "Иван"]\n1. d6 *\n'.encode("koi8-r"))
    done = morris("review", "game.pgn", "--seconds", 0.001, "--encoding", "koi8-r", "--json")
    assert json.loads(done.out)["tags"]["White"] == "Иван"


def test_advice_covers_the_rules_of_every_game(morris, tmp_path):
    games = (Game.parse("a5 c5", "six"), Game.parse("d6 d2", "no-flying"))
    (tmp_path / "games.pgn").write_text("\n".join(game.pgn() for game in games))
    advice = morris("review", "games.pgn", "--seconds", 0.001).err
    assert [advice.count(words) for words in ("--rules six", "--rules no-flying", "estimate")] == [1, 1, 1]
