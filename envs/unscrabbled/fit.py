"""How well the letters on a grid fit their neighbours, and how a clear would change that.

A tile's fit is the sum of `pair_fit` over its neighbours, so its square measures the chains of three through it.

The grid is held here in a frame of cells that fit nothing, which spares the edges a test.
"""

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import (
    choose_bits,
    count_bits,
    highest_bit,
    lowest_bit,
    stack_array,
    without_lowest_bit,
)
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.unscrabbled.letter_statistics import FRAME
from wordzoo.envs.unscrabbled.state import CELLS, CELLS_BY_SIZE, EMPTY, FIRST_COLUMN, SIDE

_WIDTH = SIDE + 2
_FRAMED_CELLS = _WIDTH * _WIDTH
_SPARE_CELL, _SCRATCH_CELLS = _FRAMED_CELLS, _FRAMED_CELLS + 1  # a cleared tile is put beyond the frame
_FRAMED_CELL = np.array([(cell // SIDE + 1) * _WIDTH + cell % SIDE + 1 for cell in range(CELLS)], np.uint8)

GRID_FIT = record_type(("framed", "u1", _FRAMED_CELLS), ("fits", "f4", CELLS), ("vowels", "f8"))


@inlined
def _fit(statistics: Record, framed: Array, cell: int) -> float:
    """Return the fit of the tile on a framed cell, as a float32."""
    with_letter, fit = statistics.pair_fit[framed[uint64(cell)]], np.float32(0)
    for step in (1, _WIDTH - 1, _WIDTH, _WIDTH + 1):
        fit += with_letter[framed[uint64(cell - step)]] + with_letter[framed[uint64(cell + step)]]
    return float(fit)


@helper
def measure_fit(statistics: Record, grid: Array, size: int, now: Record) -> None:
    """Fill in a `GRID_FIT`: the framed grid, each tile's fit, and the number of vowels."""
    now.vowels = 0.0
    for cell in range(_FRAMED_CELLS):
        now.framed[cell] = FRAME
    for cell in range(CELLS):
        if grid[cell] != EMPTY:
            now.framed[_FRAMED_CELL[cell]] = grid[cell]
            now.vowels += statistics.vowel[grid[cell]]
    for cell in range(CELLS):
        now.fits[cell] = _fit(statistics, now.framed, int64(_FRAMED_CELL[cell]))


@helper
def fit_after_clearing(statistics: Record, size: int, tiles: int, now: Record) -> tuple[int, float, float]:
    """Return how many tiles fall, and the change in the fit of all pairs and of all chains.

    New letters count as average ones.
    """
    framed, changed = stack_array(_SCRATCH_CELLS, np.uint8), tiles
    for cell in range(_FRAMED_CELLS):
        framed[cell] = now.framed[cell]
    for rows in (1, 2, 4):
        changed |= int64(uint64(changed) >> uint64(rows * SIDE))  # every tile above a cleared one moves
    unmoved = changed
    while unmoved:  # from the bottom up, each tile falls by the number of cleared ones below it
        cell = highest_bit(unmoved)
        unmoved ^= 1 << cell
        place, fall = uint64(_FRAMED_CELL[cell]), count_bits(tiles & FIRST_COLUMN << cell)
        framed[place] = EMPTY
        framed[uint64(choose_bits((tiles >> cell) & 1 == 1, _SPARE_CELL, int64(place) + fall * _WIDTH))] = now.framed[
            place
        ]
    pairs, chains, affected = 0.0, 0.0, _with_neighbours(changed) & CELLS_BY_SIZE[size]
    while affected:
        cell, affected = lowest_bit(affected), without_lowest_bit(affected)
        before, after = now.fits[cell], _fit(statistics, framed, int64(_FRAMED_CELL[cell]))
        pairs, chains = pairs + (after - before) / 2, chains + (after - before) * (after + before)
    return count_bits(changed & ~tiles), pairs, chains


@inlined
def _with_neighbours(tiles: int) -> int:
    """Return these tiles and their neighbours. They must reach the top of their columns, as no row above is added."""
    tiles |= tiles << SIDE
    return tiles | (tiles << 1) & ~FIRST_COLUMN | int64(uint64(tiles & ~FIRST_COLUMN) >> uint64(1))  # type: ignore[no-any-return]
