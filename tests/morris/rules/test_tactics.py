import json

import pytest
from reference import SHARED, needs_shared

from horsemill.errors import InputError
from horsemill.morris import POINT_NAMES, Position

SAMPLE = Position.parse(".../..B/..W/.BBWB./..W/BWB/.W. w 0 0")


def texts(items):
    return [str(item) for item in items]


def defences(text, side=None, rules="classic"):
    (double,) = Position.parse(text, rules).double_mills(side)
    return double.can_block, double.can_break


def test_tactics_of_both_sides():
    assert texts(SAMPLE.mills()) == ["e3-e4-e5"]
    assert texts(SAMPLE.mills("black")) == ["f2-f4-f6"]
    assert [(str(each), each.can_close) for each in SAMPLE.open_mills()] == [("d1-d2-d3 at d3", True)]
    assert [(str(each), each.can_close) for each in SAMPLE.open_mills("black")] == [
        ("b2-b4-b6 at b6", False),
        ("a4-b4-c4 at a4", False),
    ]
    assert (texts(SAMPLE.threats()), SAMPLE.threats("black")) == (["e3-d3"], [])
    assert [POINT_NAMES[point] for point in SAMPLE.blocked_stones("black")] == ["b2", "f2"]
    (double,) = SAMPLE.double_mills()
    assert texts([double, double.opens, double.closes]) == ["e3-d3", "e3-e4-e5", "d1-d2-d3"]
    assert SAMPLE.double_mills("black") == []


def test_a_stone_in_hand_closes_any_open_mill():
    assert texts(SAMPLE.replace(black_in_hand=1).threats("black")) == ["b6", "a4"]


def test_a_side_that_flies_has_no_blocked_stone():
    position = Position.parse("WB./.../.../B...../.../.WB/..W w 0 0")
    assert position.blocked_stones() == []
    assert position.replace(rules="no-flying").blocked_stones() == [0]


def test_defence_when_the_other_side_is_to_move():
    assert defences(".../..B/..W/.BBWB./..W/BWB/.W. b 0 0", "white") == (False, False)
    assert defences(".../..B/..W/.B.WB./B.W/BWB/.W. b 0 0", "white") == (True, False)
    assert defences("B../..B/..W/.BBWB./..W/BWB/.W. b 0 0", "white") == (False, True)


def test_defence_comes_after_the_owners_slide_and_safest_capture():
    # c3 guards d3, but White slides there first. a7 threatens a mill, but White takes it or its partners.
    assert defences(".../..B/..W/.B.WB./B.W/BWB/.W. w 0 0") == (False, False)
    assert defences("B../..B/..W/.BBWB./..W/BWB/.W. w 0 0") == (False, False)
    # The capture leaves Black three stones, which can fly to e3 or into a mill.
    assert defences("B.B/.../..W/...W../..W/.W./BWB w 0 0") == (True, True)
    assert defences("B.B/.../..W/...W../..W/.W./BWB w 0 0", rules="no-flying") == (False, False)


def test_double_mills_need_only_the_stones():
    assert texts(Position(SAMPLE.white, 0).double_mills()) == ["e3-d3"]
    assert texts(SAMPLE.replace(white_in_hand=2).double_mills()) == ["e3-d3"]


def test_an_unknown_side_is_refused():
    with pytest.raises(InputError, match="'white' or 'black'"):
        SAMPLE.mills("red")


@needs_shared
def test_contest_boards():
    for line in (SHARED / "judges/cowboy.jsonl").read_text().splitlines():
        case = json.loads(line)
        position = Position.parse(case["board"])
        assert bool(position.double_mills()) == (case["answer"] == "double mill")
        assert position.grid() == case["board"]
