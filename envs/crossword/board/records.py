"""Boards, racks and moves as kernels hold them.

A square is `row * 15 + column`, so A1 is 0, B1 is 1 and H8 is 112. A board has an int8 for each square: `NO_TILE`, or a
tile. A tile is its letter's code, plus `BLANK_FLAG` for a blank. A rack or a bag is a count for each of the 32 letter
codes, and then the blanks at `BLANK`.
"""

from wordzoo.envs.arrays import record_type
from wordzoo.envs.lexicon.alphabet import MOST_LETTERS

SIDE = 15
SQUARES = SIDE * SIDE
CENTRE = SQUARES // 2
RACK_SIZE = 7
NO_TILE = -1
BLANK = BLANK_FLAG = MOST_LETTERS
KINDS = BLANK + 1
LETTER_BITS = BLANK_FLAG - 1
TILE_WIDTH = 6
TILE_BITS = (1 << TILE_WIDTH) - 1

MOVE = record_type(
    ("tiles", "i8"),  # the new ones in reading order, TILE_WIDTH bits each from the lowest up
    ("score", "i4"),
    ("word", "i4"),  # NO_WORD until something needs it
    ("square", "i2"),  # of the first new tile
    ("before", "i1"),  # the letters of the word ahead of that tile
    ("length", "i1"),
    ("count", "i1"),  # of new tiles: none is a pass
    ("down", "?"),
    ("repeats_score", "?"),  # for a game to mark: a later move in the list has the same word and score
    ("repeats_word", "?"),  # the same, at any score
)
BOARD_SETTINGS = record_type(
    ("values", "i8", 2 * BLANK_FLAG),  # by tile, so a blank's is 0
    ("letter_premiums", "i1", SQUARES),
    ("word_premiums", "i1", SQUARES),
    ("bonus", "i8"),
    ("letters", "i8"),  # the size of the alphabet
    ("vowels", "i8"),  # as bits
)
