"""What a table is, and the one reader and the one writer of its file.

A position belongs to a `subspace`, which `catalog` lists and `folder` finds the file of. `index` gives its
row (the waiting side's stones, up to symmetry) and column (the mover's). `file` unpacks the block that holds
it, and `codes` says what its byte means. Under a limit of quiet plies a second file holds the `overlay`:
only what the first does not tell.

`index` has two twins: `array_index` on NumPy arrays, and `layout` for kernels. Kernels are compiled for the
24 points of `rings`, and take the lines between those as a `geometry`. `packing` makes and reads blocks.
"""
