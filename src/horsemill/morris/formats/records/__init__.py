"""Records of games, read as a stream.

tokens.py splits lines into tokens, with dialects.py to put other programs' lines into the usual notation and
titles.py to tell prose from moves. gathering.py groups the tokens into one `Record` a game, and splitting.py
cuts those in which only the rules show where a game ends. reader.py makes a `Game` of each: rules_of.py says
which rules it has, and replay.py plays its moves, comments and variations.
"""
