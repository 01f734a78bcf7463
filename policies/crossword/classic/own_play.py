"""Games in which the Appraiser plays every seat, and what it should learn from each of their moves."""

import numpy as np
from numba import int64

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import borrowed, stack_array
from wordzoo.envs.compiled.jit import allocating, helper, kernel
from wordzoo.envs.compiled.randomness import mix
from wordzoo.envs.compiled.threads import HEAVY_SLICE, run_sliced
from wordzoo.envs.crossword.classic import (
    LEAVES,
    MOST_LEAVES,
    MOST_SEATS,
    MOVE,
    Workspace,
    Worlds,
    leave_of,
    make_move,
    new_workspace,
    worlds_of,
)
from wordzoo.policies.crossword.classic.appraising import (
    Shortlist,
    glance_at_moves,
    goes_out,
    margin_of,
    value_leaves,
    write_afterstate,
)
from wordzoo.policies.crossword.classic.network import INPUTS, POINTS_A_UNIT, Network, judge, network_of
from wordzoo.policies.networks.compiled import OwnGames

_MOST_TURNS = 64
"""A longer game is cut off here, and the network's own values stand for the rest."""
_CANDIDATES, _MARGIN = 3, 5.0
_NOISE_STREAM = -7
_TURN = record_type(
    ("inputs", "f4", INPUTS),
    ("target", "f4"),
    ("is_example", "?"),
    ("seat", "i8"),
    ("margins", "f8", MOST_SEATS),  # each seat's, once the move's points are counted
    ("value", "f8"),  # of the move's afterstate
    ("regret", "f8"),  # how much better the best move looked
)


def play_itself(weights: dict[str, Array], batch: GameBatch, temperature: float, td_lambda: float) -> OwnGames:
    worlds, turns = worlds_of(batch), np.zeros((len(batch), _MOST_TURNS), _TURN)
    network = network_of(weights, batch.options.lexicon)
    run_sliced(_play, len(batch), worlds, network, temperature, td_lambda, turns, smallest=HEAVY_SLICE)
    chosen = turns["is_example"]
    return OwnGames(turns["inputs"][chosen], turns["target"][chosen] / POINTS_A_UNIT, worlds.players["score"][:, 0])


@kernel
def _play(
    start: int, stop: int, worlds: Worlds, network: Network, temperature: float, td_lambda: float, turns: Array
) -> None:
    worlds, network, turns = borrowed((worlds, network, turns))
    work = new_workspace(int64(0))
    for game in range(start, stop):
        state, players, count = worlds.games[game], worlds.players[game], 0
        while not state.over and count < _MOST_TURNS:
            work = _take_turn(work, worlds, network, state, players, temperature, turns[game, count])
            count += 1
        _find_targets(state, players, td_lambda, turns[game, :count])


@allocating
def _take_turn(
    work: Workspace, worlds: Worlds, network: Network, state: Record, players: Array, temperature: float, turn: Record
) -> Workspace:
    """Explore by adding Gumbel noise to each leave's worth, which tries leaves in proportion to a softmax.

    The glance alone chooses. That is quicker, and it shows the judge the careless openings that it must learn to shun.
    """
    leaves, worths = stack_array(1, LEAVES)[0], stack_array(MOST_LEAVES, np.float32)
    noise, stream = stack_array(MOST_LEAVES, np.float32), mix(mix(state.seed, int64(_NOISE_STREAM)), state.turn)
    best = Shortlist(stack_array(_CANDIDATES, MOVE), stack_array(_CANDIDATES, np.float32), _MARGIN)
    value_leaves(worlds.settings, network, state, players, leaves, worths)
    for leave in range(leaves.whole + 1):
        noise[leave] = -temperature * np.log(-np.log(((mix(stream, leave) >> 40) + 0.5) / 2**23))
        noise[leave] *= leave > 0 or state.bag_size > 0  # going out is worth a known amount
        worths[leave] += noise[leave]
    work, count = glance_at_moves(work, worlds, state, players, leaves, worths, best)
    move, turn.seat = best.moves[0], state.mover
    for place in range(count):
        best.values[place] -= noise[leave_of(leaves, best.moves[place])]
        turn.regret = max(turn.regret, best.values[place] - best.values[0])
    turn.value, turn.is_example = worths[0], not goes_out(state, players[state.mover], move)
    if turn.is_example:
        write_afterstate(worlds, network, state, players, move, turn.inputs)
        turn.value = judge(network, turn.inputs)
    players[turn.seat].score += move.score
    for seat in range(len(players)):
        turn.margins[seat] = margin_of(players, seat)
    players[turn.seat].score -= move.score
    make_move(worlds.settings, state, players, move)
    return work


@helper
def _find_targets(state: Record, players: Array, td_lambda: float, turns: Array) -> None:
    """Work out each seat's lambda returns backwards. Each regret is given back, so exploring does not bias them."""
    for seat in range(len(players)):
        outlook, known = margin_of(players, seat), state.over  # the final margin, as it looks from the turn in hand
        for place in range(len(turns) - 1, -1, -1):
            turn = turns[place]
            if turn.seat != seat:
                outlook -= turn.regret / (len(players) - 1)
                continue
            own_guess = turn.margins[seat] + turn.value
            turn.target, turn.is_example = outlook - turn.margins[seat], turn.is_example and known
            outlook, known = own_guess + (td_lambda * (outlook - own_guess) if known else 0.0) + turn.regret, True
