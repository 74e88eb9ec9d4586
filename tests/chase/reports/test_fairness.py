import itertools

import pytest

from horsemill import chase


@pytest.mark.parametrize(
    "game",
    [
        chase.Game("king", "knight", "5x5"),
        chase.Game("king", "knight", "4x4", torus=True),
        chase.Game("king", "rook", "4x4", torus=True, holes="a1,c3"),
        chase.Game("fsW", "knight", "4x3", holes="b2,c2"),
        chase.Game("bishop", "ferz", "4x4"),
    ],
    ids=repr,
)
def test_the_list_is_every_winnable_class_once_and_in_order(game):
    solution = chase.solve(game)
    starts = chase.fair_starts(solution, count=10_000)
    listed = []
    for start in starts:
        images = game.symmetries.images(*game.starts(start.white_start, start.black_start))
        assert len(images) == start.equivalent_starts
        listed += images
    pairs = itertools.permutations(range(game.board.size), 2)
    assert sorted(listed) == [pair for pair in pairs if solution.never[pair] < 1 - 1e-9]
    assert all(one.imbalance <= later.imbalance + 1e-10 for one, later in itertools.pairwise(starts))
    assert chase.fair_starts(solution, count=3) == starts[:3]


@pytest.mark.parametrize("given", [{}, {"white": "b1"}, {"black": "d4"}, {"white": "a1", "black": "h8"}])
def test_the_first_start_is_the_nearest_to_even(king_and_knight, given):
    squares = king_and_knight.game.board.squares
    pairs = itertools.product(*([given[side]] if side in given else squares for side in ("white", "black")))
    least = min(abs(2 * king_and_knight.odds(*pair).white - 1) for pair in pairs if pair[0] != pair[1])
    first = chase.fair_starts(king_and_knight, **given)[0]
    assert first.imbalance == pytest.approx(least, abs=1e-10)
    assert all(getattr(first, f"{side}_start") == square for side, square in given.items())


def test_pairings_are_ranked(run):
    line = "fair --white king,knight --white target --black knight,target --board 4x4,4x5"
    rows = run(f"{line} --json")
    assert len(rows) == 12 and [row["fairest"] for row in rows[-2:]] == [None, None]
    imbalances = [round(row["fairest"]["imbalance"], 10) for row in rows[:-2]]
    assert imbalances == sorted(imbalances) and imbalances[0] < 0.01
    assert run(f"{line} --rank-by average --count 1 --json")[0]["imbalance"] == min(
        row["imbalance"] for row in rows[:-2]
    )
    assert run(line).splitlines()[1].split()[:3] == [
        rows[0]["game"][key] for key in ("white", "black", "board")
    ]


def test_a_bad_pairing_is_refused_before_any_solve(run, monkeypatch):
    monkeypatch.setattr("horsemill.chase.solving.solve", None)
    assert "off the 4x4 board" in run("fair --white king@h8 --black knight --board 8x8,4x4", status=2)


@pytest.mark.parametrize(
    "aim", [chase.Aim(0.05, bet="black", payout=0.9), chase.Aim(median=9), chase.Aim(0.1, 14)]
)
def test_the_search_for_an_edge_and_a_median_against_every_sheet(aim):
    solution = chase.solve(chase.Game("king", "knight", "4x3"))
    misses = []
    for black in solution.game.board.squares[1:]:
        page = chase.sheet(solution, "a1", black, payout=aim.payout)
        edge = page.bets[aim.bet == "black"].house_edge
        miss = abs(page.odds.white - page.odds.black) if aim.edge is None else abs(edge - aim.edge)
        median = aim.median and page.length.median
        misses.append((miss + (abs(median / aim.median - 1) / 10 if median else 0), black, median))
    found = chase.fair_starts(solution, "a1", count=3, aim=aim)
    assert [(start.miss, start.black_start, start.median) for start in found] == [
        (pytest.approx(miss, abs=1e-9), *rest) for miss, *rest in sorted(misses)[:3]
    ]


def test_the_command_takes_an_aim(run):
    line = "fair --white king --black knight --board 5x5 --count 1"
    (start,) = run(f"{line} --edge 4% --median 15 --json")
    assert start["house_edge"] == pytest.approx(0.04, abs=0.01) and abs(start["median"] - 15) <= 2
    ranked = run(
        "fair --white 'king,(2,1)' --black king --board 4x4,6x6 --median 25 --rank-by average --json"
    )
    assert len(ranked) == 4 and ranked[0]["game"]["board"] == "6x6"
    assert "write two percent as" in run(f"{line} --edge 2", status=2)
    assert "give --edge too" in run(f"{line} --payout 2", status=2)
