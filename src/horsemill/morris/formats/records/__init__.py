"""Records of games, read as a stream.

tokens.py splits lines into tokens. On the way, dialects.py and table.py put what other programs and
spreadsheets write into the usual notation, and titles.py tells prose from moves. gathering.py groups the
tokens into one `Record` a game, and splitting.py cuts those in which only the rules show where a game ends.
reader.py makes a `Game` of each: rules_of.py says which rules it has, replay.py plays its moves, and
played_on.py finds the draw rules that its players ignored.
"""
