"""The words that a seat may lay or take the pile with, as sets of bits, so that no step has to list them."""

from typing import Any, NamedTuple

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import (
    clear,
    count_bits,
    lowest_bit,
    new_array,
    prefetch,
    stack_array,
    without_lowest_bit,
)
from wordzoo.envs.compiled.jit import allocating, helper, inlined
from wordzoo.envs.compiled.lanes import in_all_lanes, load_lanes, store_lanes
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, MOST_LETTERS
from wordzoo.envs.lexicon.letter_counts import CHUNK_BLOCKS, CHUNK_WORDS, PLANE_SET, find_shortfalls, spellable_in_chunk
from wordzoo.envs.lucky.fitting import blank_move, complete
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.state import MOVE
from wordzoo.envs.lucky.supply import NOTHING_OWED, SUPPLY, WILD, most_cards

NOWHERE = -1


class WordSets(NamedTuple):
    """Each has a bit for every position in the letter-count index."""

    legal: Array
    plain: Array
    """Legal, and with one card for each letter whatever the choice."""
    bonus: Array
    natural: Array
    """Spelled with no wild."""
    best_with_q: Array
    """One move: the best of the legal words that are not plain."""


@allocating
def new_word_sets(index: Index) -> WordSets:
    size = index.sets.shape[1]
    sets = new_array(4 * size, np.int64)
    return WordSets(sets[:size], sets[size : 2 * size], sets[2 * size : 3 * size], sets[3 * size :], new_array(1, MOVE))


@inlined
def _below(position: int, block: int) -> int:
    """Return the bits of a block whose positions are below this one."""
    count = position - block * 64
    return -1 if count >= 64 else ~(-1 << max(count, int64(0)))


@inlined
def _having(index: Index, chunk: int, letter: int) -> Any:
    """Return the words of a chunk that have a letter, as lanes."""
    first = index.counts.first_plane[letter]
    if first == index.counts.first_plane[letter + 1]:  # no word has it
        return in_all_lanes(0)
    return load_lanes(index.counts.planes[uint64(chunk), uint64(first)], 0)


@helper
def outranks(move: Record, other: Record) -> bool:
    """The better move has more points, or else fewer wilds, or else fewer letters."""
    return (move.score, -count_bits(move.wilds), -move.length) > (other.score, -count_bits(other.wilds), -other.length)


@inlined
def move_at(settings: Record, index: Index, supply: Record, position: int, move: Record) -> bool:
    word, length = index.counts.words[position], int64(0)
    while index.counts.length_starts[length + 1] <= position:
        length += 1
    blank_move(move, int64(supply.kind), int64(word), length)
    return complete(settings, supply, index.spellings[word], int64(0), move)


@helper
def find_words(settings: Record, index: Index, supply: Record, sets: WordSets) -> tuple[int, int]:
    """Fill in all sets but `natural`. Return the position before which they hold, and the number of legal words."""
    starts, cards = index.counts.length_starts, supply.wilds
    for card in range(MOST_LETTERS):
        cards += supply.naturals[card]
    longest = max(min(min(cards, most_cards(supply, supply.total - 1)), int64(LONGEST_WORD)), int64(0))
    first, plain_end = starts[supply.fewest_letters], starts[longest + 1]
    end = starts[
        min(longest + supply.naturals[settings.q] + (supply.naturals[settings.q] > 0), int64(LONGEST_WORD)) + 1
    ]
    known, count = index.sets[index.set_of_vocabulary[supply.vocabulary]], 0
    held = supply.letters | (NOTHING_OWED < supply.owed < WILD) << max(int64(supply.owed), int64(0))
    bonus_letters = settings.bonus_letters & (-1 if settings.wild_bonus else held)
    shortfalls, wilds = stack_array(PLANE_SET, np.int64), int64(supply.wilds)
    find_shortfalls(index.counts, supply.naturals, wilds, shortfalls)
    clear(sets.best_with_q)
    sets.best_with_q[0].score = -1
    for chunk in range((end + CHUNK_WORDS - 1) // CHUNK_WORDS):
        base = chunk * CHUNK_BLOCKS
        spellable_in_chunk(index.counts, chunk, shortfalls, wilds, sets.plain[base:])
        plain, bonus, letters = load_lanes(sets.plain, base) & load_lanes(known, base), in_all_lanes(0), bonus_letters
        if NOTHING_OWED < supply.owed < WILD:
            plain = plain & _having(index, chunk, int64(supply.owed))
        store_lanes(sets.plain, base, plain)
        if chunk * CHUNK_WORDS < first or (chunk + 1) * CHUNK_WORDS > plain_end:
            for block in range(base, base + CHUNK_BLOCKS):
                sets.plain[block] &= _below(plain_end, block) & ~_below(first, block)
        store_lanes(sets.legal, base, load_lanes(sets.plain, base))
        while letters:
            bonus, letters = bonus | _having(index, chunk, lowest_bit(letters)), without_lowest_bit(letters)
        store_lanes(sets.bonus, base, bonus)
        if supply.naturals[settings.q]:
            _judge_q_words(settings, index, supply, chunk, first, end, sets)
        for block in range(CHUNK_BLOCKS):
            count += count_bits(sets.legal[uint64(base + block)])
    return end, count


@helper
def _judge_q_words(
    settings: Record, index: Index, supply: Record, chunk: int, first: int, end: int, sets: WordSets
) -> None:
    """A Q used as QU changes the number of cards, so the few words that might use one are tried one by one."""
    found, with_q = stack_array(CHUNK_BLOCKS, np.int64), stack_array(CHUNK_BLOCKS, np.int64)
    store_lanes(with_q, 0, _having(index, chunk, settings.q) & _having(index, chunk, settings.u))
    richer, move = stack_array(1, SUPPLY), stack_array(1, MOVE)[0]
    richer[0] = supply
    richer[0].naturals[settings.u] += supply.naturals[settings.q]
    shortfalls = stack_array(PLANE_SET, np.int64)
    find_shortfalls(index.counts, richer[0].naturals, int64(supply.wilds), shortfalls)
    spellable_in_chunk(index.counts, chunk, shortfalls, int64(supply.wilds), found)
    known = index.sets[index.set_of_vocabulary[supply.vocabulary]]
    for place in range(CHUNK_BLOCKS):
        block = chunk * CHUNK_BLOCKS + place
        sets.plain[block] &= ~with_q[place]
        sets.legal[block] &= ~with_q[place]
        found[place] &= with_q[place] & known[block] & _below(end, block) & ~_below(first, block)
        untried = found[place]
        while untried:
            prefetch(index.spellings[index.counts.words[block * 64 + lowest_bit(untried)]], 0)
            untried = without_lowest_bit(untried)
    for place in range(CHUNK_BLOCKS):
        block, untried = chunk * CHUNK_BLOCKS + place, found[place]
        while untried:
            bit, untried = lowest_bit(untried), without_lowest_bit(untried)
            if move_at(settings, index, supply, block * 64 + bit, move):
                sets.legal[block] |= 1 << bit
                if outranks(move, sets.best_with_q[0]):
                    sets.best_with_q[0] = move


@helper
def find_natural_words(index: Index, supply: Record, end: int, sets: WordSets) -> None:
    """Fill in `natural`. A wild on top of the pile has to be used anyway, so it counts as no wild."""
    shortfalls, wilds = stack_array(PLANE_SET, np.int64), int64(supply.owed == WILD)
    find_shortfalls(index.counts, supply.naturals, wilds, shortfalls)
    for chunk in range((end + CHUNK_WORDS - 1) // CHUNK_WORDS):
        spellable_in_chunk(index.counts, chunk, shortfalls, wilds, sets.natural[chunk * CHUNK_BLOCKS :])


@helper
def first_in_all(one: Array, two: Array, three: Array, start: int, end: int) -> int:
    """Return the first position from `start` and before `end` that is in all three sets, or NOWHERE."""
    allowed = ~_below(start, start >> 6)
    for block in range(uint64(start >> 6), uint64((end + 63) >> 6)):
        members, allowed = one[block] & two[block] & three[block] & allowed, -1
        if members:
            position = int64(block) * 64 + lowest_bit(members)
            return position if position < end else NOWHERE
    return NOWHERE


@helper
def best_new_word(settings: Record, index: Index, supply: Record, sets: WordSets, end: int, best: Array) -> None:
    """Put the top-scoring word, which must exist, first in `best`. Plain words of a length differ only by the bonus."""
    move, starts = stack_array(1, MOVE)[0], index.counts.length_starts
    best[0] = sets.best_with_q[0]
    for length in range(LONGEST_WORD + 1):
        first, last = starts[length], min(starts[length + 1], end)
        for wanted in (sets.bonus, sets.plain):
            position = first_in_all(sets.plain, wanted, wanted, first, last)
            if position != NOWHERE:
                move_at(settings, index, supply, position, move)
                if outranks(move, best[0]):
                    best[0] = move
                break
