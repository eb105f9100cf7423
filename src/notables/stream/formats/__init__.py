"""The kinds of file that a stream may hold: how each is known, and how its documents are read."""
