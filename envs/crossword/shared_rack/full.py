"""What `observe="full"` adds in the shared-rack games: each move's word, tiles and leave, and the seat's own list."""

from typing import NamedTuple

import numpy as np
from gymnasium.spaces import Box
from numba import int64, uint64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import choose_bits, clear, stack_array
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.compiled.threads import run_sliced
from wordzoo.envs.core.features import code_box, feature_box
from wordzoo.envs.core.full import FullObserver, Shown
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
from wordzoo.envs.crossword.board.spelling import FIRST_LETTER
from wordzoo.envs.crossword.board.words import word_of
from wordzoo.envs.crossword.shared_rack import spelling
from wordzoo.envs.crossword.shared_rack.features import SCORE_SCALE
from wordzoo.envs.crossword.shared_rack.stepping import Arrays, SharedRackRules
from wordzoo.envs.lexicon.graph import NO_WORD, WordGraph

LONGEST_LIST_SHOWN = 256
_MOVES_A_SLICE = 2048


class _Moves(NamedTuple):
    """Each is `(rows, slots, ...)`."""

    words: Array
    letters: Array
    squares: Array
    tiles: Array
    leaves: Array


class SharedRackFullObserver(FullObserver[SharedRackRules]):
    counts_ways = True

    def __init__(self, rules: SharedRackRules) -> None:
        super().__init__(rules)
        self._list_length = min(rules.longest_list, LONGEST_LIST_SHOWN)

    def own_spaces(self) -> dict[str, Box]:
        boxes = {key.replace("menu", "chosen"): box for key, box in self.move_spaces(self._list_length).items()}
        return boxes | {"chosen_points": feature_box(self._list_length)}

    def observe_own(self, arrays: Arrays, games: Array, seats: Array) -> Shown:
        lengths = np.minimum(arrays.players["listed"][games, seats], self._list_length, dtype=np.int64)
        shown = self._describe(arrays, games, seats, arrays.lists, lengths, self._list_length)
        points, scores = (
            np.zeros(shown.words.shape, np.float32),
            arrays.lists["score"][games, seats, : self._list_length],
        )
        points[:, : scores.shape[1]] = scores / SCORE_SCALE
        return _named("chosen", shown) | {"chosen_points": points * (shown.words != NO_WORD)}

    def move_spaces(self, slots: int) -> dict[str, Box]:
        return self.word_spaces(slots, SIDE) | {
            "menu_squares": code_box(SQUARES, slots, RACK_SIZE),
            "menu_tiles": code_box(2 * self.letters, slots, RACK_SIZE),
            "menu_leaves": code_box(RACK_SIZE, slots, self.letters + 1),
        }

    def describe_moves(self, arrays: Arrays, games: Array, seats: Array, moves: Array, lengths: Array) -> Shown:
        return _named("menu", self._describe(arrays, games, seats, moves, lengths, moves.shape[2]))

    def letters_of_steps(self, arrays: Arrays, games: Array, seats: Array) -> Array:
        return np.pad(np.tile(np.arange(1, self.letters + 1, dtype=np.int8), 2), (FIRST_LETTER, 3))[None]

    def count_ways(self, arrays: Arrays, games: Array, seats: Array, mask: Array, ways: Array) -> None:
        given = self.rules.board_settings, self.rules.turn(arrays, games), games, seats
        run_sliced(spelling.count_ways, len(games), *given, ways)

    def _describe(self, arrays: Arrays, games: Array, seats: Array, moves: Array, lengths: Array, slots: int) -> _Moves:
        shape = len(games), slots
        shown = _Moves(
            np.empty(shape, np.int32),
            np.empty((*shape, SIDE), np.int8),
            np.empty((*shape, RACK_SIZE), np.int16),
            np.empty((*shape, RACK_SIZE), np.int8),
            np.empty((*shape, self.letters + 1), np.int8),
        )
        given = self.rules.lexicon.graph, arrays.states, games, seats, moves, lengths, shown
        run_sliced(_describe_moves, len(games), *given, smallest=max(_MOVES_A_SLICE // slots, 1))
        return shown


def _named(prefix: str, shown: _Moves) -> Shown:
    return {f"{prefix}_{name}": array for name, array in shown._asdict().items()}


@kernel
def _describe_moves(
    start: int,
    stop: int,
    graph: WordGraph,
    states: Array,
    games: Array,
    seats: Array,
    moves: Array,
    lengths: Array,
    shown: _Moves,
) -> None:
    for row in range(start, stop):
        state = states[games[row]]
        _describe_menu(graph, state.board, state.rack, moves[games[row], seats[row], : lengths[row]], shown, row)


@helper
def _describe_menu(graph: WordGraph, board: Array, rack: Array, menu: Array, shown: _Moves, row: int) -> None:
    blanks, held = shown.leaves.shape[2] - 1, stack_array(KINDS, np.int8)  # `blanks` is also the number of letters
    clear(shown.letters[row])
    clear(shown.squares[row])
    clear(shown.tiles[row])
    clear(shown.leaves[row])
    for kind in range(blanks + 1):
        held[kind] = rack[kind if kind < blanks else BLANK]
    for slot in range(shown.words.shape[1]):
        shown.words[row, slot] = word_of(graph, board, menu[slot]) if slot < len(menu) and menu[slot].count else NO_WORD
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
