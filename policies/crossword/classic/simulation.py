"""Rollouts of candidate moves. Every candidate meets the same racks and draws, so that luck mostly cancels."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import borrowed, stack_array
from wordzoo.envs.compiled.jit import allocating, helper, kernel
from wordzoo.envs.compiled.randomness import mix
from wordzoo.envs.crossword.classic import (
    BLANK,
    LEAVES,
    MOST_LEAVES,
    MOST_SEATS,
    MOVE,
    PLAYER,
    STATE,
    Workspace,
    Worlds,
    deal_unseen,
    make_move,
    new_workspace,
)
from wordzoo.policies.crossword.classic.appraising import (
    Shortlist,
    glance_at_moves,
    judge_moves,
    lead_of,
    value_leaves,
)
from wordzoo.policies.crossword.classic.endgame import EFFORT, UNBOUNDED, Stacks, new_stacks, solve
from wordzoo.policies.crossword.classic.network import Network

ROLLOUT = record_type(
    ("lead", "f8"),  # the final lead over the best other seat, as it looks where the rollout stops
    ("tiles_left", "i8"),  # off the board by then, or 0 if the game is over
    ("work", "i8"),  # in the units of `EFFORT`
)
LAST_DRAWS = 6
"""With no more than this many tiles in the bag, a rollout goes on to the end of the game."""

WORK_A_TURN, _WORK_A_BLANK = 1000, 1200
_MOST_ROUNDS = 8


@kernel
def roll_out(
    start: int, stop: int, worlds: Worlds, network: Network, game: int, moves: Array, first_world: int, rollouts: Array
) -> None:
    """Fill in these places of `rollouts`, which runs through the moves for one world after another."""
    worlds, network = borrowed((worlds, network))
    work, stacks, seat = new_workspace(int64(0)), new_stacks(), worlds.games[game].mover
    copy, players = stack_array(1, STATE), stack_array(MOST_SEATS, PLAYER)[: worlds.players.shape[1]]
    for place in range(start, stop):
        copy[0], move, rollout = worlds.games[game], moves[place % len(moves)], rollouts[place]
        for each in range(len(players)):
            players[each] = worlds.players[game, each]
        copy[0].seed = mix(copy[0].seed, first_world + place // len(moves))
        deal_unseen(copy[0], players, seat)
        make_move(worlds.settings, copy[0], players, move)
        work = _play_on(work, stacks, worlds, network, copy[0], players, seat, rollout)


@allocating
def _play_on(
    work: Workspace,
    stacks: Stacks,
    worlds: Worlds,
    network: Network,
    state: Record,
    players: Array,
    seat: int,
    rollout: Record,
) -> Workspace:
    """Play each seat's best move at a glance until `seat` has moved again, and value where that leads."""
    leaves, worths = stack_array(1, LEAVES)[0], stack_array(MOST_LEAVES, np.float32)
    best, effort = Shortlist(stack_array(1, MOVE), stack_array(1, np.float32), 0.0), stack_array(1, EFFORT)[0]
    effort.work, effort.limit, outlook, is_over = 0, UNBOUNDED, 0.0, state.over
    last_turn = _MOST_ROUNDS * len(players) - 1
    for turn in range(0 if is_over else last_turn + 1):
        mover = state.mover
        if len(players) == 2 and not state.bag_size:
            work, value = solve(work, stacks, worlds, state, players, int64(UNBOUNDED), int64(1), effort)
            players[mover].score, is_over = players[mover].score + value, True
            break
        effort.work += WORK_A_TURN + _WORK_A_BLANK * players[mover].rack[BLANK] ** 2
        value_leaves(worlds.settings, network, state, players, leaves, worths)
        work, count = glance_at_moves(work, worlds, state, players, leaves, worths, best)
        stops = mover == seat and (state.bag_size - best.moves[0].count > LAST_DRAWS or turn == last_turn)
        judge_moves(worlds, network, state, players, best, count * stops)
        outlook = best.values[0] - best.moves[0].score
        make_move(worlds.settings, state, players, best.moves[0])
        is_over = state.over
        if is_over or stops:
            break
    rollout.lead, rollout.work = lead_of(players, seat) + (0.0 if is_over else outlook), effort.work
    rollout.tiles_left = 0 if is_over else _tiles_off_board(state, players)
    return work


@helper
def _tiles_off_board(state: Record, players: Array) -> int:
    tiles = state.bag_size
    for seat in range(len(players)):
        tiles += players[seat].rack_size
    return tiles  # type: ignore[no-any-return]
