"""Unscrabbled's state and moves as kernels hold them.

Every grid has 64 cells, and a cell holds a letter's code. A smaller grid fills the top left, and its other cells are
`EMPTY`. A set of tiles is an int64 with a bit for each cell.

         a  b  c     h
    1    0  1  2 ..  7      Tiles fall toward higher rows,
    2    8  9 10 .. 15      and new ones drop in at row 1.
    ..
    8   56 57 58 .. 63
"""

from typing import NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array, record_type
from wordzoo.envs.core.records import player_type, state_type
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, MOST_LETTERS
from wordzoo.envs.lexicon.graph import WordGraph

SIDE = 8
CELLS = SIDE * SIDE
EMPTY = MOST_LETTERS
MARK_KINDS = 4
CHANCE_UNITS = 2**30

MOVE = record_type(("tiles", "i8"), ("score", "i8"), ("word", "i4"), ("length", "i4"))
STATE = state_type(
    ("waiting", "i8"),  # how many seats have yet to choose this turn
    ("mover", "i8"),  # in the duel, whose turn it is
)
PLAYER = player_type(
    LONGEST_WORD,
    ("grid", "i1", CELLS),  # in the duel, every seat's is kept the same
    ("marks", "i8", MARK_KINDS),  # the set of tiles that carry each kind
    ("drawn", "i8", SIDE),  # how far each column is into its streams
    ("turns", "i8"),
    ("words", "i8"),
    ("finished", "?"),
    ("outcome", "i1"),  # of this turn: WAITS until the seat has chosen
    ("chosen", MOVE),
)
SETTINGS = record_type(
    ("size", "i8"),
    ("turns", "i8"),
    ("max_words", "i8"),
    ("scaled_bonus", "?"),
    ("shared_grid", "?"),
    ("has_marks", "?"),
    ("steep", "?"),
    ("builds_giants", "?"),  # the table is steep and the grid is private, so prospects look far ahead
    ("min_letters", "i8"),
    ("long_word", "i8"),
    ("same_ends", "i8"),
    ("bases", "i8", LONGEST_WORD + 1),  # by length
    ("ceilings", "i8", LONGEST_WORD + 1),  # no unmarked word of up to this length scores more
    ("values", "i8", EMPTY + 1),
    ("mark_thresholds", "i8", MARK_KINDS),  # running totals of the kinds' chances, out of CHANCE_UNITS
    ("thresholds", "i8", MOST_LETTERS),  # running totals of the letter weights
    ("vowels", "i8"),  # as bits
)

FIRST_COLUMN = sum(1 << row * SIDE for row in range(SIDE))
CELLS_BY_SIZE = np.array(
    [sum(((1 << size) - 1) << row * SIDE for row in range(size)) for size in range(SIDE + 1)], np.uint64
).view(np.int64)
NEIGHBOURS = np.array(
    [
        sum(1 << other for other in range(CELLS) if max(abs(other // 8 - cell // 8), abs(other % 8 - cell % 8)) == 1)
        for cell in range(CELLS)
    ],
    np.uint64,
).view(np.int64)


class Arrays(NamedTuple):
    states: Array
    players: Array


class Setup(NamedTuple):
    """What kernels need of the options and the lexicon."""

    settings: Array
    """One `SETTINGS` record. numba reads an array at once, but a bare record field by field, at every call."""
    graph: WordGraph
    min_vocabulary: Array
