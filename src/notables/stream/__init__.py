"""Which documents of a stream are about the entities that you follow: filtering, training and scoring."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
