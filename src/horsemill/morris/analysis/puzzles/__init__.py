"""Positions with one good move.

`hunt` looks for what a `wish` asks, in a user's games or in `selfplay`, and `puzzle` proves each find.
"""
