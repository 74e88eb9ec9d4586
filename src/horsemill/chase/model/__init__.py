"""What a game is. Nothing here needs NumPy.

A `Game` is a board (a grid from `board`, or a hexagon or a map from `maps`) and one or two of `team`, whose
moves are those of a `piece`. `game_file` turns TOML into those parts, and `writing` back. `rules` plays a
game turn by turn in plain Python, and `symmetry` finds what leaves a game on a grid unchanged.
"""
