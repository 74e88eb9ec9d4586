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
