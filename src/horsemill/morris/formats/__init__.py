"""Text to positions and games and back, one module a format. Nothing here touches a file.

The names of `__init__.pyi` stand behind the text methods of `Position` and `Game`. They load on first use,
so the rules import no format.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
