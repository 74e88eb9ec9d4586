"""Judging the moves of a game.

`reviewer` values each move and its rivals, `judgement` names the difference, and `annotation` writes the
result back into the game.
"""
