import pytest
from support.sessions import DOCUMENTS

from notables.session import open_index


@pytest.fixture(scope="session")
def index():
    return open_index(DOCUMENTS)
