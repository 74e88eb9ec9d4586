"""The kernels of the solver and of `probe_many`. Sets of stones here use the tables' own numbering."""
