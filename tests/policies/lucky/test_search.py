"""The searches of LUCKY and its long form."""

import pytest
from searching import summary


@pytest.mark.slow
def test_the_lucky_search_beats_greedy():
    assert summary("lucky", "search@effort=0.25", games=60, lexicon="everyday")["win_rate"] > 0.55
