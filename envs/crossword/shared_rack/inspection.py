"""What the family's own policies may read of their worlds beyond views, and two ways to set one up."""

from typing import cast

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.crossword.shared_rack.spelling import find_best_points
from wordzoo.envs.crossword.shared_rack.stepping import Arrays, SharedRackRules


def list_lengths(batch: GameBatch) -> Array:
    """Return how many moves each seat has listed this turn, as `(games, seats)`."""
    return batch.arrays.players["listed"].copy()


def listed_moves(batch: GameBatch, games: Array | int, seat: int) -> Array:
    """Return a copy of a seat's list in these games, as `(..., places)`. `list_lengths` says how many count."""
    moves: Array = cast("Arrays", batch.arrays).lists[games, seat].copy()
    return moves


def clear_lists(batch: GameBatch) -> None:
    """Take back what every seat has listed or begun to spell. No seat's list may be closed yet."""
    batch.arrays.players["listed"] = batch.arrays.players["spelled"] = 0


def hold_reveal(batch: GameBatch) -> None:
    """Keep this turn from ever being settled, so that the lists can still be read once the last is closed."""
    batch.arrays.states["waiting"] += 1


def best_points_by_step(batch: GameBatch, seats: Array) -> Array:
    """Return the most that one seat of each game can still score after each `spell` action, as `(games, actions)`."""
    rules, games = cast("SharedRackRules", batch.parts.rules), np.arange(len(batch))
    points = np.zeros((len(batch), batch.observed_mode("spell").mask_size))
    find_best_points(rules.board_settings, rules.turn(cast("Arrays", batch.arrays), games), games, seats, points)
    return points
