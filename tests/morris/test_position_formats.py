import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import read_rows

from horsemill.errors import InputError, InvalidPositionError, LimitError, ParseError
from horsemill.morris import POINT_NAMES, Position, read_positions

LINE = ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"
GRID = ".--.--.\n|.-.-B|\n||..W||\n.BB.WB.\n||..W||\n|B-W-B|\n.--W--."
FEN = "*OOO**@*/*@@@O@@*/****O*** w m s 5 0 6 0 0 0 0 0 0 0 0 0 1"
START = "********/********/******** w p p"


@st.composite
def positions(draw):
    points = draw(st.permutations(range(24)))
    counts = draw(st.integers(0, 9)), draw(st.integers(0, 9))
    stones = [sum(1 << point for point in points[9 * side :][:count]) for side, count in enumerate(counts)]
    return Position(*stones, draw(st.booleans()), *(draw(st.integers(0, 9 - count)) for count in counts))


@given(positions())
def test_every_format_reads_back(position):
    for text in (
        str(position),
        position.diagram(),
        *(position.fen(fields) for fields in (11, 12, 16, 17, 18)),
    ):
        assert Position.parse(text) == position
    assert Position.parse(position.grid()) == Position(position.white, position.black)


@pytest.mark.parametrize("fields", [11, 12, 16, 17, 18])
def test_a_dialect_has_its_number_of_fields(fields):
    assert len(Position.start().fen(fields).split()) == fields


@pytest.mark.parametrize(
    "text",
    [
        *(
            LINE,
            LINE.upper(),
            LINE.lower(),
            f'\ufeff "{LINE}"\r\n',
            LINE.replace("...", "…"),
            f"Puzzle 3\n{LINE}",
        ),
        *(LINE.replace(" ", "\n"), LINE.replace("/", " / "), f"{LINE} # White wins"),
        *(
            FEN,
            FEN.upper(),
            f"FEN: {FEN}",
            FEN.replace(" m ", "\nm "),
            f"{FEN} p:3 new:1",
            FEN.replace("m s", "m p"),
        ),
        *(GRID, GRID.lower(), GRID.replace("-", "–"), GRID.replace("--", "—"), f"Board one\n\n{GRID}\n\n"),
        *(GRID.replace("\n", " \r\n  "), GRID.replace("\n", "\n\n"), GRID.replace("\n", " ")),
    ],
)
def test_positions_as_people_have_them(text):
    assert str(Position.parse(text)) == LINE


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("", ParseError, "empty"),
        ("hello", ParseError, "not a position"),
        ("1. d6 d2", ParseError, "a game, not a position"),
        ("." * 1_000_001, LimitError, "limit"),
        (f"{LINE}\n{FEN}", ParseError, "more than one"),
        (LINE[:-4], ParseError, "side to move and both hands"),
        (LINE[1:], ParseError, "rank 7 .* has 2 points"),
        (LINE[4:], ParseError, "6 ranks"),
        (LINE + " 1", ParseError, "extra text"),
        (LINE.replace("B", "K", 1), ParseError, "f6 holds 'K'"),
        (LINE.replace("w", "x"), ParseError, "side to move"),
        (LINE + ".5", ParseError, "whole number"),
        (LINE + "9" * 5000, ParseError, "whole number"),
        (LINE[:-1] + "-1", InvalidPositionError, "Black has a negative"),
        (LINE[:-1] + "4", InvalidPositionError, "Black has 10 stones"),
        (FEN.replace(" 5 ", " 4 "), InvalidPositionError, "counts 4 White stones.*shows 5"),
        (FEN.replace("*", "X", 1), InvalidPositionError, "another variant.*d5"),
        (FEN + " c:w-0", InvalidPositionError, "another variant.*custodian"),
        (FEN.replace("O", "0"), ParseError, "the letter 'O'"),
        (FEN[1:], ParseError, "rings of 8, 8 and 8"),
        (FEN.replace(" m ", " z "), ParseError, "phase"),
        (FEN.replace("5 0", "5 1"), InvalidPositionError, "moving phase"),
        (START, ParseError, "4 fields"),
        (f"{START} 0 12 0 12 0 0 1", InvalidPositionError, "12 stones.*legal under twelve"),
        (f"{START} 0 -1 0 9 0 0 1", InvalidPositionError, "negative"),
        (f"{START} 0 9 0 9 -1 0 0 1", InvalidPositionError, "another variant.*its own"),
        (FEN.replace("m s", "m r"), InvalidPositionError, "mid-capture: White must still take b4, c4 or b2;"),
        (GRID.replace("W", "X", 1), ParseError, "line 3, column 5: unknown letter"),
        ("\n " + GRID.replace("-", "W", 1), InvalidPositionError, "line 2, column 3: a stone on a line"),
        (GRID.replace("B.W", "BWW"), InvalidPositionError, "line 4, column 4: a stone in the centre"),
        (GRID.replace(".--.--.", "B--B--B").replace(".--W", "B--W"), InvalidPositionError, "more than nine"),
        (GRID[:-8], ParseError, "ends after 6 lines"),
        (GRID[1:], ParseError, "line 1: .* has 6 characters"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_position_is_refused_with_its_cause(text, error, cause):
    with pytest.raises(error, match=cause):
        Position.parse(text)


def test_a_list_goes_on_after_a_bad_position():
    errors = []
    text = f"My positions\n{LINE}\n\n# next\n{LINE[1:]}\n{GRID}\n\n{GRID}\nnonsense here\n{FEN}\n"
    assert [str(each) for each in read_positions(text, on_error=errors.append)] == [LINE] * 4
    assert [str(error).split(":")[0] for error in errors] == ["line 5", "line 21"]
    with pytest.raises(InputError, match="line 5"):
        list(read_positions(text))


@pytest.mark.parametrize("row", read_rows("morris/fen_pairs.tsv"), ids=lambda row: row["source"])
def test_reference_fens(row):
    expected = Position.parse(row["position"])
    if row["pending_removals"] == "0":
        assert Position.parse(row["sanmill_fen"]) == expected
        ours, theirs = expected.fen().split(), row["sanmill_fen"].split()
        assert ours[:3] + ours[4:8] == theirs[:3] + theirs[4:8]
        return
    with pytest.raises(InvalidPositionError, match=f"mid-capture: {expected.turn.title()}") as refusal:
        Position.parse(row["sanmill_fen"])
    victims = {point for point in range(24) if expected.other >> point & 1}
    other = "black" if expected.white_to_move else "white"
    free = victims - {point for mill in expected.mills(other) for point in mill.points} or victims
    assert {point for point, name in enumerate(POINT_NAMES) if name in str(refusal.value)} == free
