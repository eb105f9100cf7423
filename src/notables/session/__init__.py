"""Which documents a searcher wants next: ranking for the current query of a search session."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
