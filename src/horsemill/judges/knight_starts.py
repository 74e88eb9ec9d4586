"""Horsemeet's input: four numbers, White's square and then Black's."""

from horsemill.errors import InvalidGameError, ParseError

SIDE = 8
Square = tuple[int, int]
_Word = tuple[int, str]  # a line number, and a word on that line

_MEANINGS = ("White's first number", "White's second number", "Black's first number", "Black's second number")
_SEPARATORS = str.maketrans(dict.fromkeys(",;()[]\"'\u200b\u200e\u200f\u2060", " "))
_VALUES = {str(value): value for value in range(1, SIDE + 1)}
_LONGEST_QUOTE = 20


def read_starts(text: str, name: str) -> tuple[Square, Square]:
    """White's square and Black's, each as two numbers from 1 to 8."""
    words = _restore_spaces(_words(text))
    if not words:
        raise ParseError(f"{name}: empty; expected White's square and Black's, as in '1 1 4 7'")
    values = [
        _coordinate(word, f"{name}, line {line}: {meaning}")
        for (line, word), meaning in zip(words, _MEANINGS, strict=False)
    ]
    if len(words) < len(_MEANINGS):
        missing = _MEANINGS[len(words)]
        raise ParseError(f"{name}, line {words[-1][0]}: the input ends here, without {missing}")
    if len(words) > len(_MEANINGS):
        line, word = words[len(_MEANINGS)]
        raise ParseError(f"{name}, line {line}: extra value {_quote(word)} after the four numbers")
    white, black = (values[0], values[1]), (values[2], values[3])
    if white == black:
        raise InvalidGameError(
            f"{name}, line {words[-1][0]}: both knights are on the same square, {white[0]} {white[1]}"
        )
    return white, black


def square_name(square: Square) -> str:
    return f"{'abcdefgh'[square[0] - 1]}{square[1]}"


def _words(text: str) -> list[_Word]:
    """The words of the input without its title lines and comments; one past the fourth is enough."""
    title: list[_Word] = []
    words: list[_Word] = []
    for number, line in enumerate(text.translate(_SEPARATORS).split("\n"), start=1):
        found = [(number, word) for word in line.partition("#")[0].split()]
        (title if not words and _is_title(found) else words).extend(found)
        if len(words) > len(_MEANINGS):
            break
    # Above too little data, a line of words is more likely to be the fault than a title.
    return words if len(_restore_spaces(words)) >= len(_MEANINGS) else title + words


def _is_title(line: list[_Word]) -> bool:
    """A line such as `Sample Input 1`. One with two numbers may be a square, and is never passed over."""
    return bool(line) and line[0][1][0].isalpha() and sum(word.isdigit() for _, word in line) < 2


def _restore_spaces(words: list[_Word]) -> list[_Word]:
    """Copies of the statement print `1 1` as `11`: split those, unless a wrong number is as likely."""
    lines = [line for line, _ in words]
    if not 0 < len(words) < len(_MEANINGS) or not all(word.isdecimal() for _, word in words):
        return words
    run_together = all(len(word) % 2 == 0 for _, word in words)
    restored: list[_Word] = []
    for line, word in words:
        is_square = len(word) == 2 and lines.count(line) == 1 and len(restored) % 2 == 0
        restored += [(line, digit) for digit in word] if run_together or is_square else [(line, word)]
    return restored if len(restored) == len(_MEANINGS) or run_together else words


def _coordinate(word: str, place: str) -> int:
    whole, _, decimals = word.removeprefix("+").partition(".")
    digits = whole.lstrip("-−–") + decimals
    if not (digits.isascii() and digits.isdigit()):
        raise ParseError(f"{place}, {_quote(word)}, is not a whole number from 1 to {SIDE}")
    if decimals.strip("0"):
        raise ParseError(f"{place}, {_quote(word)}, is not a whole number")
    if whole.lstrip("0") not in _VALUES:
        raise ParseError(f"{place}, {_quote(word)}, is out of range: it must be from 1 to {SIDE}")
    return _VALUES[whole.lstrip("0")]


def _quote(word: str) -> str:
    return repr(word if len(word) <= _LONGEST_QUOTE else word[:_LONGEST_QUOTE] + "...")
