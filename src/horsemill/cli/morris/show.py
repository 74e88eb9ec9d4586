"""`horsemill morris show`"""

import textwrap
from collections.abc import Iterable
from itertools import islice

import click

from horsemill.cli.morris.inputs import position_arguments, read_pasted_games
from horsemill.cli.morris.options import record_rules_option
from horsemill.cli.options import encoding_option, examples, json_option
from horsemill.cli.output import check_out, print_json
from horsemill.files import write_atomically
from horsemill.morris.formats import board_text, status
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.position import Position, Side
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.tactics import DoubleMill

_SIDES: tuple[Side, Side] = ("white", "black")
_WIDTH = 79


@click.command(
    "show",
    epilog=examples(
        'horsemill morris show ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"',
        "horsemill morris show board.txt --svg --out board.svg",
    ),
)
@position_arguments
@click.option("--svg", "as_svg", is_flag=True, help="Draw the board as an SVG image.")
@click.option("--out", metavar="FILE", help="Write the image to FILE.  [default: standard output]")
@record_rules_option
@encoding_option
@json_option
def command(
    position: str | None,
    file: str | None,
    as_svg: bool,
    out: str | None,
    rules: Rules | None,
    encoding: str | None,
    as_json: bool,
) -> int:
    """Show a position's board, legal moves and tactics.

    POSITION is one line, a Sanmill FEN, moves from the start, or a file with positions, grids or games.
    """
    if as_svg and as_json:
        raise click.UsageError("give --svg or --json, not both")
    if out is not None and not as_svg:
        raise click.UsageError("--out names the file for --svg")
    if as_svg and out is None and position and position.lower().endswith(".svg"):
        raise click.UsageError("name the image's file with --out")
    inputs = read_pasted_games(position, file, rules, encoding)
    if as_svg:
        check_out(out, position, file, suffixes=[".svg"])
        found = list(islice(inputs, 2))
        if len(found) > 1:
            raise click.UsageError("--svg draws one position, but the file holds more")
        if not inputs.status:
            _write_image(found[0].position.svg(found[0].end.move), out)
        return inputs.status
    for number, each in enumerate(inputs):
        if as_json:
            print_json(_fields(each))
        else:
            click.echo(("\n" if number else "") + _report(each))
    return inputs.status


def _write_image(image: str, out: str | None) -> None:
    if out in (None, "-"):
        click.echo(image)
    else:
        write_atomically(str(out), f"{image}\n".encode())


def _fields(game: Game) -> dict[str, object]:
    position = game.position
    return {
        "position": str(position),
        "fen": game.write("fen").strip(),
        "rules": position.rules.name,
        "moves": [str(move) for move in position.legal_moves()],
        "barred": [str(step) for step in position.barred],
        "double_mills": [str(double) for double in position.double_mills()],
        "winner": position.winner(),
        "reason": position.ending(),
        "tactics": {side: _tactics(position, side) for side in _SIDES},
    }


def _tactics(position: Position, side: Side) -> dict[str, object]:
    return {
        "mills": [str(mill) for mill in position.mills(side)],
        "open_mills": [
            {"mill": str(each.mill), "gap": position.board.names[each.gap], "can_close": each.can_close}
            for each in position.open_mills(side)
        ],
        "double_mills": [
            {
                "move": str(each.move),
                "opens": str(each.opens),
                "closes": str(each.closes),
                "can_block": each.can_block,
                "can_break": each.can_break,
            }
            for each in position.double_mills(side)
        ],
        "threats": [str(step) for step in position.threats(side)],
        "blocked_stones": [position.board.names[point] for point in position.blocked_stones(side)],
    }


def _report(game: Game) -> str:
    position = game.position
    moves = position.legal_moves()
    lines = [
        board_text(position),
        "",
        f"{status(position)} ({position.rules} rules)",
        f"Position: {position}",
        f"FEN: {game.write('fen').strip()}",
        _list(f"Legal moves ({len(moves)})", moves) or "Legal moves: none",
        *filter(None, [_list("Barred", position.barred)]),
    ]
    for side in _SIDES:
        other = "Black" if side == "white" else "White"
        tactics = [
            _list("  Mills", position.mills(side)),
            _list("  Open mills", position.open_mills(side)),
            *(_double_mill(double, other) for double in position.double_mills(side)),
            _list("  Threats", position.threats(side)),
            _list(
                "  Blocked stones", [position.board.names[point] for point in position.blocked_stones(side)]
            ),
        ]
        if any(tactics):
            lines += [f"{side.title()}:", *filter(None, tactics)]
    return "\n".join(lines)


def _list(title: str, items: Iterable[object]) -> str:
    text = ", ".join(map(str, items))
    return text and textwrap.fill(
        f"{title}: {text}", _WIDTH, subsequent_indent="    ", break_on_hyphens=False
    )


def _double_mill(double: DoubleMill, other: str) -> str:
    defence = {
        (True, True): "can block or break it",
        (True, False): "can block it",
        (False, True): "can break it",
        (False, False): "can neither block nor break it",
    }[double.can_block, double.can_break]
    slide = f"{double} opens {double.opens} and closes {double.closes}"
    return f"  Double mill: {slide}\n    {other} {defence} next turn"
