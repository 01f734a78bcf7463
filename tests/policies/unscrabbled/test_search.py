"""Unscrabbled's planner, and the duel's search."""

import pytest
from searching import summary


def test_the_planner_digs_out_long_words():
    planner, greedy = (summary("unscrabbled", name, games=4) for name in ("search@effort=0.25", "greedy"))
    assert planner["median"] > 3 * greedy["median"]


@pytest.mark.slow
def test_the_duel_search_beats_greedy():
    assert summary("unscrabbled_duel", "search@effort=0.25", games=60, max_words=15)["win_rate"] > 0.55
