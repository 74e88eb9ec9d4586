"""What many games say about a player.

entries.py reviews each game, and adding.py adds the reviews up into the values of totals.py. advice.py picks
from them what to practise. sections.py puts a report into words and tables, which the terminal prints and
page.py sets as HTML, with plots.py and in the frame of paper.py.
"""
