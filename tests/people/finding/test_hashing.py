import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from notables.people.finding.hashing import KeyedRows

KEYS = st.integers(0, 40) | st.integers(0, 2**32 - 1) | st.just(2**32 - 1)


@given(st.dictionaries(KEYS, st.integers(-7, 7), min_size=1), st.lists(KEYS))
def test_a_stored_table_answers_as_a_dictionary_does(known, others):
    table = KeyedRows.of(np.array(list(known), np.uint32), np.array(list(known.values()), float))
    asked = [*others, *known]
    found = KeyedRows.from_data(table.to_data()).get(np.array(asked, np.uint32))
    assert found[:, 0].tolist() == [known.get(key, 0) for key in asked]
