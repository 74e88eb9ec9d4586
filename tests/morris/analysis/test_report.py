"""Many games, added up."""

import json
from html.parser import HTMLParser

import pytest

from horsemill.errors import InputError
from horsemill.morris import Game, Position, report, report_page, review

START = Position.parse(".W./.../.../..W.../BBB/.../..W w 0 0")
#: White lets a win slip, and then loses.
THROWN = ["d7-d1", "e3-a1", "c4-a7", "a1-e3xa7"]


def game_of(moves, start=START, turn=0, **tags):
    symmetry = start.board.symmetries[turn]
    game, position = Game(start.image(symmetry), tags=tags), start
    for move in moves:
        game.push(position.check(move).image(symmetry))
        position = position.play(move)
    return game


@pytest.fixture
def games():
    swapped = START.replace(white=START.black, black=START.white, white_to_move=False)
    return [
        game_of(THROWN, White="Ada", Black="Bo", Date="2026.03.02"),
        game_of(THROWN[:2], swapped, turn=5, White="Bo", Black="ADA ", Date="2026.1.9", Result="1/2-1/2"),
        game_of(["c4-g7"], White="Cy", Black="Bo", Date="2026.02.01", Result="1/2-1/2"),
        game_of(["c4-g7"], White="Ada", Black="Cy", Date="2026.02.01"),
    ]


def test_the_totals_are_the_sum_of_the_reviews(games, small):
    totals = report(games, small).to_json()
    summaries = [getattr(review(game, small), side) for game in games for side in ("white", "black")]
    assert totals["moves"] == sum(each.moves for each in summaries) == 8
    assert totals["mistakes"] == sum(each.mistakes for each in summaries) == 3
    assert totals["by_phase"] == {"placing": 0, "moving": 0, "flying": 3}
    assert sum(totals["by_reason"].values()) == sum(totals["by_opening"].values()) == 3


def test_several_processes_give_the_same_report(games, small):
    assert report(games * 5, small, processes=2).to_json() == report(games * 5, small).to_json()


def test_one_players_games(games, small):
    totals = report(games, small, player="ada")
    assert (totals.games, totals.skipped, totals.moves, totals.mistakes) == (3, 1, 4, 3)
    assert (str(totals.white), str(totals.black), totals.black.share) == (
        "+0 =0 -1, 1 unfinished",
        "+0 =1 -0",
        0.5,
    )
    assert [[slip.game for slip in slips] for slips in totals.repeated] == [[1, 2]]
    assert [(each.game, each.side, each.mistake.ply) for each in totals.wins_let_slip] == [
        (1, "white", 1),
        (2, "black", 1),
    ]
    assert not totals.losses_saved
    assert [(each.game, each.accuracy) for each in totals.accuracy_over_time] == [(2, 0), (4, 1), (1, 0)]
    assert len(totals.practise) == 3
    assert totals.practise[0].stones == (3, 3)


def test_a_lost_game_is_saved_by_a_slip_or_by_agreement(games, small):
    saved = report(games, small, player="Bo").losses_saved
    assert [(each.game, each.mistake is None) for each in saved] == [(1, False), (2, False), (3, True)]


def test_openings_are_grouped_up_to_symmetry_and_estimates_are_marked():
    lines = [(["d6", "d2", "f4", "b4"], 0), (["f4", "b4", "d6", "d2"], 3), (["a7", "d2", "f4", "b4"], 0)]
    totals = report([game_of(moves, Position.start(), turn) for moves, turn in lines], seconds=0.002)
    assert [(each.moves, each.score.games) for each in totals.openings] == [
        ("d6 d2 f4 b4", 2),
        ("a7 d2 f4 b4", 1),
    ]
    assert not totals.proven
    assert "estimates" in report_page(totals)


def test_an_unknown_player_is_told_the_names(games):
    with pytest.raises(InputError, match="'Eve' played none of the games: the most frequent names are 'Bo'"):
        report(games, player="Eve")


def test_the_page_stands_alone_and_keeps_a_name_as_text(small):
    name = '<script src="x">'
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(report_page(report([game_of(THROWN, White=name, Date="<i>")] * 2, small, player=name)))
    assert {"svg", "polyline", "table"} <= {tag for tag, _ in tags}
    assert not [
        tag for tag, attributes in tags if tag in ("script", "i") or {"src", "href"} & set(attributes)
    ]


def test_the_command_reads_several_files_and_goes_on_past_a_bad_game(morris, endings, games, tmp_path):
    (tmp_path / "one.pgn").write_text(games[0].pgn() + '\n[White "Ada"]\n\n1. d6 d6 *\n')
    (tmp_path / "two two.pgn").write_text(games[1].pgn())
    arguments = "report", "one.pgn", "two two.pgn", "--player", "Ada", "--tables", endings
    run = morris(*arguments, "--json", "--out", "report.html")
    assert (run.status, json.loads(run.out)["mistakes"]) == (2, 3)
    assert "d6 is occupied" in run.err
    assert "What to practise" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "horsemill morris drill 3v3" in morris(*arguments).out
    refused = morris(*arguments, "--out", "report.pgn")
    assert (refused.status, refused.out, refused.err.count("\n")) == (2, "", 1)


def test_the_command_names_the_solve_for_a_limit_without_its_table(morris, endings, tmp_path):
    long_win = Position.parse("W../B../.WB/B..B../.../.../W.. w 0 0")
    (tmp_path / "one.pgn").write_text(game_of([str(long_win.legal_moves()[0])], long_win).pgn())
    assert "solve" not in morris("report", "one.pgn", "--tables", endings).err
    limited = morris("report", "one.pgn", "--tables", endings, "--quiet-plies", 12)
    assert "horsemill morris solve --quiet-plies 12" in limited.err
