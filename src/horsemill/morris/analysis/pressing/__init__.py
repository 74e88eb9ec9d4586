"""Making the opponent's life hard, among moves of equal value.

erring.py is a model of how players err: it gives each move of a position the chance that it is played.
pressure.py follows the likely play for a few turns, and adds up the chance that the opponent goes wrong.
The model only ranks moves. What they are worth always comes from valuation.py, or from a search.
"""
