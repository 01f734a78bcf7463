"""What the family's own policies and studies may read of a batch, beyond views. A policy reads only its worlds."""

from typing import NamedTuple, cast

import numpy as np

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.unscrabbled.prospects.columns import set_board
from wordzoo.envs.unscrabbled.prospects.records import BOARD
from wordzoo.envs.unscrabbled.state import Setup
from wordzoo.envs.unscrabbled.stepping import UnscrabbledRules


class Positions(NamedTuple):
    """Copies of each seat's position, as `(games, seats)`."""

    grids: Array
    """Letter codes `(games, seats, 64)`."""
    marks: Array
    """The set of tiles that carry each kind of mark, `(games, seats, 4)`."""
    turns_left: Array
    words_played: Array
    finished: Array
    vocabularies: Array


def positions(batch: GameBatch) -> Positions:
    fields = ("grid", "marks", "turns", "words", "finished", "vocabulary")
    return Positions(*(batch.arrays.players[field].copy() for field in fields))


def boards_after(setup: Setup, grid: Array, marks: Array, tiles: Array) -> Array:
    """Return a record with the `grid` and `marks` that each of some words leaves. Refills to come are `EMPTY`."""
    boards = np.zeros(len(tiles), BOARD)
    _set_boards(setup.settings[0], grid, marks, indices(tiles), boards)
    return boards


@kernel
def _set_boards(settings: Record, grid: Array, marks: Array, tiles: Array, boards: Array) -> None:
    for row in range(len(tiles)):
        set_board(settings, grid, marks, tiles[row], boards[row])


def kernel_setup(batch: GameBatch) -> Setup:
    """Return what `generate` and `list_moves` need to follow the batch's rules."""
    return cast("UnscrabbledRules", batch.parts.rules).setup
