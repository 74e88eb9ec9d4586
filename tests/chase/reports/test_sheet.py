import shlex
from collections import Counter
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from horsemill import chase
from horsemill.chase.reports.bets import parse_payout


def captures_by_ply(game, white, black, plies):
    """The slow twin: exact chances, carried through a dictionary of positions."""
    mass, taken = {game.starts(white, black): Fraction(1)}, []
    for ply in range(plies):
        moved = Counter()
        for (mover, other), chance in mass.items():
            targets = game.moves(("white", "black")[ply % 2], mover, other) or (mover,)
            for target in targets:
                moved[other, target] += chance / len(targets)
        taken.append(sum(chance for (one, two), chance in moved.items() if one == two))
        mass = {pair: chance for pair, chance in moved.items() if pair[0] != pair[1]}
    return taken


def test_horsemeet_from_random_starts():
    page = chase.sheet(chase.solve(chase.Game("knight", "knight")))
    assert (f"{page.odds.white:.2%}", f"{page.odds.black:.2%}", f"{page.length.mean:.1f}") == (
        "50.79%",
        "49.21%",
        "67.0",
    )
    assert page.bets[0].fair_payout == pytest.approx(1984 / 2048)


def test_king_against_knight_with_and_without_a_cap(run):
    line = "sheet --white king@a1 --black knight@h8 --cap 40"
    (page,) = run(f"{line} --json")
    capped = page["capped"]
    figures = [page["bets"][0]["house_edge"], capped["white"], capped["black"], capped["undecided"]]
    figures.append(capped["bets"][0]["house_edge"])
    expected = ["1.52%", "17.66%", "18.90%", "63.45%", "1.24%"]
    assert [f"{figure:.2%}" for figure in figures] == expected
    assert (capped["bets"][0]["on"], capped["bets"][0]["if_undecided"]) == ("white", "returned")
    run(f"{line} --out sheet.html")
    html = Path("sheet.html").read_text(encoding="utf-8")
    assert "<svg" in html and "<script" not in html and " src=" not in html
    assert all(figure in text for figure in expected for text in (html, run(line)))


@pytest.mark.parametrize(
    ("game", "white", "black"),
    [
        (chase.Game("rook", "king", "3x3"), "a1", "c3"),
        (chase.Game("wazir", "target", "3x1"), "b1", "c1"),
        (chase.Game("fsW", "fF", "3x4"), "a1", "b4"),
    ],
    ids=repr,
)
def test_the_length_against_exact_stepping(game, white, black):
    page = chase.sheet(chase.solve(game), white, black, cap=5)
    taken = captures_by_ply(game, white, black, 140)
    length = page.length
    ends = sum(taken)
    for found, share in ((length.median, 50), (length.percentile_90, 90), (length.percentile_99, 99)):
        assert sum(taken[: found - 1]) < ends * Fraction(share, 100) <= sum(taken[:found])
    plies = [ply * chance for ply, chance in enumerate(taken, start=1)]
    assert length.mean == pytest.approx(sum(plies) / ends)
    assert length.mean_if_white_wins == pytest.approx(sum(plies[::2]) / sum(taken[::2]))
    assert (page.capped.white, page.capped.black) == pytest.approx((sum(taken[0:5:2]), sum(taken[1:5:2])))
    for part in length.bins:
        assert part.white + part.black == pytest.approx(sum(taken[part.first - 1 : part.last]))
    assert length.estimated == ()


def test_percentiles_past_the_horizon_are_close_and_marked(king_and_knight, run):
    full, short = (chase.sheet(king_and_knight, "a1", "h8", follow=follow).length for follow in (None, 60))
    assert (full.estimated, short.estimated) == ((), ("percentile_90", "percentile_99"))
    assert short.median == full.median
    assert short.percentile_99 == pytest.approx(full.percentile_99, abs=2)
    assert not short.bins[0].estimated and short.bins[-1].estimated
    for part, exact in zip(short.bins, full.bins, strict=True):
        assert (part.white, part.black) == pytest.approx((exact.white, exact.black), rel=0.02)
    assert run("sheet --white king@a1 --black knight@h8 --follow 60").count(" about ") == 2


def test_a_drifting_game_of_astronomical_length(run):
    line = "sheet --white fRbW@a20 --black fRbW@a1 --board 1x30 --follow 500"
    length = run(f"{line} --json")[0]["length"]
    # So rare a capture is memoryless, which puts the median at ln 2 times the mean.
    assert length["mean"] > 1e22 and length["median"] / length["mean"] == pytest.approx(0.693147, abs=1e-4)
    assert "Pale bars are estimates" in run(f"{line} --format html")


def test_no_bet_has_an_edge_at_its_fair_payout(king_and_knight):
    bets = chase.sheet(king_and_knight, cap=30, follow=1).capped.bets
    assert len(bets) == 5
    for place, bet in enumerate(bets):
        again = chase.sheet(king_and_knight, cap=30, follow=1, payout=bet.fair_payout).capped.bets[place]
        assert again.house_edge == pytest.approx(0, abs=1e-12)
        assert (bet.win + bet.lose == pytest.approx(1)) == (bet.if_undecided != "returned")


@pytest.mark.parametrize("form", ["text", "html"])
def test_a_game_that_cannot_end(form, run):
    assert "never ends." in run(f"sheet --white ferz@a1 --black ferz@a2 --board 3x3 --cap 9 --format {form}")


def test_payouts_as_people_write_them(run):
    assert {parse_payout(text) for text in ("1.5", "3:2", "3/2", "3 to 2")} == {1.5}
    for text in ("0", "-1", "nan", "inf", "1:0", "evens", "1,5"):
        assert "payout" in run(f"sheet --white king --black king --payout={text}", status=2)
    assert "from 1 to 1,000,000" in run("sheet --white king --black king --cap 0", status=2)


def test_each_bar_holds_as_many_plies_of_white_as_of_black(run):
    text = run("sheet --white bishop --black bishop --board 4x4")
    assert " 1-4 " in text and " 5-8 " in text


def test_two_negative_numbers_are_no_payout(run):
    assert "expected a number or odds" in run("sheet --white king --black king --payout -3:-2", status=2)


def percentiles_against_a_target(game, white, black):
    """The slow twin for long games: a dense matrix of White's moves, stepped until little is left."""
    size, target = game.board.size, game.board.index(black)
    step = np.zeros((size, size))
    for square in set(range(size)) - {target}:
        moves = game.moves("white", square, target) or (square,)
        step[square, list(moves)] = 1 / len(moves)
    mass, ended = np.eye(size)[game.board.index(white)], [0.0]
    for _ in range(6000):
        mass = mass @ step
        ended.append(ended[-1] + mass[target])
    return [2 * int(np.searchsorted(ended, share * ended[-1])) - 1 for share in (0.5, 0.9, 0.99)]


@pytest.mark.parametrize("follow", [None, 10])
@pytest.mark.parametrize(
    ("game", "white", "black"),
    [
        # Most games end soon, but some slip through a gap in the wall and then last far longer.
        (chase.Game("R2", "target", "9x9", holes=[f"d{rank}" for rank in range(2, 10)]), "a9", "b7"),
        # A step to the last rank can never be taken back, and makes the game endless.
        (chase.Game("sWfH", "target", "9x4", holes=[f"{file}4" for file in "abcdefg"]), "e1", "a1"),
    ],
    ids=["a gap", "may never end"],
)
def test_every_percentile_is_exact_or_within_one_percent(game, white, black, follow):
    length = chase.sheet(chase.solve(game), white, black, follow=follow).length
    truths = percentiles_against_a_target(game, white, black)
    for name, truth in zip(("median", "percentile_90", "percentile_99"), truths, strict=True):
        assert getattr(length, name) == pytest.approx(truth, rel=0.01 if name in length.estimated else 0)
    assert follow or not length.estimated


def test_percentiles_behind_a_long_wall():
    """The figures are from stepping the rook's 1,024 chances ply by ply."""
    game = chase.Game("R2", "target", "32x32", holes=[f"i{rank}" for rank in range(2, 33)])
    length = chase.sheet(chase.solve(game), "a32", "e25").length
    assert (length.median, length.percentile_90, length.percentile_99) == (227, 1799, 42485)


def test_a_game_that_only_one_side_can_win_has_a_sheet(run):
    length = run("sheet --white king@a1 --black target@h8 --board 13x13 --json")[0]["length"]
    assert (length["median"], length["mean_if_black_wins"]) == (395, None)


def test_a_missing_length_has_its_reason(monkeypatch):
    endless = chase.sheet(chase.solve(chase.Game("ferz", "ferz", "3x3")), "a1", "a2")
    assert (endless.length, endless.no_length) == (None, "The game never ends.")
    monkeypatch.setattr("horsemill.chase.reports.length._MOST_WORK", 1)
    cut_short = chase.sheet(chase.solve(chase.Game("king", "king", "4x4")), follow=2)
    assert cut_short.length is None and "not yet proven within 1%" in cut_short.no_length


def test_each_bet_has_its_own_payout_return_and_volatility(run):
    line = "sheet --white king@a1 --black knight@c3 --board 4x4 --cap 6 --payout 0.9 --payout black=2"
    (page,) = run(f"{line} --payout capped-black-outright=4:1 --json")
    bets = page["bets"] + page["capped"]["bets"]
    assert [bet["payout"] for bet in bets] == [0.9, 2, 0.9, 2, 0.9, 4, 0.9]
    for bet in bets:
        returns, chances = [1 + bet["payout"], 0, 1], [bet["win"], bet["lose"], 1 - bet["win"] - bet["lose"]]
        mean = np.dot(returns, chances)
        assert (bet["expected_return"], bet["house_edge"]) == pytest.approx((mean, 1 - mean))
        assert bet["volatility"] ** 2 == pytest.approx(np.dot(np.square(returns), chances) - mean**2)
    for wrong, cause in [
        ("red=2", "no bet is called 'red'"),
        ("1", "two payouts"),
        ("Black=3", "two payouts"),
    ]:
        assert cause in run(f"{line} --payout {wrong}", status=2)
    assert "needs a cap" in run("sheet --white king --black king --payout capped-white=2", status=2)


def test_the_sheet_s_own_command_makes_it_again(run):
    game = "--white 'W(2, 1)@a1' --black king --board 5x4 --torus --black-policy best"
    game += " --holes a2,b2,c2,d2,a3,b3,c3"
    text = run(f"sheet {game} --cap 9 --payout 2:3 --payout undecided=7 --follow 500")
    assert "a2, b2, c2, d2, a3, b3, c3" in text and "Plays best" in text
    assert run(shlex.join(shlex.split(text.splitlines()[-1])[2:])) == text


@pytest.mark.parametrize(
    ("board", "piece", "words"),
    [
        ("3x3", "target", "target never moves. Always passes."),
        ("3x3", "fFrW", "fFrW goes 1 right; or 1 forward and 1 left or right."),
        (
            "3x3",
            "blN",
            "Black's are the other way. White Starts with the blN on a1. blN goes 1 back and 2 left.",
        ),
        ("3x3", "R2A", "goes 1 along a rank or file, up to 2 times in a free line; or 2 diagonally."),
        ("3x3", "nightrider", "goes 2 one way and 1 across, any number of times in a free line."),
        ("hex 2", "rook", "rook goes to a neighbour, any number of times in a free line."),
        ("hex 2", "(2,0)", "(2,0) goes to a place exactly 2 steps away."),
    ],
)
def test_the_sheet_explains_a_piece_that_chess_lacks(run, board, piece, words):
    Path("g.toml").write_text(f'board = "{board}"\n[white]\npieces = "{piece}@a1"\n[black]\npieces = "W@b2"')
    assert words in " ".join(run("sheet --game g.toml").split())
