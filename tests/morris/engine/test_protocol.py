import io
import random
import re

import pytest
from family import random_line, random_rules
from programs import run_program
from reference import needs_shared, read_rows

from horsemill.morris import CLASSIC, TOURNAMENT, Position, Rules, Tablebase
from horsemill.morris.protocol.actions import ActionGame, actions_of
from horsemill.morris.protocol.lines import MAX_LINE, protocol_lines
from horsemill.morris.protocol.session import Server
from horsemill.morris.protocol.settings import Options, rule_options
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.rule_set import RULE_SETS

pytestmark = pytest.mark.usefixtures("engine")

ANSWER = re.compile(r"info depth \d+ score (?:cp|mate) -?\d+ nodes \d+ bestmove (\S+)")
OWED = "********/@***@***/***OOO** w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes"
TWO_MILLS = Position.parse(".WW/B.B/.../W...../.../B.B/W.. w 5 5")


def talk(*lines, **settings):
    said = []
    Server(said.append, **settings).serve(lines)
    return said


def best(*lines, **settings):
    (line,) = talk(*lines, "go depth 3", **settings)
    return ANSWER.fullmatch(line)[1]


def test_the_command_speaks_on_standard_streams():
    done = run_program(
        "horsemill", "morris", "engine", stdin="uci\nisready\nposition startpos\ngo movetime 20\n"
    )
    lines = done.stdout.splitlines()
    assert done.returncode == 0
    assert lines[0].startswith("id name horsemill")
    assert lines[-3:-1] == ["uciok", "readyok"]
    assert Position.start().play(ANSWER.fullmatch(lines[-1])[1])


def test_the_command_speaks_utf_8_in_any_locale():
    done = run_program("horsemill", "morris", "engine", stdin="ход\n", env={"PYTHONIOENCODING": "cp1252"})
    assert "unknown command 'ход'" in done.stdout


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_every_listed_option_takes_its_own_default(rules):
    options, listed = Options(rules), [line.split() for line in talk("uci", rules=rules) if "option" in line]
    assert len(listed) > 15
    for words in listed:
        options.set(words[2], words[6])
        assert (options.variant.rules, options.variant.draws) == (rules, DrawRules())


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("classic", {}),
        ("lasker", {"PiecesCount": "10", "MayMoveInPlacingPhase": "true"}),
        ("twelve,full-board=loss", {"PiecesCount": "12", "HasDiagonalLines": "true"}),
        ("twelve", {"PiecesCount": "12", "HasDiagonalLines": "true", "BoardFullAction": "4"}),
        ("classic,swing-back=no", {"RestrictRepeatedMillsFormation": "true"}),
        ("six,flying=yes", {"Rules": "six,flying=yes"}),
    ],
)
def test_rules_go_by_sanmills_names(name, expected):
    assert rule_options(Rules(name), DrawRules()) == expected


def test_the_options_carry_any_rules_and_the_engine_plays_them():
    chance = random.Random(0)
    for _ in range(25):
        rules, draws = (
            random_rules(chance),
            DrawRules(chance.choice([3, None]), chance.choice([None, 60, 100])),
        )
        options, sent = Options(CLASSIC), rule_options(rules, draws).items()
        for name, value in sent:
            options.set(name, value)
        assert (options.variant.rules, options.variant.draws) == (rules, draws)
        position = chance.choice(list(random_line(chance, rules, 40))[:-1])
        action = best(
            *(f"setoption name {name} value {value}" for name, value in sent),
            f"position fen {position.fen()}",
        )
        assert action in {actions_of(move)[0] for move in position.legal_moves()}


def test_a_fen_in_mid_capture_keeps_the_bar_of_its_move():
    before = Position.parse("WWW/W.W/.../B.B.../.B./.../B.B w 0 0", "classic,swing-back=no")
    after = before.play("d7-d6xa4")
    fields = after.replace(white_to_move=True, black=before.black).fen().split()
    fields[3], fields[8] = "r", "1"
    state = ActionGame.from_fen(" ".join(fields), before.rules)
    state.play("xa4")
    assert (state.game.position, len(after.barred)) == (after, 1)


@pytest.mark.parametrize("with_tables", [False, True])
def test_no_mate_is_announced_that_the_count_breaks(endings, with_tables):
    position = Position.parse(".../B../.W./.B..../.B./.../W.W w 0 0")
    with Tablebase.open(endings) as tables:
        plies = tables.probe(position).plies
    fields = position.fen().split()
    for count, is_won in ((100 - plies, True), (101 - plies, False)):
        fen = " ".join([*fields[:-2], str(count), "60"])
        (line,) = talk(f"position fen {fen}", "go depth 9", tables=endings if with_tables else None)
        assert (f"mate {(plies + 1) // 2} " if is_won else "cp 0 ") in line


@pytest.mark.parametrize("setup", ["startpos moves a1 d6 d1 d2 g1", f"fen {OWED}"])
def test_a_capture_is_its_own_action(setup):
    assert best(f"position {setup}") in ("xd2", "xd6")
    drawn = talk(f"position {setup}{'' if 'moves' in setup else ' moves'} xd2", "d")
    assert ".../.B./.../....../.../.../WWW b 6 7" in drawn[-1]


def test_two_mills_take_two_actions_under_tournament_rules():
    setup = f"position fen {TWO_MILLS.fen()} moves a7"
    both = "setoption name MayRemoveMultiple value true"
    assert best(both, f"{setup} xb6") in ("xf6", "xb2", "xf2")
    assert not best(f"{setup} xb6").startswith("x")
    assert "WWW/.../.../W...../.../B.B/W.. b 4 5" in talk(both, f"{setup} xf6 xb6", "d")[-1]


@pytest.mark.parametrize(("owed", "turns"), [("2", 12), ("1", 4)])
def test_a_fen_may_owe_one_or_both_of_two_captures(owed, turns):
    fen = f"********/*@*@*@*@/OO***OOO w p r 5 4 4 5 {owed} 0 0 5"
    assert len(ActionGame.from_fen(fen, TOURNAMENT).turns()) == turns


@needs_shared
def test_real_fens_in_mid_capture_lead_to_the_right_positions():
    rows = [row for row in read_rows("morris/fen_pairs.tsv") if row["pending_removals"] == "1"]
    assert rows
    for row in rows:
        shown, state = Position.parse(row["position"]), ActionGame.from_fen(row["sanmill_fen"], CLASSIC)
        state.play(next(iter(state.turns()))[0])
        after = state.game.position
        assert (after.other, after.other_in_hand) == (shown.mover, shown.mover_in_hand)
        assert (after.mover ^ shown.other).bit_count() == 1


def test_scores_are_from_whites_side():
    won = Position.parse("BB./WW./.../....../..B/.../..W b 0 0")
    assert re.search("score mate -1 .* bestmove e3-g7$", talk(f"position fen {won.fen()}", "go depth 2")[0])


def test_finished_games_have_no_move():
    over = Position.parse("WWW/BB./.../....../.../.../... b 0 0")
    assert best(f"position fen {over.fen()}") == "none"
    start = Position.parse("W../BBB/W.W/....../BBB/.B./W.B w 0 0")
    setup = f"position fen {start.fen()} moves {'a7-d7 g1-g4 d7-a7 g4-g1 ' * 2}"
    assert best(setup) == "draw"
    assert best(setup, "setoption name ThreefoldRepetitionRule value false") != "draw"
    assert (
        best(setup, "setoption name ThreefoldRepetitionRule value false", "setoption name NMoveRule value 8")
        == "draw"
    )


def test_topn_ranks_distinct_actions():
    *ranks, last = talk("position startpos moves a1 d6 d1 d2", "go depth 3 topn 3")
    assert [line.split()[3] for line in ranks] == ["1", "2", "3"]
    assert len({line.split()[5] for line in ranks}) == 3
    assert ranks[0].split()[5] == ANSWER.fullmatch(last)[1]


@pytest.mark.parametrize("ending", ["stop", "quit", ""])
def test_an_infinite_search_answers_isready_and_can_be_ended(ending):
    ready, answer = talk("isready", "go infinite", "isready", ending)[1:]
    assert ready == "readyok"
    assert ANSWER.fullmatch(answer)


def test_tables_give_the_quickest_win(endings):
    position = Position.parse(".../B../.W./.B..../.B./.../W.W w 0 0")
    with Tablebase.open(endings) as tables:
        outcomes, outcome = tables.probe_moves(position), tables.probe(position)
    (line,) = talk(f"position fen {position.fen()}", "go", tables=endings)
    assert " nodes 0 " in line
    assert outcome in [each for move, each in outcomes.items() if str(move.step) == line.split()[-1]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("frobnicate", "unknown command"),
        ("position", "write a position as"),
        ("position fen moves a1", "write a position as"),
        ("position fen ***", "rings of 8"),
        (f"position fen {OWED.replace('OOO', 'OO*').replace('r 3', 'r 2')}", "no mill"),
        (f"position fen {OWED.replace('1 0 -1', '0 1 -1')}", "not to act"),
        ("position startpos moves a1 a1", "action 2: a1 is illegal"),
        ("position startpos moves d8", "no point d8"),
        ("position startpos moves a1 xa1", "no mill"),
        ("position startpos moves a1 d6 d1 d2 g1 a7", "must be xd2 or xd6"),
        ("position startpos moves a1 d6 d1 d2 g1 xz9", "not an action"),
        ("go depth", "depth must be"),
        ("go movetime -5", "movetime must be"),
        ("go nodes " + "9" * 5000, "nodes must be"),
        ("go quickly", "not 'quickly'"),
        ("setoption", "write an option as"),
        ("setoption name Colour value red", "no option"),
        ("setoption name PiecesCount value 13", "from 3 to 12"),
        ("setoption name OneTimeUseMill value true", "OneTimeUseMill = true sets a rule"),
        ("setoption name Rules value chess", "unknown rules"),
        ("setoption name MayFly value perhaps", "true or false"),
    ],
    ids=lambda text: text[:50],
)
def test_a_bad_line_gets_a_message_and_the_engine_goes_on(line, cause):
    message, answer = talk(line, "position startpos", "go depth 1")
    assert message.startswith("info string error: ")
    assert cause in message
    assert ANSWER.fullmatch(answer)


def test_the_moves_before_a_bad_one_are_kept_unless_strict():
    bad = "position startpos moves a1 d6 d6 d1"
    assert ".../.B./.../....../.../.../W.. w 8 8" in talk(bad, "d")[-1]
    said = talk("setoption name StrictFailurePolicy value true", bad, "go depth 1")
    assert [line.split()[:3] for line in said] == [["info", "string", "sanmill_error"]] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_lines_read_the_same_however_they_are_saved(encoding, ending):
    data = ending.join(["ISREADY", "", "  position  startpos\tMOVES A1 ", "d", ""]).encode(encoding)
    assert talk(*protocol_lines(io.BytesIO(data))) == talk("isready", "position startpos moves a1", "d")


def test_noise_and_endless_lines_are_survived():
    said = talk(*protocol_lines(io.BytesIO(b"\x80\x81\n" + b"x" * 3 * MAX_LINE + b"\nisready\n")))
    assert ["unknown command" in said[0], "at most" in said[1], said[2:]] == [True, True, ["readyok"]]
