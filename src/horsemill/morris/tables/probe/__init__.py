"""Reading values out of the tables.

`tablebase` takes a position to the `shelf` of open files. One that no file holds is searched down to those
that do: by `lookahead`, or by `counted` under a limit of quiet plies. `batch` does the same for arrays of
positions, on the kernels of `expansion`.
"""
