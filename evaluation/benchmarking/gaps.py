"""The gap between each row of a ranking and the next. Rows share their deals, so the luck of a deal cancels."""

import itertools
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from wordzoo.evaluation.benchmarking.rankings import rankings
from wordzoo.evaluation.evaluations import statistics_of
from wordzoo.evaluation.intervals import interval
from wordzoo.evaluation.playing.outcome import Outcome

PER_GAME_FORMAT = 1

_COLUMNS = {"mean": ["score"], "median": ["score"], "margin": ["margin"], "win_rate": ["win"]}
_FEWEST_DIFFERING_DEALS = 15
"""With fewer deals on which two policies differ, a bootstrap is too narrow."""


def per_game(row: Mapping[str, Any], outcome: Outcome) -> dict[str, Any]:
    """Return what a row's measure is made of, with a value for each game. Every game must have been played."""
    measure, series = row["measure"], outcome.series
    names = _COLUMNS.get(measure, [f"{measure}_part", f"{measure}_whole"])
    return {
        "policy": row["policy"],
        "game": row["game"],
        "games_per_deal": int(np.count_nonzero(series.deals(np.arange(series.games)) == 0)),
        "columns": {name: outcome.columns()[name].tolist() for name in names},
    }


def gaps(results: Mapping[str, Any], all_games: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Return how far each ranked row is ahead of the next. `all_games` has what `per_game` gave for each of them."""
    games_of = {(each["game"], each["policy"]): each for each in all_games}
    found = []
    for ranking in rankings(results):
        for upper, lower in itertools.pairwise(row for row in ranking.rows if not row["unplayed"]):
            gap = {"game": ranking.game, "policy": upper["policy"], "next": lower["policy"]}
            if upper["deals"] != lower["deals"]:
                found.append(gap | {"value": None, "interval": None, "verdict": "other deals"})
            else:
                first, second = (games_of[ranking.game, row["policy"]] for row in (upper, lower))
                found.append(gap | paired_gap(ranking.measure, first, second))
    return found


def paired_gap(measure: str, first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    """Return the first's measure minus the second's, its 95% interval, and whether that parts them."""
    columns = [{name: np.array(values) for name, values in each["columns"].items()} for each in (first, second)]
    differs = np.any([values != columns[1][name] for name, values in columns[0].items()], axis=0)
    games = np.arange(len(differs))
    deals = games // first["games_per_deal"]
    of_first, of_second = (statistics_of(each)[measure] for each in columns)
    bounds = None
    if len(np.unique(deals[differs])) >= _FEWEST_DIFFERING_DEALS:
        bounds = interval(lambda drawn: of_first(drawn) - of_second(drawn), deals)
    verdict = "parted" if bounds and bounds[0] > 0 else "not parted" if differs.any() else "same results"
    return {"value": of_first(games) - of_second(games), "interval": bounds, "verdict": verdict}
