"""`horsemill morris perft`"""

import click

from horsemill.cli.morris.inputs import position_arguments, read_pasted_games
from horsemill.cli.morris.options import record_rules_option
from horsemill.cli.options import encoding_option, examples, json_option
from horsemill.cli.output import print_json, progress_bar
from horsemill.morris.rules.perft import MAX_DEPTH, perft_by_move
from horsemill.morris.rules.rule_set import Rules


@click.command(
    "perft",
    epilog=examples('horsemill morris perft ".../.../.../....../.../.../... w 9 9" --depth 4'),
)
@position_arguments
@click.option(
    "--depth", type=click.IntRange(0, MAX_DEPTH), required=True, metavar="N", help="Whole turns to play."
)
@click.option("--divide", is_flag=True, help="Also give the count after each first move.")
@record_rules_option
@encoding_option
@json_option
def command(
    position: str | None,
    file: str | None,
    depth: int,
    divide: bool,
    rules: Rules | None,
    encoding: str | None,
    as_json: bool,
) -> int:
    """Count the lines of play, to test a move generator.

    Each choice of captures is a move of its own. A game that ends early adds nothing, and no draw ends one.
    POSITION is one line, a Sanmill FEN, moves from the start, or a file with positions, grids or games.
    """
    inputs = read_pasted_games(position, file, rules, encoding)
    for each in (game.position for game in inputs):
        with progress_bar() as progress:
            by_move = {str(move): count for move, count in perft_by_move(each, depth, progress).items()}
        leaves = sum(by_move.values()) if depth else 1
        if as_json:
            fields = {"position": str(each), "rules": each.rules.name, "depth": depth, "leaves": leaves}
            print_json({**fields, "moves": by_move} if divide else fields)
        else:
            lines = [f"{move} {count}" for move, count in by_move.items()] if divide else []
            click.echo("\n".join([*lines, str(leaves)]))
    return inputs.status
