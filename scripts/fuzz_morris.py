"""Coverage-guided fuzzing of one Morris reader (Linux, with atheris from the `bench` group).

    python scripts/fuzz_morris.py pgn --seconds 600

A run fails if a reader raises anything but horsemill's own input errors, if a message is not one line,
or if something that was read does not read back the same once it is written.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["horsemill"]):
    from horsemill.errors import InputError
    from horsemill.morris import RULE_SETS, Game, Position, read_pasted, read_positions
    from horsemill.morris.formats import WRITERS, read_games
    from horsemill.text import decode

MIDDLE = Position.parse(".../..B/..W/.BBWB./..W/BWB/.W. w 0 0")
PLACING = Position.parse(".WW/B.B/.../W...../.../B.B/W.. w 5 5")
SWINGING = Position.parse("WW./.WB/WW./.B.BBB/..B/.../BB. w 0 0 d6-b6", "morabaraba")
SMALL = [Game.parse("c4 a1 b4 a3 d4xa1", "six"), Game.parse("b2 a3 a1 c3 b3 b1 a1-a2", "three")]
SEEDS = {
    "oneline": [str(MIDDLE), f"Title\n{PLACING}\n# note\nposition: '{MIDDLE}'\n", MIDDLE.diagram()],
    "fen": [
        *(MIDDLE.fen(fields) for fields in (11, 12, 16, 17, 18)),
        "********/@***@***/***OOO** w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes p:3",
    ],
    "grid": [MIDDLE.grid(), f"Board one\n{PLACING.grid().lower()}\n\n{MIDDLE.grid()}\n"],
    "moves": [
        "My game\n 1.  a1  d6\n 2.  d1  d2\n 3.  g1 xd2\n\n1. d6 d2 1-0",
        "A1, D6, D1, D2, G1/xD2 *",
        f"{MIDDLE.diagram()}\nd1-a1",
        f"{MIDDLE}\n1) e3 - d3 x b4 c4-c5",
    ],
    "family": [
        *(str(SWINGING), SWINGING.fen(), SWINGING.fen(18), SWINGING.diagram(), Game(SWINGING).pgn()),
        *(game.write(format) for game in SMALL for format in ("pgn", "playok", "bare", "fen", "grid")),
        '[Variant "Lasker Morris"]\n[EndingQuietPlies "2"]\n1. d6 d2 2. d6-d5 *',
        '[Rules "three,board=a1-b1-c1/a1-a2-a3/a3-b3-c3"]\n1. a1 b3 *',
    ],
    "pastes": [
        "PiecesCount = 12\nHasDiagonalLines = true\nNMoveRule: 4\n 1. a7 d1\n 2. b6 d2\n 3. c5\n\nc5 wins",
        f"position fen {MIDDLE.fen(12)} moves e3d3 xb4\nposition startpos moves (2,1) (3,8)",
        'Game 1\n["d6", "d2"]\nGame 2\nWhite;Black\nd6;d2;good\n\n| 1 | a1 | a4 |',
        'd6 d2 f4\nd6 f4 d2\n\n21, 0, 2 *\n{"rules": "six", "moves": ["c4"], "tags": {"A": "b"}}',
        "1\tPlace to a1\tPlace to d6\n*\nO-----X-----O\n|     |     |\nWxxBxxxxxWxxxxBxxxxxxxxx",
    ],
    "pgn": [
        '[Event "a \\"b\\""]\n[Result "1-0"]\n[Variant "Custom"]\n[Repetitions "2"]\n\n'
        '{start} 1. a1 d6 2. d1 d2? ({or} 2... g1 $3 (2... g7)) 3. g1xd2 ; mill }\n1-0\n\n[Event "2"]\n*',
        f'[Rules "tournament"]\n[FEN "{PLACING.fen()}"]\n[SetUp "1"]\n\n1. a7xb6xf6 d7 *',
        f'[FEN "{MIDDLE.fen()}"]\n[QuietPlies "3"]\n1. a1 (1. d1-a1 c4-c5 2. a1-d1 c5-c4) 1/2-1/2',
        f'[FEN "{MIDDLE.fen()}"]\n1. d1-a1 c4-c5 2. a1-d1 c5-c4 3. d1-a1 c4-c5 4. a1-d1 c5-c4 0-1',
    ],
    "playok": [
        '[Site "PlayOK"]\n[GameType "70,0"]\n[Result "0-1"]\n\n1. 22 5 2.\n23 20 3. 24 x20 0-1 TXT',
        "1. 2 4 2. 3 6 3. 10 19 4. 22 21 5. 1x4x6",
        "Jo - Al\n1) 22 5 2 . 23 20 1-0\n{end}\n\n1 5 13 2 20 19",
        f'[FEN "{MIDDLE.fen()}"]\n1. 18-17x11 12-7 *',
    ],
}
WORDS = [
    *(
        "1-0",
        "0-1",
        "1/2-1/2",
        "1.",
        "1...",
        "xd2",
        "d6-d5",
        "10-1x23",
        "!?",
        "$1",
        "ids:nodes",
        "c:1",
        " -1 ",
    ),
    *('[FEN "', '[Rules "', '[Variant "', '[Result "', '[FinalPosition "', '"]', "no-flying", "off"),
    *("swing-back=no", "full-board=loss", "stones=", "MayFly = ", "BoardFullAction=", " moves ", "-(1,6)"),
    *("\u2013", "\u2026", "\u00bd", "\u00b2", "\ufeff", "\u201c", "\u2028", "\u0130"),
]


def check_message(error):
    assert len(str(error).splitlines()) == 1, str(error)


def check_positions(data, rules):
    text = decode(data, "the input")
    for position in read_positions(text, rules, on_error=check_message):
        for written in (str(position), position.fen(), position.diagram()):
            assert Position.parse(written, rules) == position
    Position.parse(text, rules)


def summary(game):
    return game.start, game.moves, game.result().score


def check_games(data, rules):
    for game in read_pasted(data, on_error=check_message, default=rules):
        for warning in game.warnings:
            check_message(warning)
        texts = {name: WRITERS[name].write(game) for name in ("pgn", "playok", "moves", "bare")}
        copies = {name: list(read_games(text, game.rules, fail)) for name, text in texts.items()}
        for name, (copy,) in copies.items():
            if "the draw rules" not in game.left_out(name):
                assert summary(copy) == summary(game), name
        assert copies["pgn"][0].pgn() == texts["pgn"]


def fail(error):
    raise AssertionError(f"our own output does not read back: {error}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("reader", choices=SEEDS)
    parser.add_argument("--seconds", type=int, default=600)
    arguments = parser.parse_args()
    check = check_positions if arguments.reader in ("oneline", "fen", "grid") else check_games

    def test_one_input(data):
        """The first byte picks the rules of a text that names none."""
        try:
            check(data[1:], RULE_SETS[data[0] % len(RULE_SETS) if data else 0])
        except InputError as error:
            check_message(error)

    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{arguments.reader}-"))
    corpus = folder / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(SEEDS[arguments.reader]):
        for rules in range(len(RULE_SETS)):
            (corpus / f"seed{number}-{rules}").write_bytes(bytes([rules]) + seed.encode())
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    options = [f"-max_total_time={arguments.seconds}", f"-dict={folder / 'words'}", "-max_len=1024"]
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={folder}/", *options], test_one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
