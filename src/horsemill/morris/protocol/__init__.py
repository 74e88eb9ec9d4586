"""Sanmill's engine protocol from both ends, and matches.

As the engine: lines.py reads the input and session.py obeys it, with the options of settings.py. actions.py
holds a game whose turn may be half done, and answers.py answers `go`.

As the host of a match: match.py plays each of the openings.py against an opponent in a child.py process,
which is another engine (guest.py) or a Python function (agent.py, run there by agent_process.py). score.py
adds up the games.
"""
