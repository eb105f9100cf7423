import pytest
from support import sample_graph


@pytest.fixture(scope="session")
def tudors(tmp_path_factory):
    """An embedded graph of two articles and some knowledge. Only read it."""
    sample_graph.build(folder := tmp_path_factory.mktemp("tudors"))
    return folder
