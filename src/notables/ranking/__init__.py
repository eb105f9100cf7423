"""Who belongs on a timeline: the corpus, the models, their evaluation, and rankings with reasons."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
