import pytest

from wansleuth.runbooks.library import Library


@pytest.fixture(scope="session")
def library():
    return Library()


@pytest.fixture
def team(tmp_path):
    """Builds a library over a team's folder that holds the given files."""

    def build(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Library(tmp_path)

    return build
