"""95% intervals. Games on one deal are not independent, so the bootstrap draws whole deals."""

from collections.abc import Callable

import numpy as np
import scipy.stats

from wordzoo.envs.arrays import Array

CONFIDENCE = 0.95
_RESAMPLES = 2000
_DRAWS_AT_ONCE = 100_000


def interval(statistic: Callable[[Array], float], deals: Array) -> list[float] | None:
    """A percentile interval for a statistic of some games' indices. One deal gives none.

    `deals` numbers the deal of each game, and games on one deal are neighbours.
    """
    starts = np.flatnonzero(np.diff(deals, prepend=deals[0] - 1))
    if len(starts) < 2:
        return None
    games = starts[:, None] + np.arange(np.diff(starts, append=len(deals)).max())
    played = games < np.append(starts[1:], len(deals))[:, None]

    def of_deals(drawn: Array, axis: int) -> Array:
        return np.apply_along_axis(lambda deals: statistic(games[deals][played[deals]]), axis, drawn)

    result = scipy.stats.bootstrap(
        (np.arange(len(starts)),),
        of_deals,
        n_resamples=_RESAMPLES,
        batch=max(1, _DRAWS_AT_ONCE // len(starts)),
        vectorized=True,
        confidence_level=CONFIDENCE,
        method="percentile",
        rng=np.random.default_rng(0),
    )
    return [float(bound) for bound in result.confidence_interval]


def win_rate_interval(wins: Array, deals: Array) -> list[float] | None:
    """As `interval`, but a clean sweep, where every resample is the same, gets the exact binomial bound."""
    if wins.min() == wins.max() and wins[0] in (0, 1):
        count = len(np.unique(deals))
        bounds = scipy.stats.binomtest(count * int(wins[0]), count).proportion_ci(CONFIDENCE)
        return [float(bound) for bound in bounds]
    return interval(lambda games: float(wins[games].mean()), deals)
