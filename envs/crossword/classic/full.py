"""What `observe="full"` adds in the classic game: each move's word, squares, tiles and leave, and the racks' sizes."""

import numpy as np
from gymnasium.spaces import Box

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.compiled.threads import run_sliced
from wordzoo.envs.core.full import FullObserver, Shown
from wordzoo.envs.crossword.board.described import Described, describe_menu, move_boxes, slice_for
from wordzoo.envs.crossword.board.records import SIDE
from wordzoo.envs.crossword.board.spelling import FIRST_LETTER
from wordzoo.envs.crossword.classic.features import SEATS
from wordzoo.envs.crossword.classic.observer import count_ways
from wordzoo.envs.crossword.classic.state import Arrays
from wordzoo.envs.crossword.classic.stepping import ClassicRules
from wordzoo.envs.lexicon.graph import WordGraph

_ACTIONS_AFTER_THE_LETTERS = 5  # submit, pass, exchange, ? and wait


class ClassicFullObserver(FullObserver[ClassicRules]):
    seat_columns = SEATS
    counts_ways = True

    def seat_facts(self, arrays: Arrays, games: Array, seats: Array) -> Shown:
        sizes, movers = arrays.players["rack_size"], arrays.states["mover"]
        return {"rack_size": sizes[games, seats], "moves_now": movers[games] == seats}

    def move_spaces(self, slots: int) -> dict[str, Box]:
        return self.word_spaces(slots, SIDE) | move_boxes(slots, self.letters)

    def describe_moves(self, arrays: Arrays, games: Array, seats: Array, moves: Array, lengths: Array) -> Shown:
        shown = Described.empty(len(games), moves.shape[2], self.letters)
        given = self.rules.lexicon.graph, arrays, games, seats, moves, lengths, shown
        run_sliced(_describe_moves, len(games), *given, smallest=slice_for(moves.shape[2]))
        return shown.named("menu")

    def letters_of_steps(self, arrays: Arrays, games: Array, seats: Array) -> Array:
        letters = np.tile(np.arange(1, self.letters + 1, dtype=np.int8), 2)
        return np.pad(letters, (FIRST_LETTER, _ACTIONS_AFTER_THE_LETTERS))[None]

    def count_ways(self, arrays: Arrays, games: Array, seats: Array, mask: Array, ways: Array) -> None:
        count_ways(self.rules, arrays, games, seats, ways)


@kernel
def _describe_moves(
    start: int,
    stop: int,
    graph: WordGraph,
    arrays: Arrays,
    games: Array,
    seats: Array,
    moves: Array,
    lengths: Array,
    shown: Described,
) -> None:
    for row in range(start, stop):
        game, seat = games[row], seats[row]
        board, rack = arrays.states[game].board, arrays.players[game, seat].rack
        describe_menu(graph, board, rack, moves[game, seat, : lengths[row]], shown, row)
