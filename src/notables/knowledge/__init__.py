"""What is known of people and things: reading it, loading it into the graph, and asking who a name can mean."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
