"""Listing every move on a grid.

Paths grow breadth first from one queue. Unlike a depth-first walk, that loop has no branch that depends on the letters,
and its loads do not wait on one another.
"""

from typing import NamedTuple

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import (
    choose_bits,
    count_bits,
    high_half,
    lowest_bit,
    new_array,
    prefetch,
    stack_array,
    without_lowest_bit,
)
from wordzoo.envs.compiled.jit import allocating, helper, inlined
from wordzoo.envs.errors import InputError
from wordzoo.envs.lexicon.graph import ROOT_EDGE, WordGraph, ends_word, first_edge
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.unscrabbled.marks import DOUBLE_LETTER, DOUBLE_WORD
from wordzoo.envs.unscrabbled.scoring import doubled, word_score
from wordzoo.envs.unscrabbled.state import MOVE, Setup
from wordzoo.envs.unscrabbled.tiles import TILE_TABLES, VALUE_SHIFT, index_tiles, tiles_that_continue

MOST_PATHS = 2**22
TOO_MANY_PATHS = f"This grid and lexicon have more than the limit of {MOST_PATHS:,} paths toward words."

_FIRST_CAPACITY = 2**13
_OVERFLOW = -1
# A path's sums are one integer: the word id in its low half, then the letter values, then the first letter.
_FIRST_LETTER_SHIFT = 56
_PATH = record_type(("node", "i8"), ("tiles", "i8"), ("untried", "i8"), ("sums", "i8"))
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Workspace(NamedTuple):
    paths: Array
    moves: Array
    seen: Array


@allocating
def new_workspace(capacity: int) -> Workspace:
    """Return room for this many paths, or for the usual number if that is more."""
    capacity = capacity if capacity > _FIRST_CAPACITY else _FIRST_CAPACITY
    if capacity > MOST_PATHS:
        raise InputError(TOO_MANY_PATHS)
    return Workspace(new_array(capacity, _PATH), new_array(capacity, MOVE), new_array(4 * capacity, np.int32))


@allocating
def generate(
    work: Workspace, setup: Setup, grid: Array, marks: Array, vocabulary: int, best: bool
) -> tuple[Workspace, int]:
    """Return the workspace, grown if need be, and the number of moves at the start of its list. Short words are first.

    With `best`, the list leaves out the words that are too short to reach the top score.
    """
    while True:
        paths = _find_words(work, setup.graph, setup.settings[0], grid, marks)
        if paths != _OVERFLOW:
            first = 0
            while first < paths and count_bits(work.moves[first].tiles) < setup.settings[0].min_letters:
                first += 1
            if best:
                first = _first_contender(work.moves, first, paths, setup, marks, vocabulary)
            count = _keep_moves(work, first, paths, setup.settings[0], setup.min_vocabulary, vocabulary)
            for place in range(count if marks[DOUBLE_WORD] else 0):
                move = work.moves[place]
                move.score = doubled(move.score, count_bits(move.tiles & marks[DOUBLE_WORD]))
            return work, count
        work = new_workspace(2 * len(work.paths))


@helper
def _find_words(work: Workspace, graph: WordGraph, settings: Record, grid: Array, marks: Array) -> int:
    """List every path that spells a word, with its sums in place of a score and its last letter in place of a word."""
    paths, found, tables = work.paths, work.moves, stack_array(1, TILE_TABLES)[0]
    index_tiles(settings, grid, marks, tables)
    root, head, tail, count = graph.edges[ROOT_EDGE], 0, 0, 0
    starts = tiles_that_continue(tables, root)
    while starts:
        cell, starts = lowest_bit(starts), without_lowest_bit(starts)
        _store(paths[tail], root, int64(0), 1 << cell, tables.letter[cell] << _FIRST_LETTER_SHIFT)
        tail += 1
    untried = paths[0].untried
    while head < tail:
        room = len(paths) - 1 - max(tail, count)
        if room <= 0:
            return _OVERFLOW
        while room and head < tail:
            path = paths[uint64(head)]
            cell, untried = lowest_bit(untried), without_lowest_bit(untried)
            edge = uint64(first_edge(path.node) + count_bits(path.node & tables.earlier_letters[cell]))
            node, tiles = graph.edges[edge], path.tiles | 1 << cell
            sums = path.sums + graph.skipped[edge] + tables.value[cell]
            # Both lists are always written to, and grow only if the entry is wanted.
            word = found[uint64(count)]
            word.tiles, word.score, word.word = tiles, sums, tables.letter[cell]
            count += ends_word(node)
            onward = tiles_that_continue(tables, node) & tables.neighbours[cell] & ~tiles
            _store(paths[uint64(tail)], node, tiles, onward, sums)
            tail += onward != 0
            prefetch(graph.edges, first_edge(node))
            prefetch(graph.skipped, first_edge(node))
            # The next path is read whether or not this one is done, so that the load does not wait for the answer.
            done, waiting = untried == 0, paths[uint64(head + 1)].untried
            head, room, untried = head + done, room - 1, choose_bits(done, waiting, untried)
    return count


@inlined
def _store(path: Record, node: int, tiles: int, untried: int, sums: int) -> None:
    path.node, path.tiles, path.untried, path.sums = node, tiles, untried, sums


@inlined
def _score(settings: Record, tiles: int, sums: int, last_letter: int) -> int:
    value, same_ends = sums >> VALUE_SHIFT & 0xFFFFFF, sums >> _FIRST_LETTER_SHIFT == last_letter
    return word_score(settings, value, count_bits(tiles), same_ends)


@helper
def _first_contender(found: Array, first: int, paths: int, setup: Setup, marks: Array, vocabulary: int) -> int:
    """Going from the longest listed path down, return the first that might score as much as the best."""
    settings, min_vocabulary, best = setup.settings[0], setup.min_vocabulary, 0
    doublings = count_bits(marks[DOUBLE_WORD]) + (marks[DOUBLE_LETTER] != 0)
    for index in range(paths - 1, first - 1, -1):
        path = found[index]
        length = count_bits(path.tiles)
        if doubled(settings.ceilings[length], min(doublings, length)) < best:
            return index + 1
        if vocabulary >= RAREST_TIER or min_vocabulary[path.score & 0xFFFFFFFF] <= vocabulary:
            score = _score(settings, path.tiles, path.score, path.word)
            best = max(best, doubled(score, count_bits(path.tiles & marks[DOUBLE_WORD])))
    return first


@helper
def _keep_moves(
    work: Workspace, first: int, paths: int, settings: Record, min_vocabulary: Array, vocabulary: int
) -> int:
    """Turn the listed paths into scored moves: one for each word and set of tiles, within the vocabulary."""
    moves, seen, slots, count = work.moves, work.seen, 64, 0
    while slots < min(8 * (paths - first), len(seen)):
        slots *= 2
    for slot in range(slots):
        seen[slot] = -1
    for index in range(first, paths):
        tiles, sums, last_letter = moves[index].tiles, moves[index].score, moves[index].word
        word = sums & 0xFFFFFFFF
        if vocabulary < RAREST_TIER and min_vocabulary[word] > vocabulary:
            continue
        key = uint64(tiles ^ high_half(tiles) ^ (word << 7)) * _HASH_MULTIPLIER
        slot = high_half(int64(key)) & (slots - 1)
        while seen[slot] >= 0 and (moves[seen[slot]].tiles != tiles or moves[seen[slot]].word != word):
            slot = (slot + 1) & (slots - 1)
        if seen[slot] < 0:
            seen[slot] = count
            move = moves[count]
            move.tiles, move.word, move.length = tiles, word, count_bits(tiles)
            move.score = _score(settings, tiles, sums, last_letter)
            count += 1
    return count
