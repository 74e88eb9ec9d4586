"""`horsemill morris dataset`: positions labelled from the tables, as NumPy arrays."""

import io
from pathlib import Path
from typing import Literal

import click

from horsemill import morris
from horsemill.cli.morris.options import rules_option, tables_option
from horsemill.cli.options import examples, json_option, seed_option, threads_option
from horsemill.cli.output import check_out, print_json, progress_bar
from horsemill.errors import InputError
from horsemill.files import write_atomically
from horsemill.morris.rules.rule_set import Rules


@click.command(
    "dataset",
    epilog=examples(
        "horsemill morris dataset --count 100000 --stones 5 --out endings.npz",
        "horsemill morris dataset --count 1000000 --from play --seed 7 --out games.npz",
    ),
)
@click.option("--count", required=True, type=click.IntRange(min=1), metavar="N", help="Positions to write.")
@click.option("--out", required=True, metavar="FILE.npz", help="The file to write.")
@click.option(
    "--stones",
    type=int,
    metavar="N",
    help="Only endings with at most N stones a side.  [default: every table that is built]",
)
@click.option(
    "--from",
    "source",
    type=click.Choice(["even", "play"], case_sensitive=False),
    default="even",
    show_default=True,
    help="Draw evenly from the positions with no stone in hand, or from whole games of random moves.",
)
@click.option(
    "--test-share",
    type=click.FloatRange(0, 1),
    default=0.1,
    show_default=True,
    metavar="SHARE",
    help="The share of the positions that is marked for testing.",
)
@rules_option
@tables_option
@seed_option
@threads_option
@json_option
def command(
    count: int,
    out: str,
    stones: int | None,
    source: Literal["even", "play"],
    test_share: float,
    rules: Rules,
    tables: Path | None,
    seed: int,
    threads: int | None,
    as_json: bool,
) -> None:
    """Write labelled positions to train a model on.

    Each has its value, its distance to the end and the moves that keep the value, as the tables have them
    without draw rules. No two are symmetric, and a position and its images fall on the same side of the
    split into training and test under every seed. Read the file with numpy.load.
    """
    import numpy as np

    if out == "-":
        raise InputError("a data set is not text: give --out the name of a file")
    check_out(out, suffixes=[".npz"])
    with morris.Tablebase.open(tables) as tablebase, progress_bar() as progress:
        arrays = morris.dataset(
            count,
            tablebase,
            rules=rules,
            stones=stones,
            source=source,
            test_share=test_share,
            seed=seed,
            threads=threads,
            progress=progress,
        )
    packed = io.BytesIO()
    np.savez(packed, **arrays)  # type: ignore[arg-type]
    write_atomically(out, packed.getvalue())
    losses, draws, wins = np.bincount(arrays["value"] + 1, minlength=3).tolist()
    test, placing = (int(np.count_nonzero(arrays[name])) for name in ("test", "mover_in_hand"))
    if as_json:
        tally = {"wins": wins, "draws": draws, "losses": losses, "placing": placing, "test": test}
        print_json({"file": out, "rules": rules.name, "positions": count, **tally})
    else:
        click.echo(
            f"Wrote {count:,} positions to {out}: {wins:,} won, {draws:,} drawn and {losses:,} lost.\n"
            f"{placing:,} have stones to place, and {test:,} are marked for testing."
        )
