"""Linear solves, error bounds and fractions. Nothing here knows a game.

A solver offers its Markov chain as a `certify.System`. `equations` tries `krylov` and `elimination` on it,
and `certify` proves how far off their guesses can be. `blocks` solves in fractions, through `rational`, and
`endings` follows a chain step by step in fractions.
"""
