"""The rules of the mill games, as immutable values. Standard library only.

A `Board` (board.py; the named ones are in boards.py) is its lines. Points, paths, mills and symmetries are
derived from them. Points are numbered in reading order, and a *set of stones* is an int with those bits
(stones.py). `Rules` (rule_set.py) are a board and a few switches.

A `Move` is a whole turn: a *step* (a placement, slide or flight) and the stones that it takes. turns.py says
which turns the rules allow, on bare sets of stones, and `Position` is the checked value around it.

A position knows nothing of draws by repetition or by count. `DrawRules` and `Standing` (draws.py) add them:
a `Standing` is a game as it stands, and is what everything that values or plays a game takes. A `Game` is a
tree of `GameNode`s with tags and a result.
"""
