"""`greedy`'s seats, played on until another seat is to act."""

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.core.bookkeeping import count_move, next_to_act, truncate_if_late
from wordzoo.envs.core.records import PLAYS, GreedySeats
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.unscrabbled.generator import new_workspace
from wordzoo.envs.unscrabbled.picking import last_best, list_known
from wordzoo.envs.unscrabbled.rules import choose


@kernel
def play_on(
    start: int,
    stop: int,
    rules: Record,
    graph: WordGraph,
    needed: Array,
    states: Array,
    players: Array,
    seats: GreedySeats,
) -> None:
    work = new_workspace(0)
    for game in seats.games[start:stop]:
        state, table, owned = states[game], players[game], seats.owned[game]
        seat = next_to_act(table, owned, int64(0))
        while seat >= 0:
            work, count = list_known(work, rules, graph, needed, table[seat], seats.vocabulary, True)
            count_move(table[seat])
            choose(rules, graph, needed, state, table, seat, work.moves[last_best(work.moves, count)], int64(PLAYS))
            truncate_if_late(state, table, seats.turn_limit)
            seat = next_to_act(table, owned, seat)
