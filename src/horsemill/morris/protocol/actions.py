"""Games as the protocol sees them, where a capture is an action of its own and a turn can be half done."""

from dataclasses import dataclass, field

from horsemill.errors import IllegalMoveError, InvalidPositionError, ParseError
from horsemill.morris.formats import read_fen
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.stones import points_of
from horsemill.morris.rules.wording import counted, listed, quote

_ACTION_FIELD = 3
_FIRST_OWED_FIELD = 8
_OLDEST_DIALECT = 11  # It has one count of removals owed, and later ones have one for each side.


def actions_of(move: Move) -> list[str]:
    return [str(move.step), *(f"x{move.board.names[point]}" for point in move.captures)]


@dataclass(slots=True)
class ActionGame:
    """A game, and the actions so far of a turn that still has a stone to take."""

    game: Game
    begun: list[str] = field(default_factory=list)

    @classmethod
    def from_fen(cls, fen: str, rules: Rules) -> "ActionGame":
        fields, owed = _without_removals(fen.split())
        position, quiet_plies = read_fen(" ".join(fields), rules)
        if len(owed) == 2 and owed[1 if position.white_to_move else 0]:
            raise InvalidPositionError("the FEN owes a removal to the side that is not to act")
        if any(owed):
            return cls._before_capture(position, max(owed))
        game = Game(position)
        game.root.quiet_plies = quiet_plies
        return cls(game)

    @classmethod
    def _before_capture(cls, position: Position, owed: int) -> "ActionGame":
        """Only what follows matters, so any step that could have closed the mill will do."""
        side = position.turn
        # A bar shows the step itself, and must arise again. Any other stone goes back to the hand.
        slides = [(bar.target, bar.origin) for bar in position.barred if bar.touched & position.mover]
        for origin, target in [*slides, *((None, point) for point in points_of(position.mover))]:
            assert target is not None
            step = Move(origin, target, (), position.board)
            stones, in_hand = position.mover ^ step.touched, position.mover_in_hand + (origin is None)
            if side == "white":
                before = position.replace(white=stones, white_in_hand=in_hand)
            else:
                before = position.replace(black=stones, black_in_hand=in_hand)
            turns = before.completions(step)
            if turns and len(turns[0].captures) == min(owed, position.other.bit_count()) > 0:
                return cls(Game(before), [str(step)])
        raise InvalidPositionError(
            f"the FEN has {side.capitalize()} take {counted(owed, 'stone')}, "
            f"which no mill on its board allows under {position.rules} rules"
        )

    def turns(self) -> dict[tuple[str, ...], Move]:
        """Each legal way to finish the turn, by its remaining actions."""
        position = self.game.position
        step = Move.parse(self.begun[0], position.board) if self.begun else None
        moves = position.completions(step) if step else position.legal_moves()
        done = len(self.begun)
        return {
            tuple(actions[done:]): move
            for move in moves
            for actions in _orders(position, move)
            if actions[:done] == self.begun
        }

    def next_action(self, move: Move) -> str:
        return next(actions[0] for actions, each in self.turns().items() if each == move)

    def play(self, token: str) -> None:
        """Play an action, or several written as one, as in `d6-d5xc3`. A bad token changes nothing."""
        step, *captures = token.lower().split("x")
        actions = [*([step] if step else []), *(f"x{name}" for name in captures)]
        board = self.game.position.board
        if any(name not in board.numbers for name in captures):
            raise ParseError(f"{quote(token)} is not an action: write it like d6, d6-d5 or xc3")
        if not self.begun:
            if not step:
                raise IllegalMoveError(f"{token} is illegal: no mill has just been closed")
            first = Move.parse(step, board)
            turns = self.game.position.completions(first)
            if not turns or not turns[0].captures:
                self.game.push(token)
                return
        wanted = tuple(actions)
        matches = {rest: move for rest, move in self.turns().items() if rest[: len(wanted)] == wanted}
        if not matches:
            raise IllegalMoveError(f"{quote(token)} is illegal: {self._what_is_due()}")
        if wanted in matches:
            self.game.push("".join([*self.begun, *actions]))
            self.begun = []
        else:
            self.begun += actions

    def _what_is_due(self) -> str:
        if not self.begun:
            return "those stones cannot be taken"
        return f"the next action must be {listed(sorted({actions[0] for actions in self.turns()}))}"


def _orders(position: Position, move: Move) -> list[list[str]]:
    """A move's actions, in each legal order of its captures."""
    actions = actions_of(move)
    if len(move.captures) < 2:
        return [actions]
    # Checking a Move puts its captures in a legal order, and leaves one that is legal alone.
    swapped = position.check(Move(move.origin, move.target, move.captures[::-1], move.board))
    return [actions, actions_of(swapped)]


def _without_removals(fields: list[str]) -> tuple[list[str], list[int]]:
    """A FEN's fields as if no stone were to be taken, and the removals that they owed."""
    plain = [each for each in fields if ":" not in each]
    end = _FIRST_OWED_FIELD + (2 if len(plain) > _OLDEST_DIALECT else 1)
    counts = fields[_FIRST_OWED_FIELD:end]
    if len(plain) < _OLDEST_DIALECT or not all(each in ("0", "1", "2") for each in counts):
        return fields, []  # The reader names what is wrong.
    owed = [int(each) for each in counts]
    cleared = [*fields[:_FIRST_OWED_FIELD], *["0"] * len(counts), *fields[end:]]
    if fields[_ACTION_FIELD].lower() != "r":
        return cleared, owed
    cleared[_ACTION_FIELD] = "p"
    return cleared, owed if any(owed) else [1]
