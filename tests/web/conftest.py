import threading

import pytest
from support.workbench import OTHER, TEXT, Client

import notables
from notables.web import Workbench


def start(graph, folder):
    """A server on two small works, in a thread."""
    for name, text in (("march.md", TEXT), ("abbeys.md", OTHER)):
        (folder / name).write_text(text, encoding="utf-8")
    notables.load([folder / "march.md", folder / "abbeys.md"], graph=graph, workers=1)
    workbench = Workbench(graph, port=0, workers=1)
    (thread := threading.Thread(target=workbench.run)).start()
    try:
        yield Client(workbench.address, graph)
    finally:
        workbench.close()
        thread.join()


@pytest.fixture(scope="module")
def _served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbench")
    yield from start(str(folder / "graph"), folder)


@pytest.fixture
def client(_served):
    """The module's one server. Afterwards its graph is put back as it was."""
    yield _served
    if kept := notables.corrections(graph=_served.graph):
        notables.correct(kept, graph=_served.graph, undo=True)
    if added := _served.works() - {"The March", "The Abbeys"}:
        notables.remove(added, graph=_served.graph)


@pytest.fixture
def client_on_each_engine(graph, tmp_path):
    yield from start(graph, tmp_path)
