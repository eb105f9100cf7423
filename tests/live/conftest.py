from contextlib import ExitStack
from pathlib import Path

import pytest
from support.services import closed_port, http_server, sparql_server

from notables import services


@pytest.fixture(autouse=True)
def _no_real_service(monkeypatch, tmp_path):
    """Every service points at a closed port of our own until a test starts one."""
    with closed_port() as address:
        for service in ("WIKIPEDIA", "WIKIDATA", "DBPEDIA", "YAGO"):
            monkeypatch.setenv(f"NOTABLES_{service}", address)
        monkeypatch.setenv("NOTABLES_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(services, "FIRST_WAIT", 0.01)
        yield


@pytest.fixture
def serve(monkeypatch):
    """Put a scripted server in the place of a service, and give the list of what it is asked."""
    with ExitStack() as servers:

        def start(service, answer):
            address, asked = servers.enter_context(http_server(answer))
            monkeypatch.setenv(f"NOTABLES_{service.upper()}", address)
            return asked

        yield start


@pytest.fixture(scope="session")
def _oxigraphs(tmp_path_factory):
    with ExitStack() as servers:
        turtles = Path(__file__).parent.glob("*.ttl")
        yield {t.stem: servers.enter_context(sparql_server(t, tmp_path_factory.mktemp(t.stem))) for t in turtles}


@pytest.fixture
def endpoints(_oxigraphs, _no_real_service, monkeypatch):
    """Real SPARQL servers with a few made-up entities in the terms of Wikidata, DBpedia and YAGO."""
    for service, address in _oxigraphs.items():
        monkeypatch.setenv(f"NOTABLES_{service.upper()}", address)
    return _oxigraphs
