"""The price of bringing one column's letters into place, and the boards on which it is worked out."""

from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits, lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.unscrabbled.marks import after_falling, cleared_by
from wordzoo.envs.unscrabbled.prospects.records import CODES, DEAREST, TILE_PRICE
from wordzoo.envs.unscrabbled.rules import let_fall
from wordzoo.envs.unscrabbled.state import CELLS, EMPTY, MARK_KINDS, SIDE

SINKING_PRICE = 3
"""For each tile that must go so that a missing letter can sink to its cell. These lie near the top, in the open."""
_REFILL_RELIEF = 12
"""What a tile that is about to fall in takes off the price of a missing letter."""


@inlined
def lowest_letter(wanted: int) -> tuple[int, int, int]:
    """Return the height and the letter of the lowest that a column must hold, and the rest of the column."""
    shift = lowest_bit(wanted) & ~7
    return shift >> 3, ((wanted >> shift) & 0xFF) - 1, wanted & ~(0xFF << shift)


@inlined
def column_price(letters: Record, size: int, heights: Array, wanted: int) -> int:
    """Each letter takes the lowest tile that leaves enough beneath it. Above a missing letter, all are missing."""
    buried = price = 0
    while wanted:
        height, letter, wanted = lowest_letter(wanted)
        matches = int64(heights[uint64(letter)]) >> (height + buried)
        if not matches:
            refills, waiting = count_bits(int64(heights[EMPTY]) >> (height + buried)), letters.price[uint64(letter)]
            price = (
                waiting - min(refills * _REFILL_RELIEF, waiting >> 1) + SINKING_PRICE * max(size - height - buried, 0)
            )
            break
        buried += lowest_bit(matches)
    while wanted:
        _, letter, wanted = lowest_letter(wanted)
        price += letters.price[uint64(letter)]
    return min(price + TILE_PRICE * buried, DEAREST)


@helper
def set_board(settings: Record, grid: Array, marks: Array, played: int, board: Record) -> None:
    """Make `board` this grid, as it is after a word on these tiles and before any refill."""
    size, cleared = settings.size, cleared_by(settings, marks, played)
    for kind in range(MARK_KINDS):
        board.marks[kind] = after_falling(marks[kind], cleared)
    for cell in range(CELLS):
        board.grid[cell] = grid[cell]
    for column in range(size):
        index_column(size, grid, column, cleared, board.heights[column])
        for row in range(let_fall(board.grid, size, column, cleared)):
            board.grid[row * SIDE + column] = EMPTY


@helper
def index_column(size: int, grid: Array, column: int, cleared: int, heights: Array) -> None:
    for letter in range(CODES):
        heights[letter] = 0
    height = 1
    for row in range(size - 1, -1, -1):
        stays = ~(cleared >> (row * SIDE + column)) & 1
        heights[uint64(grid[uint64(row * SIDE + column)])] |= height * stays
        height <<= stays
    heights[EMPTY] |= (1 << size) - height
