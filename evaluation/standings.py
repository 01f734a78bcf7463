"""A tournament's scores as a cross table, ratings and standings."""

import itertools
from typing import Any

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.evaluation.intervals import interval
from wordzoo.evaluation.playing.outcome import Outcome
from wordzoo.evaluation.ratings import rate

_STATISTICS: dict[str, Any] = {"mean": np.mean, "median": np.median}


def leading_measure(one: GameBatch) -> str:
    """Return the measure to rank by. A rating needs opponents, so a game that is played alone goes by its points."""
    return "mean" if one.game.ranked_by == "rating" and one.players == 1 else one.game.ranked_by


def standings(outcome: Outcome) -> dict[str, Any]:
    """Return the standings, ratings and cross table. A policy that never met another has the rating None."""
    series, numbers = outcome.series, np.flatnonzero(outcome.played)
    names, measure = [entrant.name for entrant in series.entrants], leading_measure(series.one)
    owners, deals = series.owners(numbers), series.deals(numbers)
    scores = outcome.columns().get("scores", np.zeros(owners.shape))
    rated = _ratings(names, _wins(owners, scores, deals, len(names)))
    rows, missed = [], series.owners(np.flatnonzero(~outcome.played))
    for place, entrant in enumerate(series.entrants):
        games, seats = np.nonzero(owners == place)
        rating = {"rating": rated["ratings"][entrant.name], "rating_interval": rated["rating_intervals"][entrant.name]}
        points = _points(scores[games, seats], deals[games])
        counts = {
            "games": len(np.unique(games)),
            "unplayed": int((missed == place).any(axis=1).sum()),
            **outcome.move_statistics(place),
        }
        rows.append({"policy": entrant.name, **entrant.mode(), **rating, **points, **counts})
    rows.sort(key=lambda row: np.inf if row[measure] is None else -row[measure])
    return {"measure": measure, "standings": rows, **rated}


def _wins(owners: Array, scores: Array, deals: Array, count: int) -> Array:
    """Count wins, shape `(deals, winner, loser)`.

    Every two seats of a game are compared. With one seat, every two games on the same deal are compared.
    """
    deals = np.unique(deals, return_inverse=True)[1]
    wins = np.zeros((deals.max(initial=-1) + 1, count, count))
    if owners.shape[1] == 1:
        by_deal = np.full((len(wins), count), np.nan)
        by_deal[deals, owners[:, 0]] = scores[:, 0]
        deals, owners, scores = np.arange(len(wins)), np.broadcast_to(np.arange(count), by_deal.shape), by_deal
    for own, other in itertools.permutations(range(owners.shape[1]), 2):
        ahead = (scores[:, own] > scores[:, other]) + 0.5 * (scores[:, own] == scores[:, other])
        np.add.at(wins, (deals, owners[:, own], owners[:, other]), ahead * (owners[:, own] != owners[:, other]))
    return wins


def _ratings(names: list[str], wins: Array) -> dict[str, Any]:
    results: dict[str, Any] = {key: dict.fromkeys(names) for key in ("ratings", "rating_intervals")}
    results |= {key: {name: {} for name in names} for key in ("cross_table", "cross_intervals")}
    known = np.flatnonzero(wins.sum(axis=(0, 1)) + wins.sum(axis=(0, 2)))
    if not len(known):
        return results
    rated = rate(wins if len(known) == len(names) else wins[:, known][:, :, known])
    for row, name in enumerate(names[place] for place in known):
        results["ratings"][name] = float(rated.ratings[row])
        results["rating_intervals"][name] = rated.rating_intervals[row].tolist()
        for column in np.flatnonzero(~np.isnan(rated.shares[row])):
            results["cross_table"][name][names[known[column]]] = float(rated.shares[row, column])
            results["cross_intervals"][name][names[known[column]]] = rated.share_intervals[row, column].tolist()
    return results


def _points(scores: Array, deals: Array) -> dict[str, Any]:
    def measured(statistic: Any) -> tuple[float | None, list[float] | None]:
        if not len(scores):
            return None, None
        return float(statistic(scores)), interval(lambda games: float(statistic(scores[games])), deals)

    pairs = {name: measured(statistic) for name, statistic in _STATISTICS.items()}
    return {
        key: value for name, pair in pairs.items() for key, value in zip((name, f"{name}_interval"), pair, strict=True)
    }
