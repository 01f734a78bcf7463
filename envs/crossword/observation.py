"""What a seat of a crossword game observes in every numbered action mode."""

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.crossword.records import BLANK, BLANK_FLAG, LETTER_BITS, NO_LIMIT, SQUARES
from wordzoo.envs.crossword.rules import count_tiles
from wordzoo.envs.letters import ALPHABET

BOARD_FEATURES = (*ALPHABET, "blank", "double_letter", "triple_letter", "double_word", "triple_word")
STATUS_FEATURES = ("bag_size", "idle_turns", "listed", "list_full", "best_listed", "log_players")


@kernel
def observe(
    start: int,
    stop: int,
    rules: Record,
    states: Array,
    players: Array,
    lists: Array,
    games: Array,
    seats: Array,
    boards: Array,
    racks: Array,
    bags: Array,
    statuses: Array,
) -> None:
    """It clears `boards` itself, so that each thread does its share."""
    for row in range(start, stop):
        state, player, board = states[games[row]], players[games[row], seats[row]], boards[row]
        board[:] = 0
        for square in range(SQUARES):
            tile = state.board[square]
            if tile >= 0:
                board[square, tile & LETTER_BITS], board[square, BLANK] = 1, tile >= BLANK_FLAG
            elif rules.letter_premiums[square] > 1:
                board[square, BLANK - 1 + rules.letter_premiums[square]] = 1
            elif rules.word_premiums[square] > 1:
                board[square, BLANK + 1 + rules.word_premiums[square]] = 1
        for kind in range(BLANK + 1):
            racks[row, kind], bags[row, kind] = state.rack[kind], state.bag[kind] / 10
        status, best = statuses[row], 0
        for place in range(player.listed):
            best = max(best, lists[games[row], seats[row], place].score)
        status[0], status[1] = count_tiles(state.bag) / 100, state.idle_turns / rules.max_idle_turns
        status[2], status[3] = (
            player.listed / 10,
            player.listed / rules.words_per_turn * (rules.words_per_turn < NO_LIMIT),
        )
        status[4], status[5] = best / 100, np.log2(players.shape[1]) / 10
