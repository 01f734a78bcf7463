"""Input past a limit is refused before it is parsed."""

import io


def test_too_long_a_position_on_the_standard_input(wordzoo, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"CATS\n" * 4 + b" " * 2**20 + b"CATS")))
    assert "over the limit of 1,048,576 bytes" in wordzoo("solve", "unscrabbled", "-")[2]
