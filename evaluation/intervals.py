"""95% intervals. Games on one deal are not independent, so the bootstrap draws whole deals."""

from collections.abc import Callable

import numpy as np
import scipy.stats

from wordzoo.envs.arrays import Array

CONFIDENCE = 0.95
_RESAMPLES = 2000
_DRAWS_AT_ONCE = 100_000
_FEWEST_UNUSUAL_DEALS, _GAFFKE_DRAWS = 15, 50_000


def interval(statistic: Callable[[Array], float], deals: Array) -> list[float] | None:
    """Return a percentile bootstrap interval, or None if there is only one deal.

    `statistic` takes the indices of some games. `deals` gives each game's deal, and a deal's games must be adjacent.
    """
    starts = np.flatnonzero(np.diff(deals, prepend=deals[0] - 1))
    if len(starts) < 2:
        return None
    games = starts[:, None] + np.arange(np.diff(starts, append=len(deals)).max())
    played = games < np.append(starts[1:], len(deals))[:, None]

    def of_deals(drawn: Array, axis: int) -> Array:
        return np.apply_along_axis(lambda deals: statistic(games[deals][played[deals]]), axis, drawn)

    return _bootstrap(of_deals, len(starts))


def mean_interval(values: Array, deals: Array) -> list[float] | None:
    """Return `interval` for the mean of `values`. It is much faster, since each deal is summed only once."""
    places = np.unique(deals, return_inverse=True)[1]
    sums, counts = np.bincount(places, values), np.bincount(places)
    if len(sums) < 2:
        return None
    return _bootstrap(lambda drawn, axis: sums[drawn].sum(axis) / counts[drawn].sum(axis), len(sums))


def _bootstrap(of_deals: Callable[..., Array], deals: int) -> list[float]:
    result = scipy.stats.bootstrap(
        (np.arange(deals),),
        of_deals,
        n_resamples=_RESAMPLES,
        batch=max(1, _DRAWS_AT_ONCE // deals),
        vectorized=True,
        confidence_level=CONFIDENCE,
        method="percentile",
        rng=np.random.default_rng(0),
    )
    return [float(bound) for bound in result.confidence_interval]


def interval_of_mean(samples: Array) -> Array:
    """Return Student's interval `(2, ...)` for the mean of a few independent `samples` `(samples, ...)`."""
    reach = scipy.stats.t.ppf((1 + CONFIDENCE) / 2, len(samples) - 1) * scipy.stats.sem(samples)
    return np.array([samples.mean(axis=0) - reach, samples.mean(axis=0) + reach])


def win_rate_interval(wins: Array, deals: Array) -> list[float] | None:
    """Return an interval for the mean of `wins`, by `interval` if enough deals differ from the commonest result.

    If few do, a bootstrap is too narrow, and this gives Gaffke's interval: a Bayesian bootstrap with one more deal,
    lost for the lower bound and won for the upper. If every game is won or every game is lost, that is the exact
    binomial interval.
    """
    places = np.unique(deals, return_inverse=True)[1]
    shares, counts = np.unique(np.bincount(places, wins) / np.bincount(places), return_counts=True)
    if shares.tolist() in ([0], [1]):
        count = int(counts[0])
        return [
            float(bound) for bound in scipy.stats.binomtest(count * int(shares[0]), count).proportion_ci(CONFIDENCE)
        ]
    if counts.sum() - counts.max() >= _FEWEST_UNUSUAL_DEALS:
        return mean_interval(wins, deals)
    weights = np.random.default_rng(0).dirichlet([*counts, 1], _GAFFKE_DRAWS)
    lower, tail = weights[:, :-1] @ shares, (1 - CONFIDENCE) / 2
    return [float(np.quantile(lower, tail)), min(float(np.quantile(lower + weights[:, -1], 1 - tail)), 1.0)]
