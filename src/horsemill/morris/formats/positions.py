"""Recognise a position's format."""

from horsemill.morris.formats.oneline import read_oneline
from horsemill.morris.position import Position
from horsemill.morris.rules import Rules


def read_position(text: str, rules: Rules) -> Position:
    return read_oneline(text, rules)
