"""Why a mistake is one.

refuting.py asks for two lines of best play: the one after the mistake, and the one that was missed.
blows.py finds the first damage in a line by the plain rules. explaining.py picks the cause, and cuts the
lines where it shows. wording.py says it as a player would. The results are in refutation.py.
"""
