"""The pool that holds the crossword move lists of a whole batch."""

import numpy as np
import pytest

from wordzoo.envs import GameBatch
from wordzoo.envs.crossword.shared_rack import pool


@pytest.mark.parametrize("too_small_by", [1, 50])
def test_lists_stay_whole_as_the_pool_is_compacted_and_grown(monkeypatch, too_small_by):
    """With too small a guess at the room, the kernel has to give up and be run again."""
    make_room = pool.PoolKeeper._make_room
    monkeypatch.setattr(pool.PoolKeeper, "_make_room", lambda keeper, size: make_room(keeper, size // too_small_by))
    monkeypatch.setenv("WORDZOO_THREADS", "2")
    batch, rng = GameBatch("one_percent", 40, players=1, lexicon="everyday"), np.random.default_rng(0)
    batch.reset(np.arange(40))
    for _ in range(12):
        games, seats = batch.to_act()
        batch.observe(games, seats)
        for game in games:
            assert np.array_equal(batch.legal_moves(game, 0).records, batch.clone([game]).legal_moves(0, 0).records)
        moving = rng.random(len(games)) < rng.random()
        batch.step(games[moving], seats[moving], np.zeros(moving.sum(), int))
