"""A rack as the generator uses it: a set of up to seven slots, and tables over those sets."""

from typing import NamedTuple

from numba import uint64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import count_bits
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.crossword.board.records import BLANK, BLANK_FLAG, RACK_SIZE
from wordzoo.envs.lexicon.alphabet import ALL_LETTERS

SLOT_SETS = 1 << RACK_SIZE
TILE_KINDS = 2 * BLANK_FLAG


class RackTables(NamedTuple):
    playable: Array
    """For each set of slots, the tiles that they can put down, as bits."""
    slots: Array
    """For each tile, the slots that can put it down."""
    size: int
    to_go_left: Array
    """As `playable`, for the slots left after some tiles from an anchor leftwards. A search for the best narrows it."""
    to_turn: Array
    """The same, for the first tile to the right of those."""


@helper
def index_rack(rack: Array, playable: Array, slots: Array) -> int:
    """Fill in the tables, and return the number of tiles."""
    size = playable[0] = 0
    for tile in range(TILE_KINDS):
        slots[tile] = 0
    for kind in range(BLANK + 1):
        for _ in range(rack[kind]):
            tiles = ALL_LETTERS << BLANK_FLAG if kind == BLANK else 1 << kind
            for others in range(1 << size):
                playable[uint64(others + (1 << size))] = playable[others] | tiles
            for tile in range(BLANK_FLAG, TILE_KINDS) if kind == BLANK else range(kind, kind + 1):
                slots[tile] |= 1 << size
            size += 1
    return size


@helper
def narrow_tables(tables: RackTables, reaches: int, blank_letters: int) -> None:
    """Allow only the words with as many new tiles left of the anchor as `reaches` has a bit for.

    A blank may stand only for the `blank_letters`.
    """
    blanks = tables.slots[BLANK_FLAG]
    for slots in range(1 << tables.size if blanks else 0):
        shown = blank_letters * (slots & blanks != 0)
        tables.playable[slots] = tables.playable[slots] & ALL_LETTERS | shown << BLANK_FLAG
    for slots in range((1 << tables.size) - 1):
        from_here = reaches >> (tables.size - 1 - count_bits(slots))
        tables.to_go_left[slots] = tables.playable[slots] * (from_here > 1)
        tables.to_turn[slots] = tables.playable[slots] * (from_here & 1)
