"""The rules as kernels, twins of `model.rules`, and the search that writes down where they lead."""

from typing import NamedTuple

from horsemill.chase.explicit.jit import inline, kernel
from horsemill.chase.explicit.nodes import CHOOSES, DRAWS, ROLLS, SLIPS
from horsemill.chase.explicit.space import GOAL, OUT_OF_RANGE, TRAP, Coding, Tables
from horsemill.chase.numerics.arrays import Array, Indices

NODES, EDGES, STATES, EXPANDED = range(4)
PASS = NO_KEY = -1
LAYERS_A_SIDE = 3
_GOLDEN = -0x61C8864680B583EB


class Store(NamedTuple):
    """A graph as it grows, in the order of discovery."""

    used: Indices
    """How many NODES, EDGES and STATES there are, and how many nodes have been EXPANDED."""
    queue: Array
    """The nodes in the order in which they are expanded."""
    keys: Indices
    """NO_KEY for a node that is no state."""
    layer: Array
    """Edges lead from each layer to the next, or to an end. A side has one to roll, to slip and to move."""
    first: Indices
    fanout: Indices
    kind: Array
    targets: Array
    table: Indices
    """A hash table with rows of key and node; node 0 marks a free row."""


class Turn(NamedTuple):
    """The moves of one side, face after face."""

    pieces: Indices
    squares: Indices
    face_starts: Indices


class Scratch(NamedTuple):
    position: Indices
    image: Indices
    seen: Array
    first: Turn
    second: Turn


@inline
def _key(coding: Coding, position: Indices, image: Indices, to_move: int) -> int:
    motions = coding.motions
    anchor = least = OUT_OF_RANGE
    for lead in range(coding.lead, coding.lead_end):
        anchor = min(anchor, motions.anchors[position[lead]])
    for lead in range(coding.lead, coding.lead_end):
        if motions.anchors[position[lead]] != anchor:
            continue
        for turn in range(len(motions.places)):
            shift = motions.shifts[turn, position[lead]]
            if shift < 0:
                continue
            for piece in range(len(position)):
                square, place = motions.tiling[motions.places[turn, position[piece]] + shift], piece
                while place > coding.group_starts[piece] and image[place - 1] > square:
                    image[place] = image[place - 1]
                    place -= 1
                image[place] = square
            code = 0
            for piece in range(len(position)):
                code += coding.terms[piece, image[piece]]
            least = min(least, code)
    return 2 * least + to_move


@kernel
def find_keys(coding: Coding, positions: Indices, image: Indices, to_move: int, keys: Indices) -> None:
    for row in range(len(positions)):
        keys[row] = _key(coding, positions[row], image, to_move)


@kernel
def decode(terms: Indices, key: int, position: Indices) -> None:
    code = key >> 1
    for piece in range(len(position) - 1, -1, -1):
        low, high = 0, terms.shape[1]
        while high - low > 1:
            middle = (low + high) >> 1
            low, high = (middle, high) if terms[piece, middle] <= code else (low, middle)
        position[piece] = low
        code -= terms[piece, low]


@kernel
def list_moves(tables: Tables, position: Indices, side: int, seen: Array, turn: Turn) -> None:
    own, own_end, count = tables.side_starts[side], tables.side_starts[side + 1], 0
    for face in range(tables.faces[side]):
        turn.face_starts[face] = count
        for piece in range(own, own_end):
            kind, listed = tables.kinds[piece, face], count
            stop, end = (
                tables.first_stops[kind, position[piece]],
                tables.first_stops[kind, position[piece] + 1],
            )
            while stop < end:
                square, taken, blocked = tables.stops[stop], False, False
                for other in range(len(position)):
                    blocked |= position[other] == square
                    taken |= position[other] == square and own <= other < own_end
                if not (taken or seen[square]):
                    seen[square] = True
                    turn.pieces[count], turn.squares[count] = piece, square
                    count += 1
                stop = tables.route_ends[stop] if blocked else stop + 1
            for move in range(listed, count):
                seen[turn.squares[move]] = False
        if count == turn.face_starts[face]:
            turn.pieces[count] = PASS
            count += 1
    turn.face_starts[tables.faces[side]] = count


@inline
def _play(position: Indices, turn: Turn, move: int) -> None:
    """Playing a move a second time takes it back."""
    piece = turn.pieces[move]
    if piece != PASS:
        position[piece], turn.squares[move] = turn.squares[move], position[piece]


@inline
def _winner(tables: Tables, position: Indices, first_mover: int, last_mover: int) -> int:
    """-1 if the game goes on."""
    size, starts = tables.marks.shape[1], tables.side_starts
    for white in range(starts[1]):
        for black in range(starts[1], len(position)):
            if position[white] == position[black] and position[white] < size:
                return first_mover if tables.meeting < 0 else tables.meeting
    for side in range(first_mover, last_mover + 1):
        marks = 0
        for piece in range(starts[side], starts[side + 1]):
            if position[piece] >= size:
                return 1 - side
            marks |= tables.marks[side, position[piece]]
        if marks & (GOAL | TRAP):
            return side if marks & GOAL else 1 - side
    return -1


@inline
def _row(table: Indices, key: int) -> int:
    """Where a key is, or else belongs."""
    mask = len(table) - 1
    row = (key * _GOLDEN >> 32) & mask
    while table[row, 1] and table[row, 0] != key:
        row = (row + 1) & mask
    return row


@kernel
def index_states(keys: Indices, table: Indices) -> None:
    for node in range(len(keys)):
        if keys[node] != NO_KEY:
            row = _row(table, keys[node])
            table[row, 0], table[row, 1] = keys[node], node


@inline
def _new_node(store: Store, key: int) -> int:
    node: int = store.used[NODES]
    store.used[NODES] += 1
    store.queue[node], store.keys[node] = node, key
    return node


@inline
def _state(store: Store, key: int) -> int:
    row = _row(store.table, key)
    if not store.table[row, 1]:
        store.table[row, 0], store.table[row, 1] = key, _new_node(store, key)
        store.used[STATES] += 1
    node: int = store.table[row, 1]
    return node


@inline
def _link(store: Store, node: int, layer: int, kind: int, first: int, count: int) -> None:
    store.layer[node], store.kind[node], store.first[node], store.fanout[node] = layer, kind, first, count


@inline
def _new_edges(store: Store, count: int) -> int:
    first: int = store.used[EDGES]
    store.used[EDGES] += count
    return first


@kernel
def _lay_out(tables: Tables, store: Store, node: int, layer: int, side: int, turn: Turn) -> int:
    """The nodes of one side's turn, from `node` on. Returns the edge of its first move, yet unfilled."""
    faces = tables.faces[side]
    moves, rolls = _new_edges(store, turn.face_starts[faces]), 0
    if faces > 1:
        rolls = _new_edges(store, faces)
        _link(store, node, layer, ROLLS + side, rolls, faces)
    for face in range(faces):
        first, count = moves + turn.face_starts[face], turn.face_starts[face + 1] - turn.face_starts[face]
        if faces > 1:
            node = store.targets[rolls + face] = _new_node(store, NO_KEY)
        if tables.slips[side]:
            fork = _new_edges(store, 2)
            _link(store, node, layer + 1, SLIPS + side, fork, 2)
            slipped = store.targets[fork] = _new_node(store, NO_KEY)
            _link(store, slipped, layer + 2, DRAWS, first, count)
            node = store.targets[fork + 1] = _new_node(store, NO_KEY)
        _link(store, node, layer + 2, CHOOSES + side if tables.chooses[side] else DRAWS, first, count)
    return moves


@kernel
def expand(coding: Coding, tables: Tables, store: Store, scratch: Scratch, limits: Indices) -> None:
    """Give the waiting states their edges, until none is left or an entry of `used` reaches its limit."""
    position, used, first, second = scratch.position, store.used, scratch.first, scratch.second
    sides = len(tables.faces)
    while used[EXPANDED] < used[NODES]:
        for entry in range(len(used)):
            if used[entry] >= limits[entry]:
                return
        node = int(store.queue[used[EXPANDED]])
        used[EXPANDED] += 1
        if store.keys[node] == NO_KEY:
            continue
        decode(coding.terms, store.keys[node], position)
        to_move = side = store.keys[node] & 1
        first_mover, last_mover, next_to_move, replies = side, side, (side + 1) % sides, 1
        if tables.together:
            # A side that chooses goes first, since it does not see the other's roll or move.
            side, last_mover, next_to_move = 1 if tables.chooses[1] else 0, 1, 0
            list_moves(tables, position, 1 - side, scratch.seen, second)
            replies = second.face_starts[tables.faces[1 - side]]
        list_moves(tables, position, side, scratch.seen, first)
        moves = _lay_out(tables, store, node, LAYERS_A_SIDE * to_move, side, first)
        for move in range(first.face_starts[tables.faces[side]]):
            edge = moves + move
            if tables.together:
                halfway = store.targets[edge] = _new_node(store, NO_KEY)
                edge = _lay_out(tables, store, halfway, LAYERS_A_SIDE * (to_move + 1), 1 - side, second)
            _play(position, first, move)
            for reply in range(replies):
                _play(position, second, reply)
                target = _winner(tables, position, first_mover, last_mover)
                if target < 0:
                    target = _state(store, _key(coding, position, scratch.image, next_to_move))
                store.targets[edge + reply] = target
                _play(position, second, reply)
            _play(position, first, move)
