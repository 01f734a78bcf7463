"""One policy against opponents, on paired seeds with seats rotated."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.adapters.single_agent import find_lineup, seat_opponents
from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.core.rewards import win_shares
from wordzoo.envs.core.seeds import EVALUATION_SEED_LIMIT, checked_seed
from wordzoo.evaluation.by_seat import by_seat
from wordzoo.evaluation.intervals import interval, win_rate_interval
from wordzoo.evaluation.playing.entrants import Entrant
from wordzoo.evaluation.playing.outcome import Outcome, usage_summary
from wordzoo.evaluation.playing.run import playing
from wordzoo.evaluation.playing.series import Columns, Series, Tracks
from wordzoo.evaluation.playing.settings import MOST_GAMES as MOST_GAMES
from wordzoo.evaluation.playing.settings import Progress, checked_games, split_keywords
from wordzoo.evaluation.ranges import Range, open_range
from wordzoo.policies.catalogue import Measure, measures_of
from wordzoo.policies.text.agent import TextAgent

SUMMARY_FORMAT = 1
_MEASURES = ("mean", "median", "margin", "win_rate")


class Evaluation(NamedTuple):
    """What `evaluate` returns.

    Attributes:
        summary: The policy's `mean` and `median` score, `margin` and `win_rate`, their 95% `intervals`, its results by
            seat, counts of what went wrong, and the conditions of play. If some games are unplayed, `ranges` has what
            they leave open. docs/policies.md lists every key.
        rows: A dict for each game that was played, with its `seed`, `seat`, `score`, `margin`, `win`, `moves`,
            `illegal_actions`, `late_moves` and `truncated`.
    """

    summary: dict[str, Any]
    rows: list[dict[str, Any]]


class EvaluationSeries(Series):
    """The games of one evaluation. The evaluated policy is the last entrant, and only it has a time limit."""

    def __init__(self, one: GameBatch, judged: Entrant, opponents: Any, games: int, seed: int) -> None:
        others, self.lineup = find_lineup(opponents, one, lambda given, _: Entrant(given, one, timed=False))
        super().__init__(one, [*others, judged], checked_games(games), seed)
        self.seed = checked_seed(seed, EVALUATION_SEED_LIMIT - int(self.deals(np.array(games - 1))))

    def deals(self, numbers: Array) -> Array:
        return numbers // (1 if self.one.game.simultaneous else self.one.players)

    def owners(self, numbers: Array) -> Array:
        return seat_opponents(self.lineup, numbers % self.one.players, len(self.entrants) - 1)

    def results(self, batch: GameBatch, numbers: Array, tracks: Tracks) -> Columns:
        games, seats, scores = np.arange(len(batch)), numbers % batch.players, batch.scores
        own, counts, late = scores[games, seats], batch.counts, tracks.late
        others = (scores.sum(axis=1) - own) / max(batch.players - 1, 1)
        columns = {
            "score": own,
            "margin": own - others,
            "win": win_shares(scores)[games, seats],
            "moves": counts.moves[games, seats],
            "illegal_actions": counts.illegal[games, seats] - late[games, seats],
            "late_moves": late[games, seats],
            "truncated": batch.truncated,
        }
        for name, (part, whole) in batch.tallies(games, seats).items():
            columns |= {f"{name}_part": part, f"{name}_whole": whole}
        return columns


def evaluate(
    game: str,
    policy: Any,
    opponents: Any = "greedy",
    games: int = 500,
    seed: int = 0,
    progress: Callable[[int], None] | None = None,
    **keywords: Any,
) -> Evaluation:
    """Play a policy against opponents, and return a summary of its results and a row for each game.

    Any two policies get the same deals from one seed. The policy's seat rotates, and where seats take turns, each deal
    is played from every seat.

    Args:
        game: A game's name, such as "lucky", or its env id.
        policy: A policy's name, a checkpoint's folder, a function or a `Policy`. docs/policies.md lists every form.
        opponents: One policy for all the other seats, or a list with one for each.
        games: How many games to play.
        seed: The seed of the first deal. Later deals count up from it.
        progress: A function that is called with the number of games done so far.
        keywords: The game's options, and the run's settings: `out`, `resume`, `overwrite`, `records`, `time_limit`,
            `retries`, `workers`, `ray`, `call_budget` and `token_budget`. docs/runs.md explains them.
    """
    report = None if progress is None else lambda done, _: progress(done) if done else None
    summary, outcome = run_evaluation(game, policy, opponents, games, seed, report, keywords)
    numbers, series = np.flatnonzero(outcome.played), outcome.series
    columns = {"seed": seed + series.deals(numbers), "seat": numbers % series.one.players, **outcome.columns()}
    rows = zip(*(values.tolist() for values in columns.values()), strict=True)
    return Evaluation(summary, [dict(zip(columns, row, strict=True)) for row in rows])


def run_evaluation(
    game: str, policy: Any, opponents: Any, games: int, seed: int, progress: Progress | None, keywords: dict[str, Any]
) -> tuple[dict[str, Any], Outcome]:
    settings, options = split_keywords(keywords)
    one = GameBatch(game, **options)
    series = EvaluationSeries(one, Entrant(policy, one), opponents, games, seed)
    with playing("evaluation", [series], settings, progress) as ((outcome,), log):
        summary = summarise(outcome, settings.time_limit) | usage_summary([outcome])
        # A game's own measures may take tens of thousands more calls, with no time limit and no retries.
        affordable = settings.time_limit is None and not isinstance(series.entrants[-1].policy, TextAgent)
        if affordable and outcome.played.all():
            for name, measure in measures_of(one.game.name).items():
                _add_measure(summary, series, name, measure)
        names = [entrant.name for entrant in series.entrants]
        log.write_results({"policy": names[-1], "opponents": [names[other] for other in series.lineup], **summary})
    return summary, outcome


def summarise(outcome: Outcome, time_limit: float | None) -> dict[str, Any]:
    """Return an evaluation's summary. If no game was played, each measure is None."""
    series, numbers, columns = outcome.series, np.flatnonzero(outcome.played), outcome.columns()
    deals, players = series.deals(numbers), series.one.players
    scores, wins = (columns.get(name, np.zeros(0)) for name in ("score", "win"))
    nothing = {**dict.fromkeys(_MEASURES), "intervals": dict.fromkeys(_MEASURES)}
    return {
        "format": SUMMARY_FORMAT,
        **series.conditions(time_limit),
        **series.entrants[-1].mode(),
        "games": len(deals),
        **(_measures(columns, deals, players) if len(deals) else nothing),
        **by_seat(players, numbers % players, scores, wins, deals),
        **outcome.move_statistics(-1),
        **outcome.unplayed_summary(),
        "ranges": _ranges(outcome, scores, wins),
    }


def _ranges(outcome: Outcome, scores: Array, wins: Array) -> dict[str, Range] | None:
    if not (unplayed := int(np.count_nonzero(~outcome.played))):
        return None
    measures = (*_MEASURES, *outcome.series.one.tallies(indices(0), indices(0)))
    return {name: open_range(name, scores, wins, unplayed) for name in measures}


def _add_measure(summary: dict[str, Any], series: EvaluationSeries, name: str, measure: Measure) -> None:
    try:
        part, whole = measure(series.entrants[-1].policy, series.one, series.seed + np.arange(series.games))
    except Exception as error:
        warnings.warn(f"The {name} is left out, as the policy failed: {error!r}", stacklevel=1)
    else:
        ratio, samples = _ratio(part, whole), np.arange(len(part))
        summary[name], summary["intervals"][name] = ratio(samples), interval(ratio, samples)


def _ratio(part: Array, whole: Array) -> Callable[[Array], float]:
    return lambda samples: float(part[samples].sum() / max(whole[samples].sum(), 1))


def statistics_of(columns: Columns) -> dict[str, Callable[[Array], float]]:
    """Return each measure as a function of the indices of some games."""
    tallies = [key.removesuffix("_part") for key in columns if key.endswith("_part")]
    return {
        "mean": lambda games: float(columns["score"][games].mean()),
        "median": lambda games: float(np.median(columns["score"][games])),
        "margin": lambda games: float(columns["margin"][games].mean()),
        **{name: _ratio(columns[f"{name}_part"], columns[f"{name}_whole"]) for name in tallies},
        "win_rate": lambda games: float(columns["win"][games].mean()),
    }


def _measures(columns: Columns, deals: Array, players: int) -> dict[str, Any]:
    statistics = statistics_of(columns)
    intervals = {name: interval(statistic, deals) for name, statistic in statistics.items() if name != "win_rate"}
    return {
        **{name: statistic(np.arange(len(deals))) for name, statistic in statistics.items()},
        "intervals": {**intervals, "win_rate": win_rate_interval(columns["win"], deals) if players > 1 else None},
    }
