"""What to play in the opening, where nearly every move draws.

book.py counts what was played in a user's games. explorer.py puts that beside each move's value and the
pressure that it exerts. repertoire.py grows a tree of the most pressing moves against the likeliest replies,
and recall.py asks a player for them.
"""
