"""The ways in which a seat may extend its laid words."""

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits, prefetch
from wordzoo.envs.compiled.jit import helper, inlined, kernel
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky.fitting import blank_extension, complete
from wordzoo.envs.lucky.index import ADDED_LETTERS, LENGTH, LONGER_WORD, OFFSET, Index
from wordzoo.envs.lucky.records import MOVE, Q, U

_ENTRIES_AHEAD = 16  # the longer words lie far apart in memory


@helper
def is_repeat(words: Array, target: int) -> bool:
    """Whether the same word was laid before with the same cards: extending either is one move."""
    word, repeats = words[target], False
    for other in words[:target]:
        repeats |= (other.word == word.word) & (other.wilds == word.wilds) & (other.qus == word.qus)
    return repeats


@inlined
def next_entry(index: Index, supply: Record, old: Record, entry: int) -> int:
    """The first of the old word's entries from this one on that passes the quick tests, or -1."""
    held = supply.letters | (supply.naturals[Q] > 0) * (1 << U)
    longest = old.length + supply.total - 1 + supply.naturals[Q]
    for place in range(max(entry, index.first_entry[old.word]), index.first_entry[old.word + 1]):
        found = index.entries[place]
        if found[LENGTH] > longest:
            break
        if count_bits(found[ADDED_LETTERS] & ~held) <= supply.wilds and (
            supply.vocabulary >= RAREST_TIER or index.needed[found[LONGER_WORD]] <= supply.vocabulary
        ):
            return place
    return -1


@inlined
def extension_at(
    rules: Record, index: Index, supply: Record, words: Array, target: int, entry: int, move: Record
) -> bool:
    found = index.entries[entry]
    filled = blank_extension(move, words[target], target, found[LONGER_WORD], found[LENGTH], found[OFFSET])
    return complete(rules, supply, index.spellings[move.word], filled, move)


@kernel
def list_extensions(rules: Record, index: Index, supply: Record, words: Array) -> Array:
    """One move for each laid word and longer word."""
    most = 1
    for old in words:
        most += index.first_entry[old.word + 1] - index.first_entry[old.word]
    moves, count = np.empty(most, MOVE), 0
    for target in range(len(words)):
        if is_repeat(words, target):
            continue
        entry, latest = -1, -1
        while True:
            entry = next_entry(index, supply, words[target], entry + 1)
            if entry < 0:
                break
            prefetch(
                index.spellings[index.entries[min(entry + _ENTRIES_AHEAD, len(index.entries) - 1), LONGER_WORD]], 0
            )
            longer = index.entries[entry, LONGER_WORD]
            if longer != latest and extension_at(rules, index, supply, words, target, entry, moves[count]):
                count, latest = count + 1, longer
    return moves[:count]
