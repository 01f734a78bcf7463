"""What the kernels for prospects know of the rules, and what they fill in."""

import functools
from typing import NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.unscrabbled.letter_statistics import statistics_of_letters
from wordzoo.envs.unscrabbled.options import UnscrabbledOptions
from wordzoo.envs.unscrabbled.scoring import word_score
from wordzoo.envs.unscrabbled.state import CELLS, EMPTY, MARK_KINDS, SETTINGS, SIDE, Setup

CODES = EMPTY + 1
PATHS = 8
"""How many paths a prospect keeps. A move may spoil one and help another."""
NARROW_BEAM, USUAL_BEAM, WIDEST_BEAM = 24, 80, 400
"""How many paths of a word are tried side by side. Short prospects have few."""
MOST_WORDS_LEFT = 50
"""With more words left than this, or no limit, a seat is taken to have this many."""

# Prices are whole numbers, in eighths of the work of clearing one buried tile.
TILE_PRICE = 8
DEAREST = 128 * TILE_PRICE - 1
_PRICE_OF_A_DRAW = 0.7 * TILE_PRICE
_LEAST_CHANCE = 1e-3
_WORTH_BUILDING = 5
"""Shorter words turn up by themselves. They are prospects only if they earn a turn, or if their base is no lower."""

PROSPECT = record_type(
    ("word", "i8"),
    ("length", "i8"),
    ("value", "i8"),  # the sum over its letters
    ("same_ends", "?"),
    ("log_points", "f8"),  # with the marks of its cheapest path
    ("price", "i8"),  # of its cheapest path, with the walls
    ("paths", "i8"),
    ("columns", "i8", (PATHS, SIDE)),  # byte n of each is the code from 1 of the letter at height n, or 0
    ("walls", "i2", PATHS),  # what each path's buried tiles cost extra, for being hard to reach
    ("cells", "i1", (PATHS, LONGEST_WORD)),
)
BOARD = record_type(
    ("grid", "i1", CELLS),  # a tile that is still to fall in is `EMPTY`
    ("marks", "i8", MARK_KINDS),
    ("heights", "u1", (SIDE, CODES)),  # by column and letter, a bit for each height from the bottom that shows it
)
SEAT = record_type(("score", "f8"), ("turns", "i8"), ("words_left", "i8"), ("vocabulary", "i8"))
_LETTERS = record_type(("draws", "f4", CODES), ("price", "i8", CODES))


class LongWords(NamedTuple):
    """The words that fit the grid, with those that score most first."""

    ids: Array
    letters: Array
    lengths: Array
    log_points: Array


class Knowledge(NamedTuple):
    setup: Setup
    words: LongWords
    letters: Record
    """By letter, how many tiles are drawn on average until it comes, and the price of waiting for that."""
    statistics: Record
    beam: int


def knowledge_of(setup: Setup, options: UnscrabbledOptions, effort: float = 1) -> Knowledge:
    chances, letters = options.letter_chances(), np.zeros(1, _LETTERS)[0]
    letters["draws"][: len(chances)] = 1 / np.maximum(chances, _LEAST_CHANCE)
    letters["price"] = np.minimum(np.rint(_PRICE_OF_A_DRAW * letters["draws"]), DEAREST)
    words = _long_words(options.lexicon, setup.settings[0].tobytes())
    usual = USUAL_BEAM if setup.settings[0]["builds_giants"] else NARROW_BEAM
    beam = min(max(round(usual * effort), PATHS), WIDEST_BEAM)
    return Knowledge(setup, words, letters, statistics_of_letters(options.lexicon, chances), beam)


@functools.lru_cache(maxsize=8)
def _long_words(lexicon: Lexicon, packed: bytes) -> LongWords:
    """The settings come as bytes, which can be a cache's key."""
    settings, lengths = np.frombuffer(packed, SETTINGS).copy()[0], np.count_nonzero(lexicon.spellings, axis=1)
    bases, shortest = settings["bases"], min(settings["long_word"], _WORTH_BUILDING)
    wanted = (lengths >= shortest) | (bases >= bases[shortest])[lengths]
    ids = np.flatnonzero(wanted & (lengths >= settings["min_letters"]) & (lengths <= settings["size"] ** 2))
    letters, points = lexicon.spellings[ids].astype(np.int8) - 1, np.zeros(len(ids))
    _score_words(settings, letters, lengths[ids], points)
    order = np.argsort(-points, kind="stable")
    return LongWords(ids[order], letters[order], lengths[ids[order]], np.log1p(points[order]))


@kernel
def _score_words(settings: Record, letters: Array, lengths: Array, points: Array) -> None:
    for word in range(len(points)):
        total, length = 0, lengths[word]
        for place in range(length):
            total += settings.values[letters[word, place]]
        points[word] = word_score(settings, total, length, letters[word, 0] == letters[word, length - 1])
