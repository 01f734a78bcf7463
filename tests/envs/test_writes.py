"""A full disk or a kill leaves the earlier file whole."""

import numpy as np
import pytest
from crashing import with_room_for

from wordzoo.envs.files import write_whole
from wordzoo.envs.lexicon import store

pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


def test_a_file_cut_short_by_the_system_never_replaces_the_earlier_one(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(b"earlier")

    def refused():
        with pytest.raises(OSError, match=f"{path}'"):
            write_whole(path, bytes(5000))

    assert not with_room_for(100, refused, fatal=False)
    assert list(tmp_path.iterdir()) == [path]
    assert with_room_for(100, lambda: write_whole(path, bytes(5000)), fatal=True)
    assert path.read_bytes() == b"earlier"


def test_the_index_works_on_a_full_disk_and_after_a_kill(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDZOO_CACHE", str(tmp_path))

    def use():
        assert store.cached("digest", "part", lambda: [np.arange(1000)])[0].sum() == 499_500

    assert not with_room_for(2000, use, fatal=False)
    assert with_room_for(2000, use, fatal=True)
    assert store.load("digest", "part") is None
    use()
    assert store.load("digest", "part") is not None
