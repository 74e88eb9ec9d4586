import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from horsemill.errors import InputError, LimitError, ParseError
from horsemill.text import decode, read_lines, read_text

TEXT = "1. d6 – Müller\n\nsecond line\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


class Trickle(io.RawIOBase):
    """A pipe that gives `step` bytes at a time."""

    def __init__(self, data, step):
        self.data, self.step = io.BytesIO(data), step

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.data.readinto(memoryview(buffer)[: self.step])


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_ending_gives_the_clean_text(encoding, ending):
    data = TEXT.replace("\n", ending).encode(encoding)
    assert decode(data, "f") == TEXT
    for step in (1, 3, 1000):
        assert list(read_lines(io.BufferedReader(Trickle(data, step)), "f", 80)) == TEXT.splitlines()


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["\n1. d6 d2 2. f4 b4\n", "\n" + TEXT])
def test_a_blank_first_line_does_not_turn_utf_16_round(encoding, text):
    assert decode(text.encode(encoding), "f") == text


def test_a_control_character_does_not_make_a_short_text_binary():
    assert decode(b"\x1b[1md6\x1b[0m\n", "f") == "\x1b[1md6\x1b[0m\n"
    assert decode("Müller\x1a".encode(), "f") == "Müller"


def test_marks_at_a_join_and_a_final_ctrl_z_are_dropped():
    assert decode("a\n".encode("utf-8-sig") * 2 + b"\x1a", "f") == "a\na\n"


@pytest.mark.parametrize(
    "data", [bytes(64), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\3\4\x14\0", b"a" * 600 + bytes(64)]
)
def test_binary_is_refused(data):
    with pytest.raises(ParseError, match=r"^f: binary data"):
        decode(data, "f")


@given(st.binary(max_size=40))
def test_any_bytes_give_text_or_a_parse_error(data):
    try:
        text = decode(data, "f")
    except ParseError:
        return
    assert not set(text) & set("\r\ufeff")
    assert text.encode("utf-8").decode("utf-8") == text


def test_a_long_line_is_refused_after_the_lines_before_it_and_before_its_end():
    stream = io.BytesIO(b"short\n" + b"x" * 1_000_000)
    lines = read_lines(stream, "f", 10)
    assert next(lines) == "short"
    with pytest.raises(LimitError, match="f, line 2: longer than 10"):
        next(lines)
    assert stream.tell() < 300_000


def test_the_limit_is_exact(tmp_path):
    path = tmp_path / "f"
    path.write_bytes(b"x" * 1000)
    assert read_text(str(path), 1000) == "x" * 1000
    with pytest.raises(LimitError, match="more than 999 bytes"):
        read_text(str(path), 999)


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="nothing: no such file"):
        read_text(str(tmp_path / "nothing"), 10)


def record(white, black):
    return f'[Event "Club"]\n[White "{white}"]\n[Black "{black}"]\n\n1. d6 f4 2. d2 b4 3. g7 d7 *\n'


@pytest.mark.parametrize(
    ("encoding", "white", "black"),
    [
        ("cp1251", "Иванов", "Петров"),
        ("koi8-r", "Иванов", "Петров"),
        ("cp1253", "Γιώργος", "Νίκος"),
        ("gbk", "张三丰", "陈小明"),
        ("big5", "陳大文", "黃志強"),
        ("cp932", "山田太郎", "佐藤"),
        ("cp1250", "Dvořák", "Łukasz Żółć"),
        ("cp1250", "Kovács Győző", "Szűcs"),
        ("cp1252", "Søren", "François"),
        ("utf-8", "王", "é"),
    ],
)
def test_names_keep_their_letters(encoding, white, black):
    text = record(white, black)
    for whole in (text, text + record("Ann", "Bob") * 300, record("Ann", "Bob") * 3000 + text):
        assert decode(whole.encode(encoding), "f") == whole


def test_the_first_name_may_come_after_any_amount_of_ascii():
    text = record("a", "b") * 5000 + record("Иванов", "Петров") * 3
    assert decode(text.encode("utf-8"), "f") == text


def test_a_named_encoding_overrides_the_guess_and_is_checked():
    assert decode("王伟".encode("gbk"), "f", "gbk") == "王伟"
    with pytest.raises(ParseError, match="f: not all of it is utf-8 text"):
        decode("王伟".encode("gbk"), "f", "utf-8")
    for name in ("klingon", "hex"):
        with pytest.raises(InputError, match="unknown encoding"):
            decode(b"a", "f", name)
