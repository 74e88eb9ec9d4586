from itertools import islice
from statistics import mean

import pytest

from horsemill.errors import IllegalMoveError, InputError
from horsemill.morris import LEVELS, NO_FLYING, TOURNAMENT, Game, Player, Position


def played_out(game, white, black, plies=300):
    while not game.is_over() and len(game.moves) < plies:
        game.push((white if game.position.white_to_move else black).choose(game))
    return game


def drawn(tables, positions):
    return (each for each in positions if tables.probe(each).value == "draw")


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win_in_one(level):
    position = Position.parse("WW./.../.../B....W/.../B.B/.W. w 0 0")
    assert position.play(Player(level, seconds=0.01, seed=1).choose(position)).winner() == "white"


def test_a_seed_repeats_a_game_and_another_varies_it():
    def moves(seed):
        player = Player("casual", seed=seed, seconds=60)
        return played_out(Game(rules=TOURNAMENT), player, player, 12).moves

    assert moves(1) == moves(1) != moves(2)


def test_the_club_level_beats_the_beginner():
    club, beginner = Player("club", seed=1, seconds=60), Player("beginner", seed=1, seconds=60)
    results = [played_out(Game(), club, beginner).result().winner for _ in range(3)]
    assert "black" not in results
    assert "white" in results


def test_perfect_play_wins_in_exactly_the_stated_plies(small, scattered):
    player = Player("perfect", small, seed=0)
    for positions in (scattered(3, 3), scattered(4, 3, NO_FLYING)):
        for position in islice((each for each in positions if (small.probe(each).plies or 0) > 4), 5):
            game = played_out(Game(position), player, player)
            outcome = small.probe(position)
            assert len(game.moves) == outcome.plies
            assert (game.result().winner == "white") == (outcome.value == "win")


def test_in_a_draw_it_keeps_the_draw_and_sets_more_traps_than_chance_would(small, scattered):
    player, chosen, by_chance = Player("perfect", small, seconds=60, seed=0), 0, 0
    for position in islice(drawn(small, scattered(4, 3)), 8):
        traps = {
            move: [each.value for each in small.probe_moves(position.play(move)).values()].count("loss")
            for move, outcome in small.probe_moves(position).items()
            if outcome.value == "draw"
        }
        move = player.choose(position)
        assert move in traps
        chosen, by_chance = chosen + traps[move], by_chance + mean(traps.values())
    assert chosen > by_chance


def test_in_a_draw_it_does_not_repeat_needlessly(small, scattered):
    player = Player("perfect", small, seconds=0.001, seed=0)
    game, temptations = played_out(Game(next(drawn(small, scattered(4, 4)))), player, player, 80), 0
    for ply, (position, move) in enumerate(zip(game.positions, game.moves, strict=False)):
        visits = {
            each: game.positions[:ply].count(position.play(each))
            for each, outcome in small.probe_moves(position).items()
            if outcome.value == "draw"
        }
        assert visits[move] == min(visits.values())
        temptations += visits[move] < max(visits.values())
    assert temptations


def test_when_lost_it_takes_a_draw_by_repetition(small, scattered):
    def cycles():
        for position in scattered(3, 4, NO_FLYING):
            outcome = small.probe(position)
            if outcome.value == "loss" and outcome.plies > 6 and not position.threats("black"):
                moves = small.probe_moves(position)
                worst = min(moves, key=lambda move: moves[move].plies)
                game = Game(position.play(worst), repetitions=2)
                reply = game.position.legal_moves()[0]
                back = ["-".join(str(move).split("-")[::-1]) for move in (worst, reply)]
                try:
                    for move in (reply, *back):
                        game.push(move)
                except InputError:
                    continue
                if moves[worst] != outcome:
                    yield game

    game = next(cycles())
    game.push(Player("perfect", small).choose(game))
    assert game.result().score == "1/2-1/2"


def test_without_a_table_it_still_takes_a_capture_that_the_tables_call_a_win(small, scattered):
    def is_won(position):
        return small.covers(position) and small.probe(position).value == "loss"

    player = Player("perfect", small, seconds=0.001)
    positions = (each for each in scattered(5, 6, NO_FLYING) if each.threats())
    position = next(each for each in positions if any(is_won(each.play(move)) for move in each.legal_moves()))
    assert is_won(position.play(player.choose(position)))


def test_bad_requests_are_named():
    with pytest.raises(InputError, match="choose beginner"):
        Player("grandmaster")
    with pytest.raises(IllegalMoveError, match="White cannot move"):
        Player().choose(Position.parse("WBW/.../.../B....B/.../.../WBW w 0 0"))
