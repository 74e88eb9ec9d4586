"""What is read from a `Solution`: frozen values, whose `fields` are the JSON keys. `render` shows them.

`odds_report` (with its `verdict`), `start_map` and `fairness` (towards an `aim`) read the solver's values.
`endings` follows the game ply by ply: for `capped`, `medians` and `length`, whose late percentiles `tail`
bounds. With `bets`, those make `design_sheet`. `playout` plays games from the rules alone, and `simulation`
counts them. `starts` names a game and its starts.
"""
