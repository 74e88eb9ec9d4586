"""The rules of a turn for kernels, under any rule set.

keys.py turns a position into two integers, its *key* and its *bars*, and a move into one. rulebook.py turns
`Rules` into a record of look-up tables. With those, generator.py lists and plays moves.
"""
