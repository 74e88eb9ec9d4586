"""Whether the top level, with tables, wins won positions within the stated plies against the longest defence.

    python benchmarks/engine_won.py [COUNT]

Half the positions come from games, placing included, and half are random boards of the moving phase.
The draw rules are off. Needs the classic tables.
"""

import random
import sys
from itertools import islice

from engine_positions import game_positions

from horsemill.morris import CLASSIC, Game, Player, Position, Tablebase
from horsemill.morris.rules.stones import mask_of


def won_in_games(tables, chance):
    for position, value, _ in game_positions(tables, chance):
        if value == "win" and chance.random() < 0.2:
            yield position


def won_boards(tables, chance):
    while True:
        white, black = chance.randint(3, 9), chance.randint(3, 9)
        points = chance.sample(CLASSIC.board.points, white + black)
        position = Position(mask_of(points[:white]), mask_of(points[white:]), chance.random() < 0.5)
        if tables.probe(position).value == "win":
            yield position


def wins_in_time(position, plies, player, tables):
    game = Game(position, repetitions=None, quiet_plies=None)
    for _ in range(plies):
        if game.is_over():
            break
        if game.position.turn == position.turn:
            game.push(player.choose(game))
        else:
            outcomes = tables.probe_moves(game.position)
            game.push(max(outcomes, key=lambda move: (outcomes[move].value != "loss", outcomes[move].plies)))
    return game.result().winner == position.turn


def main(count, tables):
    chance, player = random.Random(1), Player("perfect", tables, seed=1)
    positions = [*islice(won_in_games(tables, chance), count // 2)]
    positions += islice(won_boards(tables, chance), count - len(positions))
    stated = [tables.probe(position).plies for position in positions]
    won = sum(wins_in_time(*pair, player, tables) for pair in zip(positions, stated, strict=True))
    placing = sum(position.mover_in_hand > 0 for position in positions)
    print(f"won {won} of {count} within the stated plies ({placing} from the placing phase)")
    print(f"stated plies: mean {sum(stated) / count:.0f}, longest {max(stated)}")
    return int(won < count)


if __name__ == "__main__":
    with Tablebase.open() as opened:
        sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000, opened))
