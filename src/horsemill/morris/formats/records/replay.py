"""Play a record's moves, comments and variations into a game, checking every move."""

from collections import defaultdict
from collections.abc import Callable
from itertools import islice

from horsemill.errors import InputError, ParseError
from horsemill.morris.formats.notation import BRACES_BACK, GLYPHS, move_number, read_move
from horsemill.morris.formats.records.tokens import LONGEST_MOVE, Token, is_for_black, number_of
from horsemill.morris.formats.tags import is_set_up
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.node import GameNode
from horsemill.morris.rules.wording import plain, quote

_NAGS = {glyph: nag for nag, glyph in GLYPHS.items()}


def replay(game: Game, tokens: list[Token], *, numeric: bool) -> None:
    """`numeric`: points have PlayOK's numbers."""
    _Replay(game, numeric).run(tokens)


def _last_move(tokens: list[Token]) -> int | None:
    """Where the main line's last move is, unless a variation follows it."""
    places = (place for place in reversed(range(len(tokens))) if tokens[place].kind in ("word", "close"))
    return next((place for place in islice(places, 1) if tokens[place].kind == "word"), None)


class _Replay:
    def __init__(self, game: Game, numeric: bool) -> None:
        self._game = game
        self._board, self._numeric = game.rules.board, numeric
        self._node = game.root
        self._resume: list[GameNode] = []
        #: The comments before a variation's first move, or None anywhere else.
        self._opening: list[str] | None = None
        self._comments: defaultdict[GameNode, list[str]] = defaultdict(list)
        # A game that was set up may carry on the numbering of the game it came from.
        self._shift = None if is_set_up(game) else 0
        self._misnumbered = False
        # Some lists number every ply. One that has left a ply without its number is not such a list.
        self._plies_numbered = 0

    def run(self, tokens: list[Token]) -> None:
        actions: dict[str, Callable[[Token], None]] = {
            "word": self._move,
            "number": self._number,
            "glyph": self._glyph,
            "comment": self._comment,
            "remark": self._comment,
            "open": self._open,
            "close": self._close,
        }
        last = _last_move(tokens)
        for place, token in enumerate(tokens):
            if place == last and self._lacks_its_capture(token):
                actions["glyph"] = lambda _: None
            else:
                actions[token.kind](token)
        for node, comments in self._comments.items():
            node.comment = " ".join(comments)

    def _next_number(self) -> int:
        return move_number(self._game, self._node.ply) + (self._shift or 0)

    def _move(self, token: Token) -> None:
        text, move = token.text, None
        if not self._numeric and text[0].isdigit() and self._is_bare_number(text):
            return
        try:
            if len(text) > LONGEST_MOVE:
                raise ParseError(f"{quote(text)} is not a move")
            move = read_move(text, self._board, self._numeric)
            # As text, two captures must come in a legal order.
            self._node = self._node.add(str(move) if len(move.captures) > 1 else move)
        except InputError as error:
            side = self._node.position.turn.title()
            where = ", in a variation" if self._resume else ""
            place = f"line {token.line}, move {self._next_number()} ({side}{where})"
            raise error.at(f"{place}, written {plain(text)}" if self._numeric and move else place) from None
        if self._opening is not None:
            self._node.starting_comment, self._opening = " ".join(self._opening), None

    def _lacks_its_capture(self, token: Token) -> bool:
        """Programs that take in a second action may stop between the two. Half a turn is left out."""
        try:
            step = read_move(token.text[:LONGEST_MOVE].rstrip("xX"), self._board, self._numeric)
        except InputError:
            return False
        turns = [] if step.captures else self._node.position.completions(step)
        if not (turns and turns[0].captures):
            return False
        self._game.warnings.append(
            f"line {token.line}: {step} closes a mill, but the record stops before the capture, "
            "so the game ends before that move"
        )
        return True

    def _is_bare_number(self, text: str) -> bool:
        """Whether this is the number due next, written without its dot."""
        return text in (str(self._next_number()), str(self._node.ply + 1))

    def _number(self, token: Token) -> None:
        """Warn once if the numbers are out of step: a move left out while placing breaks no rule."""
        number = number_of(token)
        if self._shift is None:
            self._shift = number - self._next_number()
        if is_for_black(token) and self._node.position.white_to_move:
            self._doubt(token, f"White is to move, but {token.text!r} announces Black")
        elif number == self._node.ply + 1 <= self._plies_numbered + 1:
            self._plies_numbered = max(number, self._plies_numbered)
        elif number != self._next_number():
            self._doubt(token, f"move {self._next_number()} is numbered {number}")

    def _doubt(self, number: Token, cause: str) -> None:
        if not self._misnumbered:
            self._game.warnings.append(f"line {number.line}: {cause}: is a move missing or repeated?")
        self._misnumbered = True

    def _glyph(self, token: Token) -> None:
        if self._node.move is None or self._opening is not None:
            raise ParseError(f"{token.text!r} follows no move", f"line {token.line}")
        self._node.nags.append(_NAGS.get(token.text) or int(token.text[1:]))

    def _comment(self, token: Token) -> None:
        if text := " ".join(token.text.translate(BRACES_BACK).split()):
            (self._comments[self._node] if self._opening is None else self._opening).append(text)

    def _open(self, token: Token) -> None:
        if self._node.parent is None or self._opening is not None:
            raise ParseError("a variation must follow the move that it replaces", f"line {token.line}")
        self._resume.append(self._node)
        self._node, self._opening = self._node.parent, []

    def _close(self, token: Token) -> None:
        self._node = self._resume.pop()
        if self._opening:  # A variation of nothing but a comment.
            self._comments[self._node] += self._opening
        self._opening = None
