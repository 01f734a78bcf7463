"""The ranges that unplayed games leave open. A policy may fail only where it is losing, so they cannot be left out."""

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.evaluation.formatting import SHARES

Range = list[float | None]
"""The least and the most that a measure can be once every game is played. An end with no bound is None."""


def open_range(measure: str, scores: Array, wins: Array, unplayed: int) -> Range:
    """`scores` and `wins` have a value for each game that was played."""
    if measure == "win_rate":
        return [float(wins.sum() + more) / (len(wins) + unplayed) for more in (0, unplayed)]
    if measure == "median":
        ends = (np.median(np.append(scores, np.full(unplayed, extreme))) for extreme in (-np.inf, np.inf))
        return [float(end) if np.isfinite(end) else None for end in ends]
    return [0.0, 1.0] if measure in SHARES else [None, None]


def range_of_difference(first: Range, second: Range) -> Range:
    return [
        None if one is None or other is None else one - other for one, other in zip(first, second[::-1], strict=True)
    ]
