"""Unscrabbled's targets: long words whose letters are on the grid, and would touch if the right tiles were cleared.

A tile never leaves its column or passes another, so where each letter must end up follows from where it is now.
"""

from typing import NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.unscrabbled import CELLS, EMPTY, SIDE

IMPOSSIBLE = 1000
TARGET = record_type(("worth", "f8"), ("score", "f8"), ("length", "i8"), ("digs", "i8"), ("cells", "i1", LONGEST_WORD))
FIRST_COLUMN = sum(1 << row * SIDE for row in range(SIDE))
DIG_COST = 0.25
"""What each tile still to be cleared takes off the log of a target's score."""

_CODES = EMPTY + 1
_MOST_TRIES = 2000  # for one word: a grid of few different letters has countless ways to spell it
_NEAR_COLUMNS = np.array(
    [sum(FIRST_COLUMN << other for other in range(SIDE) if abs(other - column) <= 1) for column in range(SIDE)],
    np.uint64,
).view(np.int64)


class Words(NamedTuple):
    """The words to try, best first."""

    letters: Array
    lengths: Array
    scores: Array


@inlined
def _sink(rows: Array, cell: int, least: int) -> bool:
    sinks = bool(rows[cell] < least)
    rows[cell] = max(rows[cell], least)
    return sinks


@helper
def digs_needed(cells: Array, length: int, size: int) -> int:
    """Return the fewest other tiles whose clearing makes these cells a path, or `IMPOSSIBLE`."""
    rows, tiles = stack_array(CELLS, np.int64), 0
    for cell in cells[:length]:
        rows[cell], tiles = cell // SIDE, tiles | 1 << cell
    sinking = True
    while sinking:
        sinking, before = False, cells[0]
        for cell in cells[:length]:
            sinking |= _sink(rows, cell, rows[before] - 1) | _sink(rows, before, rows[cell] - 1)
            beneath = without_lowest_bit(tiles & FIRST_COLUMN << cell)
            if beneath:
                under = lowest_bit(beneath)
                sinking |= _sink(rows, under, rows[cell] + 1) | _sink(rows, cell, rows[under] - (under - cell) // SIDE)
            if rows[cell] >= size:
                return IMPOSSIBLE
            before = cell
    digs = 0
    for column in range(size):
        if tiles & FIRST_COLUMN << column:
            top = lowest_bit(tiles & FIRST_COLUMN << column)
            digs += rows[top] - top // SIDE
    return digs


@helper
def find_targets(words: Words, grid: Array, size: int, most_digs: int, targets: Array) -> int:
    """Fill `targets` with the most promising, best first, and return how many there are."""
    tiles_of = stack_array(_CODES, np.int64)
    for letter in range(_CODES):
        tiles_of[letter] = 0
    for cell in range(CELLS):
        tiles_of[grid[cell]] |= 1 << cell
    for place in range(len(targets)):
        targets[place].worth = -np.inf
    for word in range(len(words.scores)):
        if np.log(words.scores[word]) <= targets[-1].worth:
            break
        if _has_columns(tiles_of, words.letters[word, : words.lengths[word]]):
            _try_word(words, word, tiles_of, size, most_digs, targets)
    count = 0
    for place in range(len(targets)):
        count += targets[place].worth > -np.inf
    return count


@helper
def _has_columns(tiles_of: Array, letters: Array) -> bool:
    """Return whether each letter is in or beside a column that the one before can be in. Most long words fail this."""
    near = -1
    for letter in letters:
        tiles, near = tiles_of[letter] & near, 0
        while tiles:
            near, tiles = near | _NEAR_COLUMNS[lowest_bit(tiles) % SIDE], without_lowest_bit(tiles)
    return near != 0


@helper
def _try_word(words: Words, word: int, tiles_of: Array, size: int, most_digs: int, targets: Array) -> None:
    """Depth first. A letter more never needs fewer digs, so a start that needs too many is dropped."""
    untried, used = stack_array(LONGEST_WORD, np.int64), stack_array(LONGEST_WORD, np.int64)
    found, letters = stack_array(1, TARGET)[0], words.letters[word]
    found.score, found.length = words.scores[word], words.lengths[word]
    untried[0], used[0], place, full_worth = tiles_of[letters[0]], 0, 0, np.log(found.score)
    for _ in range(_MOST_TRIES):
        while place >= 0 and not untried[place]:
            place -= 1
        if place < 0:
            return
        cell, untried[place] = lowest_bit(untried[place]), without_lowest_bit(untried[place])
        found.cells[place] = cell
        found.digs = digs_needed(found.cells, place + 1, size)
        found.worth = full_worth - DIG_COST * found.digs
        if found.digs > most_digs or found.worth <= targets[-1].worth:
            continue
        if place + 1 < found.length:
            used[place + 1], place = used[place] | 1 << cell, place + 1
            untried[place] = tiles_of[letters[place]] & _NEAR_COLUMNS[cell % SIDE] & ~used[place]
        elif found.digs:
            _rank(found, targets)


@helper
def _rank(found: Record, targets: Array) -> None:
    place = len(targets) - 1
    while place and targets[place - 1].worth < found.worth:
        targets[place] = targets[place - 1]
        place -= 1
    targets[place] = found
