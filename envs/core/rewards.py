"""The reward modes, each as a running total that a step's reward is the change of."""

from wordzoo.envs.arrays import Array
from wordzoo.envs.core.game import AnyGame


def win_shares(scores: Array) -> Array:
    """By game and seat: equal top totals share the win."""
    winners = scores == scores.max(axis=1, keepdims=True)
    shares: Array = winners / winners.sum(axis=1, keepdims=True)
    return shares


def payoffs(game: AnyGame, games: Array) -> Array:
    scores: Array = game.players["score"][games]
    players = scores.shape[1]
    if game.options.reward == "margin" and players > 1:
        scores -= (scores.sum(axis=1, keepdims=True) - scores) / (players - 1)
    elif game.options.reward == "win":
        ended = game.states["over"][games] | game.states["truncated"][games]
        scores = (win_shares(scores) - 1 / players) * ended[:, None] + 0.0  # adding zero turns -0.0 into 0.0
    return scores
