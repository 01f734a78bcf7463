"""Weighing the moves of the seat whose turn it is: every legal one at a glance, and then the best few in full.

All that this reads of the other racks is their sum with the bag, which the seat can see.
"""

from typing import NamedTuple

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import borrowed, stack_array
from wordzoo.envs.compiled.jit import allocating, helper, kernel
from wordzoo.envs.crossword.classic import (
    KINDS,
    LEAVES,
    MOST_LEAVES,
    MOVE,
    RACK_SIZE,
    SQUARES,
    Wanted,
    Workspace,
    Worlds,
    count_unseen,
    guess_worths,
    keep_move,
    most_exchanged,
    new_workspace,
    number_leaves,
    place_tiles,
    rack_value,
    rank_words,
    tile_of,
    write_exchange,
)
from wordzoo.policies.crossword.classic.network import (
    GLANCE_INPUTS,
    INPUTS,
    Network,
    glance_at_leaves,
    judge,
    write_draw,
    write_leave,
    write_unseen,
)
from wordzoo.policies.crossword.classic.openings import describe_openings


class Shortlist(NamedTuple):
    """Some moves, best first, each with its points plus the value of its afterstate, as float32."""

    moves: Array
    values: Array
    margin: float
    """A move that looks this much worse than the best at a glance is left off."""


@helper
def value_leaves(
    settings: Record, network: Network, state: Record, players: Array, leaves: Record, worths: Array
) -> None:
    """Number the mover's leaves, and fill in what each is worth at a glance."""
    unseen, inputs = stack_array(KINDS, np.int16), stack_array(INPUTS, np.float32)
    number_leaves(settings.board, players[state.mover].rack, leaves)
    count_unseen(state, players, state.mover, unseen)
    if network.learned:
        write_unseen(settings, state.bag_size, unseen, inputs)
        glance_at_leaves(network, state.bag_size, leaves, inputs, worths)
    else:
        guess_worths(settings, state.bag_size, leaves, worths)
    if not state.bag_size:
        worths[0] = _worth_of_going_out(settings, unseen, len(players))


@helper
def _worth_of_going_out(settings: Record, unseen: Array, seats: int) -> float:
    return rack_value(settings, unseen) * (1 + 1 / (seats - 1) if settings.transfers else 2.0)


@allocating
def glance_at_moves(
    work: Workspace, worlds: Worlds, state: Record, players: Array, leaves: Record, worths: Array, best: Shortlist
) -> tuple[Workspace, int]:
    """Fill `best` from all the words and exchanges, and return its length. The pass is only a last resort.

    The network does not see idle turns. So where one more would end the game, it passes if that is sure to win, and
    otherwise lays a word if it can.
    """
    settings, player, exchange = worlds.settings, players[state.mover], stack_array(1, MOVE)[0]
    is_last_chance, kept = state.idle_turns + 1 >= settings.max_idle_turns, int64(0)
    if not (is_last_chance and lead_of(players, state.mover) > rack_value(settings, player.rack)):
        wanted = Wanted(leaves, worths, int64(player.vocabulary), best.margin, best.moves, best.values)
        work, kept = rank_words(work, settings.board, worlds.lexicon, state.board, player.rack, wanted)
    for leave in range(0 if is_last_chance else leaves.whole):
        is_allowed = leaves.sizes[leaves.whole - leave] <= most_exchanged(settings, state)
        if is_allowed and (not kept or worths[leave] > best.values[0] - best.margin):
            write_exchange(leaves, leave, exchange)
            kept = keep_move(best.moves, best.values, kept, exchange, worths[leave])
    if not kept:
        write_exchange(leaves, leaves.whole, exchange)
        kept = keep_move(best.moves, best.values, kept, exchange, worths[leaves.whole])
    return work, kept


@helper
def goes_out(state: Record, player: Record, move: Record) -> bool:
    return bool(move.count == player.rack_size and not state.bag_size)


@helper
def write_afterstate(
    worlds: Worlds, network: Network, state: Record, players: Array, move: Record, inputs: Array
) -> None:
    unseen, leave, board = stack_array(KINDS, np.int16), stack_array(KINDS, np.int16), stack_array(SQUARES, np.int8)
    count_unseen(state, players, state.mover, unseen)
    for kind in range(KINDS):
        leave[kind] = players[state.mover].rack[kind]
    for square in range(SQUARES):
        board[square] = state.board[square]
    drawn = min(RACK_SIZE - players[state.mover].rack_size + move.count, state.bag_size)
    if move.length:
        place_tiles(board, leave, move)
    for place in range(0 if move.length else move.count):
        leave[tile_of(move, place)] -= 1
    write_unseen(worlds.settings, state.bag_size, unseen, inputs)
    write_draw(state.bag_size - drawn * (move.length > 0), drawn, inputs)
    write_leave(leave, inputs)
    gaddag, columns = worlds.lexicon.gaddag, inputs[GLANCE_INPUTS:]
    describe_openings(worlds.settings.board, gaddag, network.habits, board, unseen, leave, columns)


@helper
def judge_moves(worlds: Worlds, network: Network, state: Record, players: Array, best: Shortlist, count: int) -> None:
    """Value the first `count` moves in full, and sort them again."""
    inputs, move = stack_array(INPUTS, np.float32), stack_array(1, MOVE)
    for place in range(count if network.learned else 0):
        move[0], value = best.moves[place], best.values[place]
        if not goes_out(state, players[state.mover], move[0]):
            write_afterstate(worlds, network, state, players, move[0], inputs)
            value = np.float32(move[0].score + judge(network, inputs))
        keep_move(best.moves, best.values, place, move[0], value)


@kernel
def appraise(start: int, stop: int, worlds: Worlds, network: Network, judged: bool, best: Shortlist) -> None:
    """Fill in `best` `(games, places)`. A place that is left over has the value minus infinity."""
    worlds, network, best = borrowed((worlds, network, best))
    work, leaves, worths = new_workspace(int64(0)), stack_array(1, LEAVES)[0], stack_array(MOST_LEAVES, np.float32)
    for game in range(start, stop):
        state, players = worlds.games[game], worlds.players[game]
        own = Shortlist(best.moves[game], best.values[game], best.margin)
        value_leaves(worlds.settings, network, state, players, leaves, worths)
        work, count = glance_at_moves(work, worlds, state, players, leaves, worths, own)
        judge_moves(worlds, network, state, players, own, count * judged)
        for place in range(count, len(own.values)):
            own.values[place] = -np.inf


@helper
def margin_of(players: Array, seat: int) -> float:
    """Return a seat's score less the mean of the others'."""
    everyone = 0.0
    for other in range(len(players)):
        everyone += players[other].score
    return players[seat].score - (everyone - players[seat].score) / (len(players) - 1)  # type: ignore[no-any-return]


@helper
def lead_of(players: Array, seat: int) -> float:
    """Return a seat's score less the best of the others'."""
    best_other = -np.inf
    for other in range(len(players)):
        if other != seat:
            best_other = max(best_other, players[other].score)
    return players[seat].score - best_other  # type: ignore[no-any-return]
