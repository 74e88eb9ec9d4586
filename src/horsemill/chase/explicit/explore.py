"""From some starts to the graph of all that can follow, and from a position to its place in that graph."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from horsemill.chase.explicit import moves
from horsemill.chase.explicit.graph import Graph
from horsemill.chase.explicit.moves import EDGES, EXPANDED, NO_KEY, NODES, PASS, STATES, Scratch, Store, Turn
from horsemill.chase.explicit.nodes import ENDS, KINDS, ROLLS, SLIPS, Nodes
from horsemill.chase.explicit.space import Space
from horsemill.chase.model.game import SIDES, Game, Side
from horsemill.chase.model.rules import OFF, Move
from horsemill.chase.model.team import Position
from horsemill.chase.numerics.arrays import Floats, Indices
from horsemill.chase.numerics.work import Work

_AT_ONCE = 1 << 18
_SMALLEST_WAVE = 1 << 10


@dataclass(frozen=True)
class Atlas:
    """The states of each ply of a round: their keys in rising order, and the node of the first."""

    space: Space
    keys: list[Indices]
    offsets: list[int]

    def nodes(self, positions: Indices, to_move: int = 0) -> Indices | None:
        """None unless the graph holds every one of the positions."""
        known = self.keys[to_move]
        if not (len(known) and self.space.holds(positions)):
            return None
        keys = _keys(self.space, positions, to_move)
        places = np.searchsorted(known, keys).clip(max=len(known) - 1)
        return places + self.offsets[to_move] if (known[places] == keys).all() else None

    def move(self, position: Position, side: Side, face: int, place: int) -> Move | None:
        """The move at a place among those of the position's state, which may be a turned copy of it."""
        space, size = self.space, self.space.game.board.size
        scratch, coding = _scratch(space), space.coding
        moves.decode(coding.terms, _keys(space, np.array([position]), 0)[0], scratch.position)
        moves.list_moves(space.tables, scratch.position, SIDES.index(side), scratch.seen, scratch.first)
        place += scratch.first.face_starts[face]
        piece, target = scratch.first.pieces[place], scratch.first.squares[place]
        if piece == PASS:
            return None
        squares, groups = np.array(position)[space.order], coding.group_starts * size
        images = next(
            images
            for images in coding.motions.anchoring(squares[coding.lead : coding.lead_end])
            if (np.sort(groups + images[squares]) == groups + scratch.position).all()
        )
        mover = space.order[np.argsort(groups + images[squares])[piece]]
        return Move(mover, OFF if target >= size else int(np.flatnonzero(images == target)[0]))


def explore(space: Space, starts: Iterable[Indices], to_move: int, work: Work) -> tuple[Graph, Atlas]:
    seeds = _distinct(np.concatenate([_distinct(_keys(space, batch, to_move)) for batch in starts]))
    store, scratch = _new_store(seeds), _scratch(space)
    # The most that one state can add, of nodes or of edges.
    room = 1
    for side in space.game.sides:
        most = 4 * space.moves_a_turn(side)[1] + 1
        room = room * most if space.game.together else max(room, most)
    wave_end = 0
    while store.used[EXPANDED] < store.used[NODES]:
        store = _with_room(store, 2 * room)
        if store.used[EXPANDED] == wave_end:
            wave_end = _start_wave(store)
        sizes = [len(store.keys) - room, len(store.targets) - room, len(store.table) * 2 // 3 - room]
        limits = np.array([*sizes, min(wave_end, store.used[EXPANDED] + _AT_ONCE)], dtype=np.int64)
        moves.expand(space.coding, space.tables, store, scratch, limits)
        work.tick(store.used[EXPANDED] / store.used[NODES] * min(store.used[STATES] / space.states, 1))
    for spent in (store.table, store.queue):
        spent.resize(0, refcheck=False)
    return _in_layers(space, store)


def _start_wave(store: Store) -> int:
    """Queue the waiting nodes by key, and return where they end.

    Sweeps go by key too. They then read the edges in a few runs, and not at random, which is much slower.
    """
    first, end = store.used[[EXPANDED, NODES]].tolist()
    store.queue[first:end] = first + np.argsort(store.keys[first:end])
    return int(max(end, first + _SMALLEST_WAVE))


def _keys(space: Space, positions: Indices, to_move: int) -> Indices:
    grouped = np.ascontiguousarray(positions[:, space.order], dtype=np.int64)
    keys = np.empty(len(positions), dtype=np.int64)
    moves.find_keys(space.coding, grouped, np.empty(len(space.order), dtype=np.int64), to_move, keys)
    return keys


def _distinct(keys: Indices) -> Indices:
    """`np.unique` hashes, which takes many times as long."""
    keys.sort()
    return keys.compress(np.append(True, keys[1:] != keys[:-1]))


def _scratch(space: Space) -> Scratch:
    most = max(space.moves_a_turn(side)[1] for side in space.game.sides)
    first, second = (
        Turn(*(np.full(size, PASS, dtype=np.int64) for size in (most, most, most + 1))) for _ in SIDES
    )
    position, image = np.empty((2, len(space.order)), dtype=np.int64)
    return Scratch(position, image, np.zeros(space.tables.stops.max(initial=0) + 1, bool), first, second)


def _new_store(seeds: Indices) -> Store:
    keys = np.append(np.full(ENDS, NO_KEY), seeds).astype(np.int64)
    used = np.array([len(keys), 0, len(seeds), 0], dtype=np.int64)
    layer, kind = np.zeros(len(keys), np.uint8), np.zeros(len(keys), np.uint8)
    first, count = np.zeros(len(keys), np.int64), np.zeros(len(keys), np.int32)
    queue, targets = np.zeros(len(keys), np.int32), np.zeros(0, np.uint32)
    return Store(used, queue, keys, layer, first, count, kind, targets, np.zeros((0, 2), np.int64))


def _with_room(store: Store, room: int) -> Store:
    """Arrays grow in place, so that no second copy of the largest is ever held."""
    nodes, edges, states, _ = (store.used + room).tolist()
    by_node = store.queue, store.keys, store.layer, store.first, store.fanout, store.kind
    for array, needed in [*((array, nodes) for array in by_node), (store.targets, edges)]:
        if len(array) < needed:
            array.resize(needed + needed // 8 + _AT_ONCE // 8, refcheck=False)
    if len(store.table) * 2 // 3 < states:
        store.table.resize(0, refcheck=False)
        store = store._replace(table=np.zeros((1 << max(2 * states, 4096).bit_length(), 2), np.int64))
        moves.index_states(store.keys[: store.used[NODES]], store.table)
    return store


def _in_layers(space: Space, store: Store) -> tuple[Graph, Atlas]:
    """Number the nodes layer by layer, and the states of a layer by their keys."""
    game, (size, edges) = space.game, store.used[[NODES, EDGES]].tolist()
    layers, keys, offsets, order = [], list[Indices](), list[int](), [np.arange(ENDS)]
    teams = sorted(game.teams, key=lambda team: team.policy != "best") if game.together else game.teams
    done = ENDS
    for turn, team in enumerate(teams):
        for step in np.flatnonzero([bool(team.die), bool(team.slips), True]):
            members = np.flatnonzero(store.layer[ENDS:size] == moves.LAYERS_A_SIDE * turn + step) + ENDS
            if len(keys) == turn < space.plies_a_round:
                members = members[np.argsort(store.keys[members])]
                keys.append(store.keys[members])
                offsets.append(done)
            order.append(members)
            layers.append(slice(done, done := done + len(members)))
    old = np.concatenate(order)
    new = np.empty(size, dtype=np.uint32)
    new[old] = np.arange(size)
    targets = store.targets
    targets.resize(edges, refcheck=False)
    for first in range(0, edges, _AT_ONCE):
        targets[first : first + _AT_ONCE] = new.take(targets[first : first + _AT_ONCE])
    arrays = store.first[old], store.fanout[old], store.kind[old]
    nodes = Nodes(*arrays, targets, _weights(game), np.zeros(edges, dtype=bool))
    depths = [1 + bool(team.die) + bool(team.slips) for team in teams]
    plies = [layers] if space.plies_a_round == 1 else [layers[: depths[0]], layers[depths[0] :]]
    return Graph(nodes, plies), Atlas(space, keys, offsets)


def _weights(game: Game) -> Floats:
    weights = np.zeros((KINDS, max(2, *(len(team.weights) for team in game.teams))))
    for side, team in enumerate(game.teams):
        weights[ROLLS + side, : len(team.weights)] = team.weights
        weights[SLIPS + side, :2] = team.slips.numerator, team.slips.denominator - team.slips.numerator
    return weights
