"""The columns of the observations that show a board and the steps of a placement."""

from wordzoo.envs.core.features import Column, Columns
from wordzoo.envs.crossword.board.records import RACK_SIZE

SQUARE = Columns(
    blank=Column("Whether the tile here is a blank."),
    double_letter=Column("Whether the square is empty and doubles a letter."),
    triple_letter=Column("Whether it is empty and triples a letter."),
    double_word=Column("Whether it is empty and doubles a word."),
    triple_word=Column("Whether it is empty and triples a word."),
)
"""In `board`, these follow a one-hot column for each letter."""
PENDING = Columns(
    placed=Column("Whether the unfinished move has put a tile here."),
    next=Column("Whether its next tile would go here."),
)
CHOICES = Columns(
    starts=Column("Whether the action picks the first square and the direction."),
    submits=Column("Whether it is submit."),
    passes=Column("Whether it is pass. The other actions place a tile."),
    tiles=Column("The tiles placed after the action.", RACK_SIZE),
    value=Column("The tile's value.", 10),
    blank=Column("Whether the tile is a blank."),
    vowel=Column("Whether it shows a vowel."),
    letter_premium=Column("The square's letter premium, less 1."),
    word_premium=Column("The square's word premium, less 1."),
    cross_tiles=Column("The tiles in the word that would cross here.", 5),
    cross_value=Column("Their value.", 10),
    line_value=Column("The value of the tiles that adjoin the square along the line.", 10),
    next_word_premium=Column("The highest word premium further on that the rack can reach, less 1."),
    distance_to_premium=Column("The empty squares before that premium.", RACK_SIZE),
    distance_to_tiles=Column("The tiles needed to touch one on the board, or 0 if none is in reach.", RACK_SIZE),
    room=Column("How many more tiles there is room for.", RACK_SIZE),
)
