"""Two policies on the same deals, seats and opponents, with an interval on the difference between them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.evaluation.evaluations import EvaluationSeries, statistics_of, summarise
from wordzoo.evaluation.intervals import interval
from wordzoo.evaluation.playing.entrants import Entrant, distinct_names, label_of
from wordzoo.evaluation.playing.outcome import Outcome, usage_summary
from wordzoo.evaluation.playing.run import playing
from wordzoo.evaluation.playing.settings import Progress, split_keywords
from wordzoo.evaluation.ranges import Range, range_of_difference

COMPARISON_FORMAT = 1


def compare(
    game: str,
    first: Any,
    second: Any,
    opponents: Any = "greedy",
    games: int = 500,
    seed: int = 0,
    progress: Progress | None = None,
    **keywords: Any,
) -> dict[str, Any]:
    """Evaluate two policies on the same games, and return how far the first is ahead of the second.

    The arguments are as for `evaluate`, but `progress` is given the number of games done and the total.

    Returns:
        A dict whose `difference` has each measure of the first policy minus the second's, and whose `intervals` has a
        95% interval for each. They count the `games` that both finished. `summaries` has the two evaluations by name.
        If some games are unplayed, `ranges` has what they leave open of each difference.
    """
    settings, options = split_keywords(keywords)
    one, names = GameBatch(game, **options), distinct_names([label_of(first), label_of(second)])
    entrants = [Entrant(policy, one, name) for policy, name in zip((first, second), names, strict=True)]
    all_series = [EvaluationSeries(one, entrant, opponents, games, seed) for entrant in entrants]
    with playing("comparison", all_series, settings, progress) as (outcomes, log):
        both = outcomes[0].played & outcomes[1].played
        differences, deals = _differences(outcomes, both), all_series[0].deals(np.flatnonzero(both))
        summaries = [summarise(each, settings.time_limit) for each in outcomes]
        results = {
            "format": COMPARISON_FORMAT,
            "games": len(deals),
            "difference": {name: difference(np.arange(len(deals))) for name, difference in differences.items()},
            "intervals": {name: interval(difference, deals) for name, difference in differences.items()},
            "ranges": None if both.all() else _ranges(summaries),
            "summaries": dict(zip(names, summaries, strict=True)),
            **usage_summary(outcomes),
        }
        log.write_results(results)
    return results


def _ranges(summaries: list[dict[str, Any]]) -> dict[str, Range]:
    first, second = (each["ranges"] or {name: [each[name]] * 2 for name in each["intervals"]} for each in summaries)
    return {name: range_of_difference(first[name], second[name]) for name in first}


def _differences(outcomes: list[Outcome], both: Array) -> dict[str, Callable[[Array], float]]:
    """A draw of the bootstrap takes the same deals for both policies, so the luck that they share cancels."""
    if not both.any():
        return {}
    first, second = (
        statistics_of({name: values[both[each.played]] for name, values in each.columns().items()}) for each in outcomes
    )

    def difference(name: str) -> Callable[[Array], float]:
        return lambda games: first[name](games) - second[name](games)

    return {name: difference(name) for name in first}
