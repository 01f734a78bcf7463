"""A grid as the generator uses it: tables by tile, and by set of letters."""

import numpy as np
from numba import uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import clear, lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.lexicon.alphabet import MOST_LETTERS
from wordzoo.envs.unscrabbled.marks import DOUBLE_LETTER
from wordzoo.envs.unscrabbled.state import CELLS, EMPTY, NEIGHBOURS

VALUE_SHIFT = 32
_GROUPS, _GROUP_LETTERS = 4, MOST_LETTERS // 4
_CODES = EMPTY + 1
_GROUP_SETS = 1 << _GROUP_LETTERS

TILE_TABLES = record_type(
    ("letter", "i8", CELLS),
    ("earlier_letters", "i8", CELLS),  # as bits
    ("value", "i8", CELLS),  # shifted to its place in a tally
    ("neighbours", "i8", CELLS),
    ("showing", "i8", _GROUPS * _GROUP_SETS),  # for each set of letters within a group, the tiles that show one
)


@helper
def index_tiles(settings: Record, grid: Array, marks: Array, tables: Record) -> None:
    tiles_of = stack_array(_CODES, np.int64)
    clear(tiles_of)
    for cell in range(CELLS):
        letter = grid[cell]
        tiles_of[letter] |= 1 << cell
        tables.letter[cell], tables.earlier_letters[cell] = letter, (1 << letter) - 1
        tables.value[cell] = settings.values[uint64(letter)] << VALUE_SHIFT
        tables.neighbours[cell] = NEIGHBOURS[cell]
    twice = marks[DOUBLE_LETTER]
    while twice:
        tables.value[lowest_bit(twice)] *= 2
        twice = without_lowest_bit(twice)
    for group in range(_GROUPS):
        sets = tables.showing[group * _GROUP_SETS :]
        sets[0] = 0
        for place in range(_GROUP_LETTERS):
            tiles = tiles_of[group * _GROUP_LETTERS + place]
            for smaller in range(1 << place):
                sets[uint64((1 << place) + smaller)] = sets[smaller] | tiles


@inlined
def tiles_that_continue(tables: Record, node: int) -> int:
    """Return the tiles whose letters lead on from a node."""
    tiles = 0
    for group in range(_GROUPS):
        tiles |= tables.showing[group * _GROUP_SETS + ((node >> (group * _GROUP_LETTERS)) & (_GROUP_SETS - 1))]
    return tiles
