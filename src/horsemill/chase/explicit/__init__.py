"""Any game, as a graph of the states that its starts can reach, one for each symmetry class.

`space` turns the rules into tables, with `symmetry`, and `limits` sizes them up. `explore` builds a `graph`
from them through the kernels in `moves`. `best_play` fixes the choices, which leaves a Markov chain; `system`
hands that to `numerics`, or `exact` solves it in fractions. `methods` runs these steps for one start and
`solution` reads the result. Every pass over a graph is a kernel in `sweeps`.
"""
