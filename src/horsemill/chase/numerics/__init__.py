"""Linear solves, error bounds and fractions. Nothing here knows a game."""
