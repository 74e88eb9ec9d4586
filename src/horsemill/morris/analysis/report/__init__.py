"""What many games say about a player.

adding.py reviews each game and adds the reviews up, into the values of totals.py. advice.py picks from them
what to practise. sections.py puts a report into words and tables, which the terminal prints and page.py sets
as HTML, with the plots of plots.py.
"""
