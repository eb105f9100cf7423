"""What the text and the graph say about each person, as numbers that a model can learn from."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
