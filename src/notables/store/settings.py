"""Numbers that the environment can set."""

import math
import os

from notables.errors import StoreError


def setting(name: str, default: float) -> float:
    try:
        value = float(os.environ.get(name) or default)
    except ValueError:
        value = math.nan
    if not 0 <= value <= 2**20:
        raise StoreError(f"{name} must be a number from 0 to {2**20:,}")
    return value
