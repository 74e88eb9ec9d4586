"""Players that choose. `duel` settles two of them by backward analysis.

Against a random player, `chooser` takes the aims in turn: `improvement` finds a policy for each, and `ties`
tells apart the moves that look alike.
"""
