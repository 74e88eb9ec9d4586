"""Analysis, review, puzzles and an opponent: from the tables where they exist, and by search elsewhere.

Every question is about a `Standing`: a position with its draw rules, its count and its history. `valuation`
answers from the tables, and asks `detours` where a draw rule may spoil a win. `analyst` joins that with the
engine for what no table covers. The other modules ask those two, and speak in the types of `values`.
"""
