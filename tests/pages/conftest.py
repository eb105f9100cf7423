import pytest

from notables.pages import Book, read_pages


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
    """The one page in a file of this name and content, read with the options of a `Book`."""

    def page(name, content, report=None, **options):
        (read,) = read_pages([Book(write(name, content), **options)], report)
        return read

    return page
