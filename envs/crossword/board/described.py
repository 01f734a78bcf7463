"""What `observe="full"` shows of each move on a board: its word, squares, tiles and leave."""

from typing import NamedTuple, Self

import numpy as np
from gymnasium.spaces import Box
from numba import int64, uint64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import choose_bits, clear, stack_array
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.core.features import code_box
from wordzoo.envs.crossword.board.layout import tile_of
from wordzoo.envs.crossword.board.records import (
    BLANK,
    BLANK_FLAG,
    KINDS,
    LETTER_BITS,
    RACK_SIZE,
    SIDE,
    SQUARES,
    TILE_BITS,
    TILE_WIDTH,
)
from wordzoo.envs.crossword.board.words import word_of
from wordzoo.envs.lexicon.graph import NO_WORD, WordGraph

_MOVES_A_SLICE = 2048


class Described(NamedTuple):
    """Each is `(rows, slots, ...)`."""

    words: Array
    letters: Array
    squares: Array
    tiles: Array
    leaves: Array

    @classmethod
    def empty(cls, rows: int, slots: int, letters: int) -> Self:
        return cls(
            np.empty((rows, slots), np.int32),
            np.empty((rows, slots, SIDE), np.int8),
            np.empty((rows, slots, RACK_SIZE), np.int16),
            np.empty((rows, slots, RACK_SIZE), np.int8),
            np.empty((rows, slots, letters + 1), np.int8),
        )

    def named(self, prefix: str) -> dict[str, Array]:
        return {f"{prefix}_{name}": array for name, array in self._asdict().items()}


def move_boxes(slots: int, letters: int) -> dict[str, Box]:
    return {
        "menu_squares": code_box(SQUARES, slots, RACK_SIZE),
        "menu_tiles": code_box(2 * letters, slots, RACK_SIZE),
        "menu_leaves": code_box(RACK_SIZE, slots, letters + 1),
    }


def slice_for(slots: int) -> int:
    """Return the fewest rows of this many moves that are worth a thread's call."""
    return max(_MOVES_A_SLICE // slots, 1)


@helper
def describe_menu(graph: WordGraph, board: Array, rack: Array, menu: Array, shown: Described, row: int) -> None:
    blanks, held = shown.leaves.shape[2] - 1, stack_array(KINDS, np.int8)  # `blanks` is also the number of letters
    clear(shown.letters[row])
    clear(shown.squares[row])
    clear(shown.tiles[row])
    clear(shown.leaves[row])
    for kind in range(blanks + 1):
        held[kind] = rack[kind if kind < blanks else BLANK]
    for slot in range(shown.words.shape[1]):
        shown.words[row, slot] = (
            word_of(graph, board, menu[slot]) if slot < len(menu) and menu[slot].length else NO_WORD
        )
    for slot in range(len(menu)):
        move, leave, letters = menu[slot], shown.leaves[row, slot], shown.letters[row, slot]
        for kind in range(blanks + 1):
            leave[uint64(kind)] = held[uint64(kind)]
        stride, waiting, placed = 1 + (SIDE - 1) * move.down, move.tiles, 0
        square = move.square - move.before * stride
        for place in range(move.length):
            lying = int64(board[uint64(square)])
            tile = choose_bits(lying < 0, waiting & TILE_BITS, lying)
            letters[uint64(place)] = (tile & LETTER_BITS) + 1
            if lying < 0:
                is_blank = tile >= BLANK_FLAG
                shown.squares[row, slot, uint64(placed)] = square + 1
                shown.tiles[row, slot, uint64(placed)] = (tile & LETTER_BITS) + 1 + blanks * is_blank
                leave[uint64(choose_bits(is_blank, blanks, tile))] -= 1
                waiting, placed = waiting >> TILE_WIDTH, placed + 1
            square += stride
        for place in range(0 if move.length else move.count):  # tiles that are given up, and not laid
            leave[min(tile_of(move, place), blanks)] -= 1
