"""For those who train programs: an environment, many games at once, and labelled positions.

All three share `encoding`. An *action* is a number for a placement, a slide or the taking of one stone, so a
turn that takes is more than one action. An *observation* is a position as a row of numbers.

`environment` plays one game for PettingZoo, by the plain rules. `batch` plays many on the engine's move
kernels (`stepping`). `dataset` draws positions (`sampling`) and labels them from the tables (`labels`).
"""
