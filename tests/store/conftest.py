import pytest
from support import sample_graph
from support.stores import ENGINES, new_prefix

from notables.store import export_graph, import_graph


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """An embedded graph of two articles and some knowledge. Only read it."""
    sample_graph.build(folder := tmp_path_factory.mktemp("sample"))
    return str(folder)


@pytest.fixture(scope="session")
def sample_export(sample, tmp_path_factory):
    export_graph(folder := tmp_path_factory.mktemp("export"), sample)
    return folder


@pytest.fixture(scope="session")
def sample_on_neo4j(neo4j_server, sample_export):
    with new_prefix(neo4j_server) as address:
        import_graph(sample_export, address)
        yield address


@pytest.fixture(params=ENGINES)
def either_sample(request):
    return request.getfixturevalue("sample_on_neo4j" if request.param == "neo4j" else "sample")
