"""What a move does besides scoring, for a page that shows it before it is played."""

from typing import NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.unscrabbled.inspection import kernel_setup
from wordzoo.envs.unscrabbled.marks import cleared_by
from wordzoo.envs.unscrabbled.notation import as_flags
from wordzoo.envs.unscrabbled.scoring import turns_gained


class Effects(NamedTuple):
    turns: int
    """The change in the seat's turns left."""
    blasted: list[int]
    """The tiles that clear though they are not in the word, each as `row * size + column`."""


def effects_of(batch: GameBatch, game: int, seat: int, text: str) -> Effects:
    settings, marks = kernel_setup(batch).settings[0], batch.arrays.players["marks"][game, seat]
    turns, blasted = _effects(settings, marks, batch.read_move(game, seat, text))
    return Effects(turns, np.flatnonzero(as_flags(np.array(blasted), settings["size"])).tolist())


@kernel
def _effects(settings: Record, marks: Array, move: Record) -> tuple[int, int]:
    return turns_gained(settings, marks, move), cleared_by(settings, marks, move.tiles) & ~move.tiles
