"""What `observe="full"` adds in Unscrabbled: each move's word, its tiles, and the grid that it leaves."""

from typing import NamedTuple

import numpy as np
from gymnasium.spaces import Box
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import clear, lowest_bit, prefetch, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.compiled.threads import run_sliced
from wordzoo.envs.core.features import code_box, flag_box
from wordzoo.envs.core.full import FullObserver, Shown
from wordzoo.envs.core.records import PLAYS
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.lexicon.graph import NO_WORD
from wordzoo.envs.unscrabbled import spelling
from wordzoo.envs.unscrabbled.features import SEATS
from wordzoo.envs.unscrabbled.marks import after_falling, cleared_by
from wordzoo.envs.unscrabbled.notation import as_flags
from wordzoo.envs.unscrabbled.state import CELLS, MARK_KINDS, SIDE, Arrays
from wordzoo.envs.unscrabbled.stepping import UnscrabbledRules

_SLICE = 32


class _Moves(NamedTuple):
    """Each is `(rows, slots, ...)`, with a grid as one axis."""

    words: Array
    letters: Array
    tiles: Array
    grids: Array


class UnscrabbledFullObserver(FullObserver[UnscrabbledRules]):
    seat_columns, counts_ways = SEATS, True

    def __init__(self, rules: UnscrabbledRules) -> None:
        super().__init__(rules)
        self._size, self._has_marks = rules.options.size, bool(rules.options.special_tiles)

    def seat_facts(self, arrays: Arrays, games: Array, seats: Array) -> Shown:
        facts = {name: arrays.players[name][games, seats] for name in ("turns", "words", "finished")}
        return facts | {"moves_now": (arrays.states["mover"][games] == seats) & self.rules.settings["shared_grid"]}

    def own_spaces(self) -> dict[str, Box]:
        return {
            "chosen_tiles": flag_box(self._size, self._size),
            "chosen_letters": code_box(self.letters, LONGEST_WORD),
        }

    def observe_own(self, arrays: Arrays, games: Array, seats: Array) -> Shown:
        tiles = np.zeros((len(games), self._size, self._size), np.int8)
        letters = np.zeros((len(games), LONGEST_WORD), np.int8)
        if len(rows := np.flatnonzero(arrays.players["outcome"][games, seats] == PLAYS)):
            chosen = arrays.players["chosen"][games[rows], seats[rows]]
            tiles[rows] = as_flags(chosen["tiles"], self._size)
            letters[rows] = self.rules.lexicon.spellings[chosen["word"]]
        return {"chosen_tiles": tiles, "chosen_letters": letters}

    def move_spaces(self, slots: int) -> dict[str, Box]:
        shape = slots, self._size, self._size
        grids = {"menu_tiles": flag_box(*shape), "menu_grids": code_box(self.letters, *shape)}
        if self._has_marks:
            grids |= {"menu_blasted": flag_box(*shape), "menu_marks": code_box(MARK_KINDS, *shape)}
        return self.word_spaces(slots, LONGEST_WORD) | grids

    def describe_moves(self, arrays: Arrays, games: Array, seats: Array, moves: Array, lengths: Array) -> Shown:
        shape, size = (len(games), moves.shape[2]), self._size
        codes = (np.empty((*shape, width), np.int8) for width in (LONGEST_WORD, size**2, size**2))
        shown = _Moves(np.empty(shape, np.int32), *codes)
        given = self.rules.settings, self.rules.lexicon.spellings, arrays.players
        run_sliced(_describe_moves, len(games), *given, games, seats, moves, lengths, shown, smallest=_SLICE)
        return {
            "menu_words": shown.words,
            "menu_letters": shown.letters,
            "menu_tiles": shown.tiles.reshape(*shape, size, size),
            "menu_grids": shown.grids.reshape(*shape, size, size),
        } | (self._marks_after(arrays, games, seats, moves, lengths) if self._has_marks else {})

    def _marks_after(self, arrays: Arrays, games: Array, seats: Array, moves: Array, lengths: Array) -> Shown:
        blasted, marks = (np.zeros((len(games), moves.shape[2], self._size, self._size), np.int8) for _ in range(2))
        given = self.rules.settings, arrays.players, games, seats, moves, lengths
        run_sliced(_describe_marks, len(games), *given, blasted, marks, smallest=_SLICE)
        return {"menu_blasted": blasted, "menu_marks": marks}

    def letters_of_steps(self, arrays: Arrays, games: Array, seats: Array) -> Array:
        letters = np.zeros((len(games), self._size**2 + 2), np.int8)
        grids = arrays.players["grid"][games, seats].reshape(-1, SIDE, SIDE)[:, : self._size, : self._size]
        letters[:, :-2] = grids.reshape(len(games), self._size**2) + 1
        return letters

    def count_ways(self, arrays: Arrays, games: Array, seats: Array, mask: Array, ways: Array) -> None:
        run_sliced(spelling.count_ways, len(games), self.rules.setup, arrays.players, games, seats, mask, ways)


@kernel
def _describe_moves(
    start: int,
    stop: int,
    settings: Record,
    spellings: Array,
    players: Array,
    games: Array,
    seats: Array,
    moves: Array,
    lengths: Array,
    shown: _Moves,
) -> None:
    for row in range(start, stop):
        menu, player = moves[games[row], seats[row], : lengths[row]], players[games[row], seats[row]]
        _describe_menu(settings, spellings, player, menu, shown, row)


@helper
def _describe_menu(settings: Record, spellings: Array, player: Record, menu: Array, shown: _Moves, row: int) -> None:
    size, grid, words, codes = settings.size, player.grid, shown.words[row], stack_array(CELLS, np.int8)
    clear(shown.letters[row])
    clear(shown.tiles[row])
    clear(shown.grids[row])
    for place in range(size * size):
        codes[place] = grid[place // size * SIDE + place % size] + 1
    for slot in range(len(words)):
        words[slot] = menu[slot].word if slot < len(menu) else NO_WORD
    for slot in range(len(menu)):
        prefetch(spellings[words[slot]], 0)
    for slot in range(len(menu)):
        in_word, after, own = shown.tiles[row, slot], shown.grids[row, slot], menu[slot].tiles
        tiles = cleared_by(settings, player.marks, own)
        for place in range(size * size):
            after[uint64(place)] = codes[uint64(place)]
        while tiles:  # from the top down, so that no tile has moved before it is cleared
            cell, tiles = lowest_bit(tiles), without_lowest_bit(tiles)
            column, place = cell & (SIDE - 1), (cell >> 3) * size + (cell & (SIDE - 1))
            in_word[uint64(place)] = (own >> cell) & 1
            while place > column:
                after[uint64(place)], place = after[uint64(place - size)], place - size
            after[uint64(column)] = 0
        letters, spelled = shown.letters[row, slot], spellings[uint64(words[slot])]
        for place in range(LONGEST_WORD):
            letters[place] = spelled[place]


@kernel
def _describe_marks(
    start: int,
    stop: int,
    settings: Record,
    players: Array,
    games: Array,
    seats: Array,
    moves: Array,
    lengths: Array,
    blasted: Array,
    after: Array,
) -> None:
    for row in range(start, stop):
        marks = players[games[row], seats[row]].marks
        for slot in range(lengths[row]):
            own = moves[games[row], seats[row], slot].tiles
            cleared = cleared_by(settings, marks, own)
            _paint(blasted[row, slot], cleared & ~own, int64(1))
            for kind in range(MARK_KINDS):
                _paint(after[row, slot], after_falling(marks[kind], cleared), kind + 1)


@helper
def _paint(plane: Array, tiles: int, code: int) -> None:
    while tiles:
        cell, tiles = lowest_bit(tiles), without_lowest_bit(tiles)
        plane[cell // SIDE, cell % SIDE] = code
