"""The reward modes. Each is a running total, and a reward is how much that has changed since it was last paid."""

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.jit import kernel

REWARD_MODES = ("points", "margin", "win")
_MARGIN, _WIN = REWARD_MODES.index("margin"), REWARD_MODES.index("win")


def win_shares(scores: Array) -> Array:
    """By game and seat: equal top totals share the win."""
    winners = scores == scores.max(axis=1, keepdims=True)
    shares: Array = winners / winners.sum(axis=1, keepdims=True)
    return shares


@kernel
def collect(states: Array, players: Array, games: Array, mode: int) -> Array:
    count = players.shape[1]
    earned = np.empty((len(games), count))
    for row in range(len(games)):
        state, table = states[games[row]], players[games[row]]
        total, top, winners = 0.0, -np.inf, 0
        for seat in range(count):
            score = table[seat].score
            winners = 1 if score > top else winners + (score == top)
            total, top = total + score, max(top, score)
        for seat in range(count):
            due = table[seat].score
            if mode == _MARGIN and count > 1:
                due -= (total - due) / (count - 1)
            elif mode == _WIN:
                due = (due == top) / winners - 1 / count if state.over or state.truncated else 0.0
            earned[row, seat], table[seat].paid = due - table[seat].paid, due
    return earned
