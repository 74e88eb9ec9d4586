"""A plain solver for any board and rules, on NumPy arrays. It shares no kernel with the tuned one.

`moves` lists every turn of every position of a subspace. `solver` gives each position the best value among
its turns, over and over until none changes.
"""
