"""Two random leapers whose leaps can be taken back, solved in the eigenvectors of their walks.

`blocks` splits a walk by the board's symmetries, and `spectrum` diagonalises each block. `modes` gives the
response of both walks to a source where they meet, and `sketch` a cheap copy of it. `method` finds the
sources, with a constant for each of the closed `classes`.
"""
