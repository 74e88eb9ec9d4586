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
    from horsemill.morris.formats import WRITERS, read_games, read_positions
    from horsemill.morris.rules.position import Position
    from horsemill.text import decode

MIDDLE = Position.parse(".../..B/..W/.BBWB./..W/BWB/.W. w 0 0")
PLACING = Position.parse(".WW/B.B/.../W...../.../B.B/W.. w 5 5")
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
    *("\u2013", "\u2026", "\u00bd", "\u00b2", "\ufeff", "\u201c", "\u2028", "\u0130"),
]


def check_message(error):
    assert len(str(error).splitlines()) == 1, str(error)


def check_positions(data):
    text = decode(data, "the input")
    for position in read_positions(text, on_error=check_message):
        assert Position.parse(str(position)) == position == Position.parse(position.fen())
    Position.parse(text)


def summary(game):
    return game.start, game.moves, game.result().score


def check_games(data):
    for game in read_games(data, on_error=check_message):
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
        try:
            check(data)
        except InputError as error:
            check_message(error)

    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{arguments.reader}-"))
    corpus = folder / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(SEEDS[arguments.reader]):
        (corpus / f"seed{number}").write_bytes(seed.encode())
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    options = [f"-max_total_time={arguments.seconds}", f"-dict={folder / 'words'}", "-max_len=1024"]
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={folder}/", *options], test_one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
