"""Who matters in this text? The public names are listed in ``__init__.pyi``, and imported on first use."""

import importlib

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

# `notables.names` is the public function, and also the name of a package. Python sets the attribute only on the
# package's first import, so we import it here and take the attribute away again. `from notables.names import` works.
importlib.import_module("notables.names")
del globals()["names"]
