"""Two pieces move in turn, and the first to land on the other wins: odds, length and fairness.

>>> solution = solve(Game(white="knight", black="king", board="8x8"))
>>> solution.odds("a1", "h8").verdict
'white'
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
