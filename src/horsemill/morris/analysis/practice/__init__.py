"""Things to practise on.

mistakes.py makes a puzzle of each mistake in a player's games. drills.py sets up an ending, and sparring.py
plays it out against the player. sheet.py prints puzzles of either kind.
"""
