"""Positions with one good move.

`hunt` looks for what a `wish` asks, in a user's games or in `selfplay` from the positions of `setups`.
`puzzle` proves each find, and `grading` answers the solver's moves.
"""
