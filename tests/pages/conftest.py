import pytest

from notables.pages import read_pages


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def page(write):
    """The one page in a file of this name and content."""

    def page(name, content, report=None):
        (read,) = read_pages([write(name, content)], report)
        return read

    return page
