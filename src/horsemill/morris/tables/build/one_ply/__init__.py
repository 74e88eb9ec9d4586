"""The values of a subspace whose moves all lead to finished tables, in one pass.

A move hands the turn over, so the table that it leads to has rows and columns the other way round.
`successors` gets that table ready, and beside it the best of the `captures` wherever a mill stands.
`side_swap` fetches both the right way round. `sweep` then offers each value to the positions that are a
placement or, with `sliding`, a slide before it, and keeps the best offer.

A lane is one of the 64 bytes of a vector. `interleaving` gives each of 64 rows a lane, so that one
instruction makes the same move in all of them.
"""
