"""A problem and its cases as a package in the Kattis problem format, which DOMjudge also reads.

The folder of each problem holds what is written by hand: `problem.toml`, with the statement and the usual
mistakes, and the programs, which are copied as they are. `sources` reads that folder, `statement` and
`figures` typeset it, and `writing` puts it on disk with the cases.
"""
