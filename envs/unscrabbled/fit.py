"""How well the letters on a grid fit their neighbours, and how a clear would change that.

A tile's fit is the sum of `pair_fit` over its neighbours, so its square measures the chains of three through it.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import highest_bit, lowest_bit, stack_array
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.unscrabbled.letter_statistics import FRAME, LetterStatistics
from wordzoo.envs.unscrabbled.records import CELLS, EMPTY, SIDE
from wordzoo.envs.unscrabbled.rules import let_fall

# A frame around the grid spares the edges a test.
_WIDTH = SIDE + 2
FRAMED_CELLS = _WIDTH * _WIDTH
_FIRST_COLUMN = sum(1 << row * SIDE for row in range(SIDE))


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
    fallen, framed = stack_array(CELLS, np.int8), stack_array(FRAMED_CELLS, np.uint8)
    for cell in range(CELLS):
        fallen[cell] = grid[cell]
    for cell in range(FRAMED_CELLS):
        framed[cell] = now.framed[cell]
    moved, columns = 0, 0
    for column in range(size):
        cleared = tiles & (_FIRST_COLUMN << column)
        if cleared:
            opened, changed = let_fall(fallen, size, column, cleared), highest_bit(cleared) // SIDE + 1
            for row in range(size):
                framed[_framed_cell(row, column)] = EMPTY if row < opened else fallen[row * SIDE + column]
            moved, columns = moved + changed - opened, columns | 1 << column
    pairs = chains = 0.0
    for row in range(min(highest_bit(tiles) // SIDE + 2, size)):
        for column in range(max(lowest_bit(columns) - 1, 0), min(highest_bit(columns) + 2, size)):
            before, after = now.fits[_framed_cell(row, column)], _fit(letters, framed, _framed_cell(row, column))
            pairs, chains = pairs + (after - before) / 2, chains + (after - before) * (after + before)
    return moved, pairs, chains
