"""The solver for one piece a side on a grid. It builds no matrix over pairs of squares.

`pairs` lays values out as tables, up to symmetry. A `walk`, or a policy from `choices`, is one side's ply
on such a table, and two of them make a `chain`. `methods` picks how to solve it: `spectral/`, `random_play`,
`best_play/` or `exact`. `equations` hands a chain to `numerics`, with `coarse` and `elimination` as aids, and
the answer becomes a `solution`. docs/chase-method.md proves the bounds.
"""
