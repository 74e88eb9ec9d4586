"""The estimate of a position, by small networks.

network.py says what a network reads and how it is stored. choice.py gives a rule set its three networks:
fitted ones from weights/, or else those that starter.py writes down from the board alone. estimate.py finds
a position's inputs, and vectors.py does the arithmetic.
"""
