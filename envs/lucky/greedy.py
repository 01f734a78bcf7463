"""`greedy`'s seats, played on until another seat is to act."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Record
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.core.bookkeeping import count_move, next_to_act, truncate_if_late
from wordzoo.envs.core.records import GreedySeats
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.new_words import new_word_sets
from wordzoo.envs.lucky.picking import Table, pick_best, survey
from wordzoo.envs.lucky.records import MOVE
from wordzoo.envs.lucky.rules import make_move
from wordzoo.envs.lucky.supply import SUPPLY


@kernel
def play_on(start: int, stop: int, rules: Record, index: Index, table: Table, seats: GreedySeats) -> None:
    supply, sets, picked = stack_array(1, SUPPLY)[0], new_word_sets(index), np.zeros(1, MOVE)
    for game in seats.games[start:stop]:
        players, owned = table.players[game], seats.owned[game]
        seat = next_to_act(players, owned, int64(0))
        while seat >= 0:
            found = survey(rules, index, table, game, seat, seats.vocabulary, supply, sets)
            pick_best(rules, index, players[seat], supply, sets, found, picked)
            count_move(players[seat])
            make_move(rules, index.spellings, table, game, seat, picked[0])
            truncate_if_late(table.states[game], players, seats.turn_limit)
            seat = next_to_act(players, owned, seat)
