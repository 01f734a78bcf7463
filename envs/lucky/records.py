"""LUCKY's state and moves as kernels hold them. A card is its letter's code, and a hand a count for each letter."""

from wordzoo.envs.arrays import record_type
from wordzoo.envs.core.records import player_type, state_type
from wordzoo.envs.letters import ALPHABET, LONGEST_WORD

MOST_CARDS = 210
MOST_PLAYERS = 4
FEWEST_CARDS = 3
FEWEST_LETTERS, FEWEST_LETTERS_IF_FROZEN = 3, 4
LONG_WORD = 7
Q, U = ALPHABET.index("Q"), ALPHABET.index("U")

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
    ("laid_cards", "i2", 26),
)
PLAYER = player_type(
    LONGEST_WORD + 2,
    ("hand", "i2", 26),
    ("known", "i2", 26),
    ("hand_size", "i8"),
    ("word_count", "i8"),
    ("has_long_word", "?"),
)
RULES = record_type(
    ("deck", "i8", 26),
    ("wilds", "i8"),  # a bit for each letter whose cards are wild
    ("hand_size", "i8"),
    ("rounds", "i8"),
    ("out_stock", "i8"),
    ("freeze_lasts", "?"),
    ("wild_bonus", "?"),
)
