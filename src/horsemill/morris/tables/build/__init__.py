"""Solving a game into files.

`solver` takes an `inventory` of the folder, and `plan` turns what is missing into steps. `steps` takes them
here, or `cluster` hands them to each `cluster_worker`. A step reads finished tables from the `store`, works
out one or two more by a method, and writes them back. `verification` checks the result by the plain rules.

Small boards are solved by `dense`. The boards of 24 points are solved by `tuned`, in the memory of an
`arena`: by `one_ply` where every move leads to a finished table, and by `retrograde` where moves go round in
circles. `counting` takes their census, and `unreachable` blanks positions that no game reaches.
"""
