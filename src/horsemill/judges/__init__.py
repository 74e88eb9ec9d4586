"""The two contest problems, for contestants and teachers.

`horsemeet` and `cowboy_checkers` answer one input, in the frame of `program`. `problems/` describes each
problem and makes its cases. `package/` writes those into a Kattis problem package, and `checking/` runs
somebody's program on them.
"""
