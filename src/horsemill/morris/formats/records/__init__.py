"""Records of games, read as a stream.

tokens.py splits lines into tokens, with titles.py to tell prose from moves. gathering.py groups the tokens
into one `Record` a game, in which nothing is checked yet. reader.py makes a `Game` of each: rules_of.py says
which rules it has, and replay.py plays its moves, comments and variations.
"""
