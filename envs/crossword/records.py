"""The crossword games' state and moves as kernels hold them.

A square is `row * 15 + column`. A tile on the board or in a move is its letter's code, plus `BLANK_FLAG` for a blank.
A rack or a bag is a count for each letter, then the blanks.
"""

from wordzoo.envs.arrays import record_type
from wordzoo.envs.core.records import player_type, state_type

SIDE = 15
SQUARES = SIDE * SIDE
CENTRE = SQUARES // 2
RACK_SIZE = 7
NO_TILE = -1
BLANK = 26
BLANK_FLAG = 32
LETTER_BITS = BLANK_FLAG - 1
TILE_WIDTH = 6
TILE_BITS = (1 << TILE_WIDTH) - 1
NO_LIMIT = 2**62

MOVE = record_type(
    ("tiles", "i8"),  # the new ones in reading order, TILE_WIDTH bits each from the lowest up
    ("score", "i4"),
    ("word", "i4"),  # NO_WORD until something needs it
    ("square", "i2"),  # of the first new tile
    ("before", "i1"),  # the letters of the word ahead of that tile
    ("length", "i1"),
    ("count", "i1"),  # of new tiles: none is a pass
    ("down", "?"),
    ("repeats_score", "?"),  # in DreamOriginal: a later move in the list has the same word and score
    ("repeats_word", "?"),  # the same, at any score
)
STATE = state_type(
    ("waiting", "i8"),
    ("idle_turns", "i8"),
    ("top_total", "i8"),  # of each turn's top legal move
    ("board", "i1", SQUARES),
    ("rack", "i8", BLANK + 1),
    ("bag", "i8", BLANK + 1),
)
PLAYER = player_type(
    1 + RACK_SIZE,
    ("score_residue", "f8"),  # what `score` has lost to rounding
    ("face_total", "i8"),  # of its best move each turn
    ("listed", "i4"),
    ("forfeited", "?"),
)
RULES = record_type(
    ("values", "i8", 2 * BLANK_FLAG),
    ("letter_premiums", "i1", SQUARES),
    ("word_premiums", "i1", SQUARES),
    ("tiles", "i8", BLANK + 1),
    ("bonus", "i8"),
    ("max_idle_turns", "i8"),
    ("words_per_turn", "i8"),
    ("min_letters", "i8"),
    ("min_points", "i8"),
    ("fresh_rack", "?"),
    ("top_takes_all", "?"),
)
