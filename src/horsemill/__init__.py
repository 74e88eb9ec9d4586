"""Exact answers for two-player board games: see `horsemill.chase` and `horsemill.morris`."""

__version__ = "0.1.0"
