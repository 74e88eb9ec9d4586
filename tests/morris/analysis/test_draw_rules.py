"""Real games in which a repetition or the move limit changes the answer."""

import json
import threading
from concurrent.futures import CancelledError

import pytest

from horsemill.morris import DrawRules, Game, Player, Position, Standing, analyze, find_puzzles, review
from horsemill.morris.analysis.puzzles.hunt import puzzle_at

LONGEST_WIN = "..B/BWB/..W/....W./..W/B.W/W.. w 0 0"
COUNT_98 = "**@O*@@@/***OO*OO/*****O*O w m s 7 0 4 0 0 0 0 0 0 0 0 98 60"
#: The fastest win, d5-b6, lets Black repeat.
SHUFFLED = """.../.BW/.../.B..WB/.../..W/... b 0 0
g4-b2 f6-b6 d6-f6 f2-e4 b2-g4 f4-e5 g4-e3 e4-d5 e3-c5 e5-d6 c5-d7 b6-c5 b4-e5 d5-c4 e5-c3 c5-b4 c3-a4 d6-c5
d7-c3 b4-d5 f6-e5 c5-d6 c3-d7 d5-b6 d7-f6 d6-c5 f6-c3 c5-d6 c3-f6 b6-d5 f6-d7"""
REPEATED = """WBW/BW./..B/BBWWWB/.W./WB./BBW w 0 0
f4-f2 g4-f4 d3-c3 e5-d5 c3-d3 d5-c5 e4-e5 c5-d5 e5-e4 d5-c5 e4-e5 c5-d5 e5-e4"""
TOO_LATE = "..W/.BW/.../.BWW../BB./..W/..W w 0 0"
WIN_IN_3 = ".W./.../.../..W.../BBB/.../..W w 0 0"


def at_count(position, count, *moves):
    game = Game(Position.parse(position))
    game.root.quiet_plies = count
    for move in moves:
        game.push(move)
    return game


@pytest.fixture
def counted(whole):
    if not whole.covers(Position.start(), 100):
        pytest.skip("HORSEMILL_TABLES does not hold the tables under the count")
    return whole


def test_the_longest_win_is_a_draw_in_a_game(counted):
    position = Position.parse(LONGEST_WIN)
    bare = analyze(position, counted)
    assert (bare.value, bare.plies, bare.caveat) == ("win", 157, "won without the move limit, drawn with it")
    assert (analyze(Game(position), counted).value, puzzle_at(position, counted)) == ("draw", None)
    assert puzzle_at(position, counted, draws=DrawRules(quiet_plies=None)).plies == 157


def test_perfect_and_the_hint_go_round_a_repetition(small, morris, endings, tmp_path):
    game = Game.parse(SHUFFLED)
    assert str(analyze(game.position, small).best) == "d5-b6"
    values = {str(each.move): str(each) for each in analyze(game, small).moves}
    assert (values["d5-b6"], values["d5-c5"]) == ("draw", "win in 17 plies")
    assert str(Player("perfect", small).choose(game)) == "d5-c5"
    (tmp_path / "game.txt").write_text(SHUFFLED)
    done = morris("play", "--file", "game.txt", "--tables", endings, typed=["hint", "quit"])
    assert "Try d5-c5: win in 17 plies." in done.out
    for option, best in (("3", "d5-c5"), ("off", "d5-b6")):
        done = morris("analyze", "game.txt", "--tables", endings, "--repetitions", option, "--json")
        assert json.loads(done.out)["best"] == best


def test_no_move_is_blamed_when_no_win_was_left(counted):
    (late,) = review(at_count(TOO_LATE, 91, "e4-f4xd3"), counted).moves
    assert (late.before.value, late.judgement, late.proven) == ("draw", "best", True)
    assert review(at_count(TOO_LATE, 0, "e4-f4xd3"), counted).moves[0].is_mistake


def test_repeating_a_won_position_is_a_mistake(counted):
    result = review(Game.parse(REPEATED), counted)
    assert (result.moves[-1].judgement, result.moves[-1].proven) == ("mistake", True)
    assert (result.draw.rule, result.draw.ply, result.draw.allowed_ply) == ("repetition", 13, 13)


def test_review_names_the_move_that_let_a_repetition_happen(small):
    game = Game.parse(f"{SHUFFLED} d5-b6")
    game.push(Player("perfect", small).choose(game))
    result = review(game, small)
    assert (result.draw.rule, result.draw.allowed_ply, result.deciding_ply) == ("repetition", 32, 32)
    assert "White let it happen with 17. d5-b6: d5-c5 was a win in 17 plies." in result.draw.text
    assert "Drawn by repetition" in " ".join(result.annotated().end.comment.split())


@pytest.mark.parametrize("source", ["tables", "search"])
def test_a_fens_count_is_heeded(request, source):
    tables = request.getfixturevalue("whole") if source == "tables" else None
    game = Game.parse(COUNT_98)
    analysis = analyze(game, tables, seconds=0.5)
    assert (str(analysis.best), analysis.value, analysis.count) == ("d2-b2xe4", "win", 98)
    assert str(Player("perfect", tables, seconds=0.2).choose(game)) == "d2-b2xe4"
    judged = {
        move: review(Game.parse(f"{COUNT_98}\n{move}"), tables, seconds=0.3).moves[0].judgement
        for move in ("e3-d3", "d2-b2xe4")
    }
    assert judged == {"e3-d3": "mistake", "d2-b2xe4": "best"}


def test_analyze_takes_the_limit_from_the_option_or_the_fen(morris, endings):
    def analysed(*arguments):
        fields = json.loads(morris("analyze", *arguments, "--tables", endings, "--json").out)
        return fields["value"], fields["plies"], fields["plies_to_capture"], fields["unlimited_plies"]

    assert analysed(WIN_IN_3) == ("win", 3, None, 3)
    assert analysed(WIN_IN_3, "--quiet-plies", 3) == ("win", 3, 3, 3)
    assert analysed(WIN_IN_3, "--quiet-plies", 2) == ("draw", None, None, 3)
    assert analysed(at_count(WIN_IN_3, 97).write("fen")) == ("win", 3, 3, 3)
    late = at_count(WIN_IN_3, 98).write("fen")
    assert analysed(late)[0] == "draw"
    assert analysed(late, "--quiet-plies", "OFF")[:2] == ("win", 3)
    assert (
        "to move: won without the move limit, drawn with it."
        in morris("analyze", late, "--tables", endings).out
    )


def test_analyze_takes_a_list_of_moves(morris):
    fields = json.loads(morris("analyze", "d6", "d2", "f4", "--seconds", 0.001, "--json").out)
    assert (fields["position"], fields["draw_rules"]["repetitions"]) == (
        str(Game.parse("d6 d2 f4").position),
        3,
    )


@pytest.mark.parametrize("command", ["analyze", "review", "play", "puzzles"])
@pytest.mark.parametrize("option", [("--quiet-plies", "0"), ("--quiet-plies", "x"), ("--repetitions", "1")])
def test_a_bad_limit_is_refused(morris, command, option):
    done = morris(command, *([] if command == "puzzles" else ["d6"]), *option)
    assert (done.status, option[0] in done.err, "or off" in done.err) == (2, True, True)


def test_review_tells_of_the_limit_and_of_playing_past_it(morris, endings, tmp_path):
    (tmp_path / "game.txt").write_text(f"{WIN_IN_3}\nd7-d1 e3-a1 c4-a7 a1-e3xa7")
    done = morris("review", "game.txt", "--tables", endings, "--quiet-plies", 2, "--json")
    fields = json.loads(done.out)
    assert (fields["draw"]["rule"], fields["draw"]["ply"], fields["draw"]["allowed_ply"]) == (
        "count",
        2,
        None,
    )
    assert [each["judgement"] for each in fields["moves"]] == ["best", "best", "mistake", "best"]
    assert "was drawn at 1... e3-a1, but goes on" in done.err


def test_an_unfinished_game_has_no_deciding_move(small):
    result = review(Game.parse(f"{WIN_IN_3}\nd7-d1 e3-a1 c4-a7"), small)
    assert (result.moves[-1].is_mistake, result.deciding_ply) == (True, None)
    assert "decided the game" not in result.annotated().pgn()


def test_play_keeps_the_limit_in_the_saved_game(morris, endings, tmp_path):
    play = (
        "play",
        WIN_IN_3,
        "--tables",
        endings,
        "--quiet-plies",
        2,
        "--out",
        "game.pgn",
        "--level",
        "perfect",
    )
    done = morris(*play, typed=["c4-g7", "quit"])
    assert "the game is drawn in 2 plies" in done.out
    assert "A draw: 1/2-1/2" in done.out
    assert Game.parse((tmp_path / "game.pgn").read_text()).quiet_plies == 2


def test_puzzles_can_be_won_under_the_limit(small):
    draws = DrawRules(quiet_plies=5)
    puzzles = list(find_puzzles(small, count=3, stones=(3, 3), theme="flying", draws=draws))
    assert len(puzzles) == 3
    for each in puzzles:
        standing = Standing(each.position, draws)
        for move in each.line:
            assert not standing.is_over()
            standing = standing.play(move)
        assert each.plies is None or standing.position.winner() == each.position.turn


def test_a_chance_that_the_count_had_spoilt_is_no_puzzle(small):
    def found(count):
        return [
            str(each.solution) for each in find_puzzles(small, games=[at_count(WIN_IN_3, count, "d7-d1")])
        ]

    assert (found(97), found(98)) == (["c4-g7"], [])


def test_searches_end_when_told_to_stop(monkeypatch):
    monkeypatch.undo()  # Real seconds, which would outlast the test.
    stop, start = threading.Event(), Position.start()
    stop.set()
    assert len(analyze(start, seconds=3600, stop=stop).moves) == 24
    for level in ("expert", "perfect"):
        assert start.is_legal(Player(level, seconds=3600).choose(start, stop))
    assert list(find_puzzles(seconds=3600, stop=stop)) == []
    with pytest.raises(CancelledError):
        review(Game.parse("d6 d2"), seconds=3600, stop=stop)
