"""What `observe="full"` adds in the shared-rack games: each move's word, tiles and leave, and the seat's own list."""

import numpy as np
from gymnasium.spaces import Box

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.compiled.threads import run_sliced
from wordzoo.envs.core.features import feature_box
from wordzoo.envs.core.full import FullObserver, Shown
from wordzoo.envs.crossword.board.described import Described, describe_menu, move_boxes, slice_for
from wordzoo.envs.crossword.board.records import (
    SIDE,
)
from wordzoo.envs.crossword.board.spelling import FIRST_LETTER
from wordzoo.envs.crossword.shared_rack import spelling
from wordzoo.envs.crossword.shared_rack.features import SCORE_SCALE
from wordzoo.envs.crossword.shared_rack.stepping import Arrays, SharedRackRules
from wordzoo.envs.lexicon.graph import NO_WORD, WordGraph

LONGEST_LIST_SHOWN = 256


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
        return shown.named("chosen") | {"chosen_points": points * (shown.words != NO_WORD)}

    def move_spaces(self, slots: int) -> dict[str, Box]:
        return self.word_spaces(slots, SIDE) | move_boxes(slots, self.letters)

    def describe_moves(self, arrays: Arrays, games: Array, seats: Array, moves: Array, lengths: Array) -> Shown:
        return self._describe(arrays, games, seats, moves, lengths, moves.shape[2]).named("menu")

    def letters_of_steps(self, arrays: Arrays, games: Array, seats: Array) -> Array:
        return np.pad(np.tile(np.arange(1, self.letters + 1, dtype=np.int8), 2), (FIRST_LETTER, 3))[None]

    def count_ways(self, arrays: Arrays, games: Array, seats: Array, mask: Array, ways: Array) -> None:
        given = self.rules.board_settings, self.rules.turn(arrays, games), games, seats
        run_sliced(spelling.count_ways, len(games), *given, ways)

    def _describe(
        self, arrays: Arrays, games: Array, seats: Array, moves: Array, lengths: Array, slots: int
    ) -> Described:
        shown = Described.empty(len(games), slots, self.letters)
        given = self.rules.lexicon.graph, arrays.states, games, seats, moves, lengths, shown
        run_sliced(_describe_moves, len(games), *given, smallest=slice_for(slots))
        return shown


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
    shown: Described,
) -> None:
    for row in range(start, stop):
        state = states[games[row]]
        describe_menu(graph, state.board, state.rack, moves[games[row], seats[row], : lengths[row]], shown, row)
