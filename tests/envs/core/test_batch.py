"""The batch that lies under every env."""

import numpy as np
import pytest
from support import GAMES

from wordzoo.envs import GameBatch, InputError

every_game = pytest.mark.parametrize("game", GAMES)


@pytest.mark.parametrize(
    ("games", "seats", "actions", "message"),
    [
        ([2], [0], [0], "`games` must be whole numbers from 0 to 1"),
        ([0], [-1], [0], "`seats` must be"),
        ([0, 1], [0], [0], "one length"),
        ([0, 1], [0, 0], [0], "one action for each"),
        ([0, 0], [0, 0], [0, 0], "only one action"),
    ],
)
def test_the_batch_checks_its_rows(games, seats, actions, message):
    batch = GameBatch("unscrabbled", 2)
    batch.reset([0, 1])
    with pytest.raises(InputError, match=message):
        batch.step(games, seats, actions)


@every_game
def test_a_forged_move_record_is_illegal(game):
    batch, rng = GameBatch(game, illegal="raise"), np.random.default_rng(0)
    batch.reset([0])
    forged = np.frombuffer(
        rng.bytes(200 * batch.parts.rules.move_record.itemsize), batch.parts.rules.move_record
    ).copy()
    forged[0] = batch.legal_moves(0, 0).best_first().records[0]
    forged["score"][0] += 1
    for record in forged:
        with pytest.raises(InputError, match="not one of the seat's legal moves"):
            batch.step([0], [0], np.array([record]), "record")
