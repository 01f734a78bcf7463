"""The board as 30 lines of cells, rows then columns, and how a word along one scores.

A word's `sums` is one integer that adds up all that its score needs, so a tile costs a multiplication and an addition:

    bits 0-19   the main word's points, before its word premiums
    bits 20-43  the cross words' points
    bits 44-47  how many double word premiums it covers
    bits 48-51  how many triple ones
"""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import helper, inlined, kernel
from wordzoo.envs.crossword.board.records import NO_TILE, RACK_SIZE, SIDE, TILE_BITS, TILE_WIDTH

LINE_CELLS = SIDE + 1  # the one between two lines is a wall
CELLS = 2 * SIDE * LINE_CELLS + 1
CELL = record_type(
    ("base", "i8"),  # a tile here adds `base + weight * value` to the sums
    ("weight", "i8"),
    ("fits", "i8"),  # the tiles that may be here, as bits
    ("fits_leftward", "i8"),  # the same, but none on an anchor: that anchor finds those moves itself
    ("given", "i8"),  # the bit of the letter that is here already, or 0
    ("empty", "i8"),  # all bits, or none if a letter is here
    ("run_value", "i4"),  # of the tiles on both sides along this line
    ("tile", "i1"),
    ("run_before", "i1"),
    ("run_after", "i1"),
    ("crossing", "i1"),  # the tiles on both sides across this line
)

_CROSS_SHIFT, _DOUBLES_SHIFT, _TRIPLES_SHIFT = 20, 44, 48
_POWERS_OF_THREE = 3 ** np.arange(16)


@inlined
def cell_at(square: int, down: int) -> int:
    row, column = square // SIDE, square % SIDE
    return ((SIDE + column) * LINE_CELLS + row if down else row * LINE_CELLS + column) + 1


@inlined
def is_down(cell: int) -> bool:
    return cell > SIDE * LINE_CELLS


@inlined
def square_at(cell: int) -> int:
    line, place = cell // LINE_CELLS, cell % LINE_CELLS - 1
    return place * SIDE + line - SIDE if is_down(cell) else line * SIDE + place


@inlined
def tile_of(move: Record, place: int) -> int:
    return (move.tiles >> (TILE_WIDTH * place)) & TILE_BITS  # type: ignore[no-any-return]


@inlined
def total(settings: Record, sums: int, tiles: int) -> int:
    main, cross = sums & ((1 << _CROSS_SHIFT) - 1), (sums & ((1 << _DOUBLES_SHIFT) - 1)) >> _CROSS_SHIFT
    factor = _POWERS_OF_THREE[(sums >> _TRIPLES_SHIFT) & 15] << ((sums >> _DOUBLES_SHIFT) & 15)
    return main * factor + cross + (settings.bonus if tiles == RACK_SIZE else 0)  # type: ignore[no-any-return]


@inlined
def multiplies_a_tile(cell: Record) -> bool:
    """Return whether a premium would multiply a tile here by more than it does the rest of the word."""
    return bool(cell.weight & ((1 << _CROSS_SHIFT) - 1) > 1 or cell.weight >> _CROSS_SHIFT > 1)


@helper
def lay_out(settings: Record, board: Array, cells: Array) -> None:
    """Fill in all of the cells but what fits in them, which needs a lexicon."""
    for wall in range(0, CELLS, LINE_CELLS):
        cells[wall].tile, cells[wall].empty = NO_TILE, -1
        cells[wall].fits = cells[wall].fits_leftward = cells[wall].given = 0
    for line in range(2 * SIDE):
        first, stride = (line * SIDE, int64(1)) if line < SIDE else (line - SIDE, int64(SIDE))
        _measure_runs(settings, board, first, stride, cells[line * LINE_CELLS + 1 :])
    for row in range(SIDE):
        for column in range(SIDE):
            across, down = cells[row * LINE_CELLS + column + 1], cells[(SIDE + column) * LINE_CELLS + row + 1]
            _price(settings, row * SIDE + column, across, down)
            _price(settings, row * SIDE + column, down, across)


@inlined
def _measure_runs(settings: Record, board: Array, first: int, stride: int, line: Array) -> None:
    tiles = value = 0
    for place in range(SIDE):
        tile, cell = board[first + place * stride], line[place]
        cell.tile, cell.run_before, cell.run_value = tile, tiles, value
        tiles, value = (tiles + 1) * (tile >= 0), (value + settings.values[tile & TILE_BITS]) * (tile >= 0)
    tiles = value = 0
    for place in range(SIDE - 1, -1, -1):
        tile, cell = line[place].tile, line[place]
        cell.run_after, cell.run_value = tiles, cell.run_value + value
        tiles, value = (tiles + 1) * (tile >= 0), (value + settings.values[tile & TILE_BITS]) * (tile >= 0)


@inlined
def _price(settings: Record, square: int, cell: Record, twin: Record) -> None:
    letter_premium, word_premium, empty = (
        settings.letter_premiums[square],
        settings.word_premiums[square],
        cell.tile < 0,
    )
    cell.crossing, cell.empty = twin.run_before + twin.run_after, -int64(empty)
    cross_factor = (word_premium << _CROSS_SHIFT) * (cell.crossing > 0)
    premiums = (word_premium == 2) * (1 << _DOUBLES_SHIFT) + (word_premium == 3) * (1 << _TRIPLES_SHIFT)
    cell.base = (twin.run_value * cross_factor + premiums) * empty + settings.values[cell.tile & TILE_BITS]
    cell.weight = letter_premium * (1 + cross_factor) * empty


@kernel
def score_placement(settings: Record, board: Array, move: Record) -> int:
    cells = stack_array(CELLS, CELL)
    lay_out(settings, board, cells)
    start, sums, placed = cell_at(move.square, move.down) - move.before, 0, 0
    for cell in range(start, start + move.length):
        sums += cells[cell].base + cells[cell].weight * settings.values[tile_of(move, placed)]
        placed += cells[cell].tile < 0
    return total(settings, sums, move.count)
