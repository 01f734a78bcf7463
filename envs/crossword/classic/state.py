"""The state of the classic game as kernels hold it. `board/records.py` has boards, racks and moves.

An exchange is a move with tiles and no word: its `length` is 0, and its `tiles` are kinds, in the order of a rack.
"""

from typing import NamedTuple

from wordzoo.envs.arrays import Array, record_type
from wordzoo.envs.core.records import player_type, state_type
from wordzoo.envs.crossword.board.records import BOARD_SETTINGS, KINDS, RACK_SIZE, SQUARES
from wordzoo.envs.lexicon.graph import WordGraph

MOST_SEATS = 4

STATE = state_type(
    ("mover", "i8"),
    ("idle_turns", "i8"),
    ("bag_size", "i8"),
    ("board", "i1", SQUARES),
    ("bag", "i2", KINDS),  # it has no order: each draw is made afresh from the seed
)
PLAYER = player_type(1 + RACK_SIZE, ("rack_size", "i8"), ("rack", "i2", KINDS))
SETTINGS = record_type(
    ("board", BOARD_SETTINGS),
    ("tiles", "i8", KINDS),
    ("tile_worths", "f4", KINDS),  # what the rule of thumb in `leaves.py` gives for keeping each
    ("max_idle_turns", "i8"),
    ("exchange_limit", "i8"),
    ("transfers", "?"),  # whether going_out is "transfer"
)


class Arrays(NamedTuple):
    states: Array
    players: Array


class Index(NamedTuple):
    """The parts of a lexicon that the kernels read."""

    gaddag: Array
    anagrams: Array
    graph: WordGraph
    min_vocabulary: Array
