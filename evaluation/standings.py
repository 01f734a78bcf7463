"""A tournament's scores as a cross table, ratings and standings."""

import itertools
from typing import Any

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.evaluation.intervals import interval
from wordzoo.evaluation.playing.outcome import Outcome
from wordzoo.evaluation.ranges import open_range
from wordzoo.evaluation.ratings import rate, rating_ranges

_STATISTICS: dict[str, Any] = {"mean": np.mean, "median": np.median}


def leading_measure(one: GameBatch) -> str:
    """Return the measure to rank by. A rating needs opponents, so a game that is played alone goes by its points."""
    return "mean" if one.game.ranked_by == "rating" and one.players == 1 else one.game.ranked_by


def standings(outcome: Outcome) -> dict[str, Any]:
    """Return the standings, ratings and cross table. A policy that never met another has the rating None.

    Policies with unplayed games are not ranked. They follow the rest, and those whose errors are the cause come last.
    """
    series, numbers = outcome.series, np.flatnonzero(outcome.played)
    names, measure = [entrant.name for entrant in series.entrants], leading_measure(series.one)
    owners, deals = series.owners(numbers), series.deals(numbers)
    scores = outcome.columns().get("scores", np.zeros(owners.shape))
    wins = _wins(owners, scores, deals, len(names))
    rated, rows, missed = _ratings(names, wins), [], series.owners(np.flatnonzero(~outcome.played))
    open_ratings = _open_ratings(outcome, wins.sum(axis=0), missed) if len(missed) and measure == "rating" else None
    for place, entrant in enumerate(series.entrants):
        games, seats = np.nonzero(owners == place)
        rating = {"rating": rated["ratings"][entrant.name], "rating_interval": rated["rating_intervals"][entrant.name]}
        points = _points(scores[games, seats], deals[games])
        counts = {
            "games": len(np.unique(games)),
            "unplayed": int((missed == place).any(axis=1).sum()),
            **outcome.move_statistics(place),
        }
        left_open = None
        if counts["unplayed"] and open_ratings is not None:
            left_open = open_ratings[place].tolist()
        elif counts["unplayed"]:
            left_open = open_range(measure, scores[games, seats], np.zeros(0), int((missed == place).sum()))
        rows.append({"policy": entrant.name, **entrant.mode(), **rating, **points, **counts, "range": left_open})

    def order(row: dict[str, Any]) -> tuple[bool, bool, float]:
        return row["unplayed"] > 0, outcome.has_failed(row["policy"]), np.inf if row[measure] is None else -row[measure]

    return {"measure": measure, "standings": sorted(rows, key=order), **rated}


def _open_ratings(outcome: Outcome, wins: Array, missed: Array) -> Array:
    """`missed` has who sits in each seat of each unplayed game."""
    seats_held = np.column_stack([(missed == place).sum(axis=1) for place in range(len(wins))])
    meetings = seats_held.T @ seats_held * (1 - np.eye(len(wins)))
    return rating_ranges(wins, meetings, int(outcome.series.deals(np.array(outcome.series.games))))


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
