"""Nine Men's Morris and the other mill games: rules, records, perfect play and an opponent.

Each name of `__init__.pyi` is imported on first use, so that the rules load without NumPy or Numba.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
