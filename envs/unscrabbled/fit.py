"""How well the letters on a grid fit their neighbours, and how a clear would change that.

A tile's fit is the sum of `pair_fit` over its neighbours, so its square measures the chains of three through it.
"""

from typing import NamedTuple

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import count_bits, lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.unscrabbled.letter_statistics import FRAME, LetterStatistics
from wordzoo.envs.unscrabbled.records import CELLS, EMPTY, SIDE
from wordzoo.envs.unscrabbled.rules import let_fall

# A frame around the grid spares the edges a test.
_WIDTH = SIDE + 2
FRAMED_CELLS = _WIDTH * _WIDTH
_FIRST_COLUMN = sum(1 << row * SIDE for row in range(SIDE))
_FIRST_ROW = (1 << SIDE) - 1
_FRAMED_CELL = np.array([(cell // SIDE + 1) * _WIDTH + cell % SIDE + 1 for cell in range(CELLS)])
_CELLS_BY_SIZE = np.array(
    [sum(((1 << size) - 1) << row * SIDE for row in range(size)) for size in range(SIDE + 1)], np.uint64
).view(np.int64)


class Survey(NamedTuple):
    framed: Array
    fits: Array
    vowels: float


@inlined
def _framed_cell(row: int, column: int) -> int:
    return (row + 1) * _WIDTH + column + 1


@inlined
def _fit(letters: LetterStatistics, framed: Array, cell: int) -> float:
    with_letter, fit = letters.pair_fit[framed[uint64(cell)]], np.float32(0)
    for step in (1, _WIDTH - 1, _WIDTH, _WIDTH + 1):
        fit += with_letter[framed[uint64(cell - step)]] + with_letter[framed[uint64(cell + step)]]
    return float(fit)


@helper
def survey(letters: LetterStatistics, grid: Array, size: int, framed: Array, fits: Array) -> float:
    """Fill in the framed grid and each tile's fit, and return the number of vowels."""
    vowels = 0.0
    for cell in range(FRAMED_CELLS):
        framed[cell] = FRAME
    for row in range(size):
        for column in range(size):
            framed[_framed_cell(row, column)] = grid[row * SIDE + column]
            vowels += letters.vowel[grid[row * SIDE + column]]
    for row in range(size):
        for column in range(size):
            fits[_framed_cell(row, column)] = _fit(letters, framed, _framed_cell(row, column))
    return vowels


@helper
def fit_after_clearing(
    letters: LetterStatistics, grid: Array, size: int, tiles: int, now: Survey
) -> tuple[int, float, float]:
    """How many tiles fall, and the change in the fit of all pairs and of all chains. New letters count as average."""
    framed, changed = stack_array(FRAMED_CELLS, np.uint8), tiles
    for cell in range(FRAMED_CELLS):
        framed[cell] = now.framed[cell]
    for rows in (1, 2, 4):
        changed |= _higher(changed, rows)
    fallen, columns = stack_array(CELLS, np.int8), changed & _FIRST_ROW
    for cell in range(CELLS):
        fallen[cell] = grid[cell]
    while columns:
        column, columns = lowest_bit(columns), without_lowest_bit(columns)
        opened = let_fall(fallen, size, column, tiles)
        for row in range(size):
            framed[uint64(_framed_cell(row, column))] = EMPTY if row < opened else fallen[row * SIDE + column]
    pairs, chains, affected = 0.0, 0.0, _with_neighbours(changed) & _CELLS_BY_SIZE[size]
    while affected:
        cell, affected = lowest_bit(affected), without_lowest_bit(affected)
        before, after = now.fits[uint64(_FRAMED_CELL[cell])], _fit(letters, framed, _FRAMED_CELL[cell])
        pairs, chains = pairs + (after - before) / 2, chains + (after - before) * (after + before)
    return count_bits(changed & ~tiles), pairs, chains


@inlined
def _higher(tiles: int, rows: int) -> int:
    return int64(uint64(tiles) >> uint64(rows * SIDE))  # type: ignore[no-any-return]


@inlined
def _with_neighbours(tiles: int) -> int:
    """Of tiles that reach up to the top of their columns."""
    tiles |= tiles << SIDE
    return tiles | (tiles << 1) & ~_FIRST_COLUMN | int64(uint64(tiles & ~_FIRST_COLUMN) >> uint64(1))  # type: ignore[no-any-return]
