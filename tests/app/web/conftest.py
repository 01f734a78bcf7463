import pytest
from serving import servers


@pytest.fixture
def serve(monkeypatch, tmp_path):
    with servers(monkeypatch, tmp_path / "data") as start:
        yield start
