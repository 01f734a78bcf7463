"""The reward modes. Each is a running total, and a reward is how much that has changed since it was last paid."""

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper, kernel

REWARD_MODES = ("points", "margin", "win", "log_points")
_MARGIN, _WIN, _LOG_POINTS = map(REWARD_MODES.index, ("margin", "win", "log_points"))


def win_shares(scores: Array) -> Array:
    """Return each seat's share of the win `(games, seats)`. Equal top totals share it."""
    winners = scores == scores.max(axis=1, keepdims=True)
    shares: Array = winners / winners.sum(axis=1, keepdims=True)
    return shares


@helper
def pay(state: Record, players: Array, mode: int, earned: Array) -> None:
    """Write in `earned` `(seats,)` how much each seat's running total has changed since it was last paid."""
    count, total, top, winners = len(players), 0.0, -np.inf, 0
    for seat in range(count):
        score = players[seat].score
        winners = 1 if score > top else winners + (score == top)
        total, top = total + score, score if score > top else top
    for seat in range(count):
        due = players[seat].score
        if mode == _MARGIN and count > 1:
            due -= (total - due) / (count - 1)
        elif mode == _WIN:
            due = (due == top) / winners - 1 / count if state.over or state.truncated else 0.0
        elif mode == _LOG_POINTS:
            due = np.log1p(due) if due >= 0 else -np.log1p(-due)
        earned[seat], players[seat].paid = due - players[seat].paid, due


@kernel
def collect(states: Array, players: Array, games: Array, mode: int, earned: Array) -> None:
    for row in range(len(games)):
        pay(states[games[row]], players[games[row]], mode, earned[row])
