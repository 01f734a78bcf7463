"""Cross-checks and anchors: which tiles fit where, and the squares that every move must touch."""

from numba import int64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import lowest_bit, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.crossword.board.layout import LINE_CELLS, cell_at, is_down, square_at
from wordzoo.envs.crossword.board.records import BLANK_FLAG, LETTER_BITS, SIDE
from wordzoo.envs.lexicon.alphabet import ALL_LETTERS
from wordzoo.envs.lexicon.graph import ROOT_EDGE, TURN, edge_of, ends_word, follow

_CENTRE_ACROSS = (SIDE // 2) * LINE_CELLS + SIDE // 2 + 1
_CENTRE_DOWN = _CENTRE_ACROSS + SIDE * LINE_CELLS


@inlined
def with_blanks(letters: int) -> int:
    """Return the tiles, natural or blank, that show these letters."""
    return (letters & ALL_LETTERS) | (letters & ALL_LETTERS) << BLANK_FLAG


@inlined
def follow_tiles(gaddag: Array, node: int, cells: Array, first: int, count: int, step: int) -> int:
    for place in range(count):
        node = follow(gaddag, node, cells[first + place * step].tile & LETTER_BITS)
    return node


@helper
def find_anchors(gaddag: Array, cells: Array, usable: int, anchors: Array) -> int:
    """Fill in what fits each cell among the usable letters, and list the anchors where something does."""
    count, any_tile = 0, False
    for line in range(2 * SIDE):
        for index in range(line * LINE_CELLS + 1, (line + 1) * LINE_CELLS):
            cell = cells[index]
            cell.given = (cell.tile >= 0) * (1 << (cell.tile & LETTER_BITS))
            cell.fits = cell.fits_leftward = cell.given if cell.tile >= 0 else with_blanks(usable)
            any_tile |= cell.tile >= 0
            anchors[count] = index
            count += (cell.tile < 0) & (cell.crossing + cell.run_before + cell.run_after > 0)
    if not any_tile:
        anchors[0], anchors[1], count = _CENTRE_ACROSS, _CENTRE_DOWN, 2
    kept = 0
    for place in range(count):
        index = anchors[place]
        cell = cells[index]
        if cell.crossing:
            cell.fits = with_blanks(
                _cross_check(gaddag, cells, cell_at(square_at(index), int64(not is_down(index))), usable)
            )
        cell.fits_leftward, anchors[kept] = 0, index
        kept += cell.fits != 0
    return kept


@inlined
def _cross_check(gaddag: Array, cells: Array, gap: int, usable: int) -> int:
    """Return the letters that make a word of the tiles on both sides of a gap."""
    before, after = int64(cells[gap].run_before), int64(cells[gap].run_after)
    if before:
        node = follow(gaddag, follow_tiles(gaddag, gaddag[ROOT_EDGE], cells, gap - 1, before, int64(-1)), int64(TURN))
    else:
        node, after = follow_tiles(gaddag, gaddag[ROOT_EDGE], cells, gap + after, after, int64(-1)), 0
    fits, untried = 0, node & usable
    while untried:
        letter, untried = lowest_bit(untried), without_lowest_bit(untried)
        fits |= (
            ends_word(follow_tiles(gaddag, gaddag[edge_of(node, letter)], cells, gap + 1, after, int64(1))) << letter
        )
    return fits
