"""What the family's own policies may read of their worlds beyond views, and two ways to set one up."""

from typing import cast

from wordzoo.envs.arrays import Array
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.crossword.shared_rack.stepping import Arrays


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
