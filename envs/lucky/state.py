"""LUCKY's state and moves as kernels hold them.

A card is its letter's code, and a hand is a count for each code. A word on the table is the move that laid it. Its
`wilds` and `qus` have a bit for each letter, from the first: (QU)IlT has `qus` 0b00001 and `wilds` 0b01000.
"""

from typing import NamedTuple

from wordzoo.envs.arrays import Array, record_type
from wordzoo.envs.core.records import player_type, state_type
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, MOST_LETTERS

MOST_CARDS = 210
MOST_PLAYERS = 4
FEWEST_CARDS = 3
FEWEST_LETTERS, FEWEST_LETTERS_IF_FROZEN = 3, 4
LONG_WORD = 7
"""The designer's `out_letters`."""
LENGTH_RANGES = 8
"""How many ranges of word lengths the menu goes round."""
NO_LETTER = MOST_LETTERS
"""The code in `SETTINGS` of a letter that the alphabet lacks. No card and no word has it."""

DRAW, TAKE, LAY, EXTEND, DISCARD = range(5)
KIND_NAMES = ("draw", "take", "lay", "extend", "discard")

MOVE = record_type(
    ("wilds", "i8"),  # a bit for each letter of the whole word that a wild stands for
    ("qus", "i8"),  # a bit for each Q that stands for QU
    ("score", "i4"),  # what the move adds; in a laid word, all that the word is worth
    ("word", "i4"),
    ("kind", "i1"),
    ("length", "i1"),
    ("target", "i1"),  # which laid word is extended
    ("offset", "i1"),  # where that starts in the new word
    ("card", "i1"),  # the discard
)
STATE = state_type(
    ("round", "i8"),
    ("mover", "i8"),
    ("pile_size", "i8"),
    ("stock_size", "i8"),
    ("drawn", "?"),  # the mover has drawn, or taken the pile
    ("frozen", "?"),
    ("pile", "i1", MOST_CARDS),  # bottom first, as is the stock
    ("stock", "i1", MOST_CARDS),
    ("laid_cards", "i2", MOST_LETTERS),
)
PLAYER = player_type(
    LONGEST_WORD + 2,
    ("hand", "i2", MOST_LETTERS),
    ("known", "i2", MOST_LETTERS),  # the cards of the hand that everyone saw it pick up
    ("hand_size", "i8"),
    ("word_count", "i8"),
    ("has_long_word", "?"),
)
SETTINGS = record_type(
    ("deck", "i8", MOST_LETTERS),
    ("wilds", "i8"),  # a bit for each letter whose cards are wild
    ("hand_size", "i8"),
    ("rounds", "i8"),
    ("out_stock", "i8"),
    ("letters", "i8"),  # the size of the alphabet
    ("vowels", "i8"),  # as bits
    ("bonus_letters", "i8"),  # as bits
    ("prices", "i8", LONGEST_WORD + 1),  # by the number of cards
    ("letter_bonus", "i8"),
    ("card_penalty", "i8"),
    ("out_bonus", "i8"),
    ("out_letters", "i8"),
    ("price_scale", "f8"),  # `prices.py` explains this and the next two
    ("shortest", "i8", LENGTH_RANGES),
    ("too_long", "i8", LENGTH_RANGES),
    ("q", "i8"),
    ("u", "i8"),
    ("freeze_lasts", "?"),
    ("wild_bonus", "?"),
)


class Arrays(NamedTuple):
    states: Array
    players: Array
    words: Array
    """The laid words `(games, seats, places)`. A seat's first `word_count` mean something."""
