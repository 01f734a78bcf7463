"""The pool that holds the crossword move lists of a whole batch."""

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.crossword import turn_moves


def test_lists_stay_whole_as_the_pool_is_compacted_and_grown(monkeypatch):
    monkeypatch.setattr(turn_moves, "_GAMES_AT_ONCE", 7)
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
