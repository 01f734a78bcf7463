"""A policy's results in each seat."""

from typing import Any

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.evaluation.intervals import mean_interval, win_rate_interval

MOST_SEATS = 64


def by_seat(players: int, seats: Array, scores: Array, wins: Array, deals: Array) -> dict[str, Any]:
    """Return a summary's lists by seat. The arrays have an entry for each seat that the policy held in each game.

    A seat that it never held has None. With more than `MOST_SEATS` seats, every key is None.
    """
    if players > MOST_SEATS:
        return dict.fromkeys(("games_by_seat", "mean_by_seat", "win_rate_by_seat", "intervals_by_seat"))
    held = [np.flatnonzero(seats == seat) for seat in range(players)]
    return {
        "games_by_seat": [len(own) for own in held],
        "mean_by_seat": [float(scores[own].mean()) if len(own) else None for own in held],
        "win_rate_by_seat": [float(wins[own].mean()) if len(own) else None for own in held],
        "intervals_by_seat": {
            "mean": [mean_interval(scores[own], deals[own]) for own in held],
            "win_rate": [
                win_rate_interval(wins[own], deals[own]) if len(own) and players > 1 else None for own in held
            ],
        },
    }
