"""Who matters in this text? The public names are listed in ``__init__.pyi``, and imported on first use."""

# `notables.names` is the public function, and also the name of a package. Python sets the attribute only on the
# package's first import, so we import it here and take the attribute away again. `from notables.names import` works.
__import__("notables.names")
del globals()["names"]


def __getattr__(name: str) -> object:
    """Even lazy_loader waits for the first use, since the command cannot catch Ctrl-C while this file runs."""
    import lazy_loader

    find, _, public = lazy_loader.attach_stub(__name__, __file__)
    globals().update(__getattr__=find, __all__=public)
    return public if name == "__all__" else find(name)


def __dir__() -> list[str]:
    return list(__import__(__name__).__all__)
