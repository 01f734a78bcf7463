"""`greedy`'s seats, played on to the end of the turn, when the pool needs the next rack's moves."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Record
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.core.bookkeeping import count_move, truncate_if_late
from wordzoo.envs.core.records import PLAYS, GreedySeats
from wordzoo.envs.crossword.picking import Turn, is_open
from wordzoo.envs.crossword.records import MOVE
from wordzoo.envs.crossword.rules import choose
from wordzoo.envs.crossword.turn_moves import moves_of


@kernel
def play_on(start: int, stop: int, rules: Record, turn: Turn, seats: GreedySeats) -> None:
    """A seat also stops when its list has no room, which only the caller can make."""
    a_pass, room = np.zeros(1, MOVE), turn.lists.shape[2]
    for game in seats.games[start:stop]:
        state, table = turn.states[game], turn.players[game]
        now, (first, end) = state.turn, moves_of(turn.pool, game)
        for seat in range(len(table)):
            place = end - 1  # a move that is not open stays so as the list grows
            while seats.owned[game, seat] and table[seat].to_act and table[seat].listed < room and state.turn == now:
                while place >= first and not is_open(turn, game, int64(seat), seats.vocabulary, place):
                    place -= 1
                move = turn.pool.moves[place] if place >= first else a_pass[0]
                count_move(table[seat])
                choose(rules, turn.pool, turn.states, turn.players, turn.lists, game, seat, move, int64(PLAYS))
        truncate_if_late(state, table, seats.turn_limit)
