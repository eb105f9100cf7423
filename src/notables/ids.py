"""Ids that are the same on every machine and in every run."""

from hashlib import blake2b

import orjson


def short_hash(*parts: object) -> str:
    """An id of fixed length, which is the same on every machine."""
    return blake2b(orjson.dumps(parts, default=tuple), digest_size=8).hexdigest()
