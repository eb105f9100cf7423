import re

import pytest
from support.generated import FILES, ROOT

from notables.store.schema import schema


@pytest.mark.parametrize("name", FILES)
def test_a_generated_file_is_current(name):
    assert (ROOT / name).read_bytes() == FILES[name](), "run `python tests/support/generated.py`"


def test_the_stylesheet_gives_each_label_its_own_colour_and_a_caption_that_it_has():
    stylesheet = (ROOT / "graph" / "browser" / "style.grass").read_text()
    styles = re.findall(r'node\.(\w+) \{\s+color: (#\w{6});[^}]*caption: "\{(\w+)\}";\s+\}', stylesheet)
    assert {label for label, _, _ in styles} == schema().nodes.keys()
    assert len({colour for _, colour, _ in styles}) == len(styles)
    assert all(caption in schema().nodes[label].columns for label, _, caption in styles)
