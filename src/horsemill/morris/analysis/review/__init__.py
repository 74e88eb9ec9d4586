"""Judging the moves of a game.

`reviewer` goes through the game, and has each move compared with the best in `weighing`. `judgement` names
the difference, `accuracy` and `verdict` sum the game up, and `annotation` writes it all back into the record.
"""
