"""How well known the best-known bearer of a name is, by a table that ships with the chooser."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from notables.learn.model_files import load_model
from notables.names.forms import forms
from notables.people.choosing.story import Numbers
from notables.people.components import Component
from notables.people.finding.hashing import KeyedRows, hashes

SHIPPED = Path(__file__).with_name("fame.json.gz")
KIND, FORMAT = "fame", 1


def fame(people: Sequence[Component]) -> Numbers:
    """For each person, from 0 (unknown) to about 1, by their fullest names. A bare name has its best-known bearer's."""
    pairs = [
        (number, form.id)
        for number, person in enumerate(people)
        for name in person.names
        if name.parts.size >= min(2, person.size)
        for form in forms(name.wording)
        if form.whole
    ]
    found = np.zeros(len(people))
    np.maximum.at(found, [number for number, _ in pairs], fame_of_forms([form for _, form in pairs]))
    return found


def fame_of_forms(ids: Sequence[str]) -> Numbers:
    """For each form of a name, the fame of its best-known bearer, from 0 (unknown) to about 1."""
    return _table().get(hashes(ids))[:, 0]


@cache
def _table() -> KeyedRows:
    return KeyedRows.from_data(load_model(SHIPPED, KIND, FORMAT))
