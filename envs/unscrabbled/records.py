"""Unscrabbled's state and moves as kernels hold them.

Every grid has 64 cells, numbered `row * 8 + column`. A smaller one fills the top left, and its other cells are `EMPTY`.
A set of tiles is a bit for each cell.
"""

import numpy as np

from wordzoo.envs.arrays import record_type
from wordzoo.envs.core.records import player_type, state_type
from wordzoo.envs.letters import LONGEST_WORD

SIDE = 8
CELLS = SIDE * SIDE
EMPTY = 26
NO_LIMIT = 2**62

MOVE = record_type(("tiles", "i8"), ("score", "i8"), ("word", "i4"), ("length", "i4"))
STATE = state_type(("waiting", "i8"), ("mover", "i8"))
PLAYER = player_type(
    LONGEST_WORD,
    ("grid", "i1", CELLS),  # in the duel, every seat's is kept the same
    ("drawn", "i8", SIDE),  # how far each column is into its stream
    ("turns", "i8"),
    ("words", "i8"),
    ("finished", "?"),
    ("outcome", "i1"),  # of this turn: WAITS until the seat has chosen
    ("chosen", MOVE),
)
RULES = record_type(
    ("size", "i8"),
    ("turns", "i8"),
    ("max_words", "i8"),
    ("scaled_bonus", "?"),
    ("shared_grid", "?"),
    ("values", "i8", EMPTY + 1),
    ("thresholds", "i8", 26),  # running totals of the letter weights
)

NEIGHBOURS = np.array(
    [
        sum(1 << other for other in range(CELLS) if max(abs(other // 8 - cell // 8), abs(other % 8 - cell % 8)) == 1)
        for cell in range(CELLS)
    ],
    np.uint64,
).view(np.int64)
