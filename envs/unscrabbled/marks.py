"""Special tiles. A grid's marks are four sets of tiles, one for each kind, and no tile is in two of them."""

from typing import NamedTuple

from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import lowest_bit, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.unscrabbled.state import CELLS_BY_SIZE, FIRST_COLUMN, MARK_KINDS, SIDE


class Kind(NamedTuple):
    sign: str
    effect: str


KINDS = {
    "double_letter": Kind("d", "its value counts twice in the mean"),
    "double_word": Kind("D", "the finished score doubles, once for each such tile"),
    "extra_turn": Kind("+", "you earn one more turn at once"),
    "blast": Kind("*", "its neighbours vanish too, but those score nothing and their marks do not act"),
}
DOUBLE_LETTER, DOUBLE_WORD, EXTRA_TURN, BLAST = range(MARK_KINDS)
SIGNS = "." + "".join(kind.sign for kind in KINDS.values())
"""A tile's sign by its code: 0 for no mark, and then the kinds from 1."""


@inlined
def with_neighbours(tiles: int) -> int:
    tiles |= (tiles << 1) & ~FIRST_COLUMN | int64(uint64(tiles & ~FIRST_COLUMN) >> uint64(1))
    return tiles | tiles << SIDE | int64(uint64(tiles) >> uint64(SIDE))  # type: ignore[no-any-return]


@inlined
def cleared_by(settings: Record, marks: Array, tiles: int) -> int:
    """Return a word's tiles, with those that its blasts take."""
    blasts = tiles & marks[BLAST]
    return tiles | with_neighbours(blasts) & CELLS_BY_SIZE[settings.size] if blasts else tiles


@helper
def after_falling(marked: int, cleared: int) -> int:
    """Return where a set of tiles lies once these tiles are cleared and the rest have fallen."""
    while cleared and marked:  # from the top down, so that no tile has moved before it is cleared
        cell, cleared = lowest_bit(cleared), without_lowest_bit(cleared)
        above = marked & FIRST_COLUMN << (cell & (SIDE - 1)) & ~(-1 << cell)
        marked = marked & ~(above | 1 << cell) | above << SIDE
    return marked
