"""What LUCKY looks up in a lexicon: the letter counts, and which words each word can grow into."""

import functools
from typing import NamedTuple

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.lexicon import store
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, MOST_LETTERS, letter_at
from wordzoo.envs.lexicon.graph import ROOT_EDGE, WordGraph, edge_of, ends_word
from wordzoo.envs.lexicon.letter_counts import CHUNK_WORDS, LetterCounts
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky.state import FEWEST_LETTERS

# The columns of an entry: a longer word, the letters that it adds as bits, where the short one starts, and its length.
LONGER_WORD, ADDED_LETTERS, OFFSET, LENGTH = range(4)
_NEAR_GROWTH = 3
_GROWS_WELL = 8


class Index(NamedTuple):
    counts: LetterCounts
    spellings: Array
    min_vocabulary: Array
    first_entry: Array
    """For each word id, where its entries start."""
    entries: Array
    """The words that hold each word, shortest first."""
    growth: Array
    """For each word id, how many of those add at most three letters."""
    sets: Array
    """Sets of positions in `counts`, as bits: the words that grow well, then those known at each vocabulary."""
    set_of_vocabulary: Array
    commonness: Array
    """For each letter, the log of its frequency in words, over the mean."""


@functools.lru_cache(maxsize=8)
def index_of(lexicon: Lexicon) -> Index:
    own = store.cached(lexicon.digest, "lucky", lambda: _build(lexicon))
    return Index(lexicon.letter_counts, lexicon.spellings, lexicon.min_vocabulary, *own)


def _build(lexicon: Lexicon) -> list[Array]:
    order, spellings = lexicon.letter_counts.words, lexicon.spellings
    # One pass counts each word's entries, and a second writes them.
    cursors, growth = np.zeros(len(order) + 1, np.int64), np.zeros(len(order), np.int32)
    _enter_words(lexicon.graph, spellings, order, cursors, np.empty((0, 4), np.int32), growth)
    first_entry = np.cumsum(cursors) - cursors
    entries = np.empty((first_entry[-1], 4), np.int32)
    _enter_words(lexicon.graph, spellings, order, first_entry.copy(), entries, growth)
    min_vocabulary, padding = lexicon.min_vocabulary[order], -len(order) % CHUNK_WORDS
    levels = np.unique(np.append(min_vocabulary, 0))
    members = [growth[order] >= _GROWS_WELL, *(min_vocabulary <= level for level in levels)]
    sets = np.stack([np.packbits(np.pad(member, (0, padding)), bitorder="little").view("<i8") for member in members])
    frequencies = np.bincount(spellings.reshape(-1), minlength=len(lexicon.alphabet) + 1)[1:] + 0.5
    commonness = np.pad(np.log(frequencies / frequencies.mean()).round(4), (0, MOST_LETTERS - len(frequencies)))
    return [
        first_entry,
        entries,
        growth,
        sets,
        np.searchsorted(levels, np.arange(RAREST_TIER + 1), "right"),
        commonness,
    ]


@kernel
def _enter_words(
    graph: WordGraph, spellings: Array, order: Array, cursors: Array, entries: Array, growth: Array
) -> None:
    for word in order:
        _enter_parts(graph, spellings[word], word, cursors, entries, growth)


@helper
def _enter_parts(graph: WordGraph, spelling: Array, word: int, cursors: Array, entries: Array, growth: Array) -> None:
    """Add an entry for this word to each shorter word inside it. With no room for `entries`, only count them."""
    length = int64(0)
    while length < LONGEST_WORD and spelling[length]:
        length += 1
    for offset in range(length):
        node, part, end = graph.edges[ROOT_EDGE], 0, int64(offset)
        while end < length and (node >> (letter_at(spelling, end))) & 1:
            edge = edge_of(node, letter_at(spelling, end))
            node, part, end = graph.edges[edge], part + graph.skipped[edge], end + 1
            if ends_word(node) and FEWEST_LETTERS <= end - offset < length:
                if len(entries):
                    entry, added = entries[cursors[part]], 0
                    for place in range(length):
                        added |= (place < offset or place >= end) * (1 << (letter_at(spelling, place)))
                    entry[LONGER_WORD], entry[ADDED_LETTERS], entry[OFFSET], entry[LENGTH] = word, added, offset, length
                    growth[part] += length - (end - offset) <= _NEAR_GROWTH
                cursors[part] += 1
