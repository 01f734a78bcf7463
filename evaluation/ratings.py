"""Bradley-Terry ratings on the Elo scale, with a Bayesian bootstrap over deals."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from wordzoo.envs.arrays import Array
from wordzoo.evaluation.intervals import CONFIDENCE

MEAN_RATING = 1500.0
_ELO = 400 / np.log(10)
_RESAMPLES = 1000
_LEAST_WEIGHT = 1e-3
"""The least weight of an imagined deal. It keeps a rating finite where the games alone would not."""
_MOST_STEPS, _SETTLED = 200, 1e-8
_TAILS = (1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2


class Rated(NamedTuple):
    ratings: Array
    rating_intervals: Array
    shares: Array
    """`shares[i, j]` is the share of their meetings in which i finished ahead of j, or NaN if they never met."""
    share_intervals: Array


def rate(wins: Array) -> Rated:
    """Rate policies. `wins[deal, i, j]` is how often i finished ahead of j on that deal, with a half for each tie.

    As a prior, each of n policies is given 1/n of an imagined deal won against each other policy. So a policy that wins
    every game gets a finite rating and an interval of some width. For two policies this is Jeffreys' interval.
    """
    rng, count = np.random.default_rng(0), wins.shape[1]
    total, flat = wins.sum(axis=0, dtype=np.float64), wins.reshape(len(wins), -1)
    met = total + total.T
    one_deal = _one_deal(met, len(wins))
    drawn = np.array([rng.standard_exponential(len(wins)) @ flat for _ in range(_RESAMPLES)]).reshape(-1, count, count)
    imagined = np.maximum(rng.standard_gamma(1 / count, drawn.shape), _LEAST_WEIGHT)
    rating_bounds = np.quantile(_fit(drawn + one_deal * imagined), _TAILS, axis=0)
    paired = drawn + one_deal * rng.standard_gamma(0.5, drawn.shape)
    with np.errstate(invalid="ignore"):
        shares, share_bounds = total / met, np.quantile(paired / (paired + paired.mT), _TAILS, axis=0)
    share_bounds = np.stack([np.minimum(share_bounds[0], shares), np.maximum(share_bounds[1], shares)], axis=-1)
    return Rated(_fit((total + one_deal / count)[None])[0], rating_bounds.T, shares, share_bounds)


def rating_ranges(wins: Array, missed: Array, deals: int) -> Array:
    """Return ratings `(n, 2)`: each policy's if it loses all its unplayed meetings, and if it wins them all.

    `wins[i, j]` is how often i finished ahead of j, and `missed[i, j]` how many of their meetings are unplayed.
    """
    count = len(wins)
    played = wins + _one_deal(wins + wins.T + missed, deals) / count
    all_won = np.eye(count)[:, :, None] * missed
    return np.column_stack([_fit(played + results).diagonal() for results in (all_won.mT, all_won)])


def _one_deal(met: Array, deals: int) -> Array:
    """Return how often each two policies meet on one deal, which is the weight of an imagined one."""
    meetings: Array = np.where(met > 0, met / deals, 1) * (1 - np.eye(len(met)))
    return meetings


def _fit(wins: Array) -> Array:
    """Fit maximum-likelihood ratings `(samples, n)` to wins `(samples, n, n)`, by Newton's method with capped steps."""
    met, strengths, count = wins + wins.mT, np.zeros(wins.shape[:2]), wins.shape[1]
    for _ in range(_MOST_STEPS):
        chances = expit(strengths[:, :, None] - strengths[:, None, :])
        slopes, weights = (wins - met * chances).sum(axis=2), met * chances * chances.mT
        curvature = weights.sum(axis=2)[:, :, None] * np.eye(count) - weights + 1 / count  # `1 / count` fixes the mean
        steps = np.linalg.solve(curvature, slopes[:, :, None])[:, :, 0]
        strengths += steps / np.maximum(np.abs(steps).max(axis=1, keepdims=True), 1)
        if np.abs(steps).max() < _SETTLED:
            break
    ratings: Array = MEAN_RATING + _ELO * strengths
    return ratings
