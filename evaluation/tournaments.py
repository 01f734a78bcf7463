"""Every policy against every other, on the same deals with seats rotated."""

import itertools
import math
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.randomness import mix_each
from wordzoo.envs.core.seeds import EVALUATION_SEED_LIMIT, checked_seed
from wordzoo.envs.errors import quoted
from wordzoo.evaluation.formatting import as_csv
from wordzoo.evaluation.playing.entrants import Entrant, distinct_names, label_of
from wordzoo.evaluation.playing.log import CSV_FILE, PLOT_FILE
from wordzoo.evaluation.playing.outcome import Outcome, usage_summary
from wordzoo.evaluation.playing.run import playing
from wordzoo.evaluation.playing.series import Columns, Series, Tracks
from wordzoo.evaluation.playing.settings import MOST_GAMES, Progress, checked_games, split_keywords
from wordzoo.evaluation.standings import standings

TOURNAMENT_FORMAT = 1
MOST_POLICIES, MOST_SEATS = 32, 64


class RoundRobin(Series):
    """The games of a tournament. A table is one choice of policies to fill a game's seats.

    Every table plays every deal, and where seats take turns, it does so in every rotation of the seats.
    """

    def __init__(self, one: GameBatch, entrants: list[Entrant], games: int, seed: int) -> None:
        """`games` is the number that each table plays. It is rounded up to whole deals."""
        count, seats = len(entrants), one.players
        self._rotations = 1 if one.game.simultaneous else seats
        whole, more = divmod(seats, count)
        deals, tables = -(-checked_games(games) // self._rotations), math.comb(count, more)
        if (total := deals * self._rotations * tables) > MOST_GAMES:
            raise InputError(f"{tables:,} tables would play {total:,} games, over the limit of {MOST_GAMES:,}.")
        self.tables = np.array(
            [[*range(count)] * whole + [*rest] for rest in itertools.combinations(range(count), more)]
        )
        super().__init__(one, entrants, total, checked_seed(seed, EVALUATION_SEED_LIMIT - deals + 1))

    def deals(self, numbers: Array) -> Array:
        return numbers // (len(self.tables) * self._rotations)

    def owners(self, numbers: Array) -> Array:
        """Rotate each table's seats, and shuffle it after a full rotation so that nobody always follows one player."""
        seats, tables = self.one.players, self.tables[numbers // self._rotations % len(self.tables)]
        cycle, shift = np.divmod(self.deals(numbers) * self._rotations + numbers % self._rotations, seats)
        lots = mix_each(cycle.repeat(seats), np.tile(np.arange(seats), len(numbers))).reshape(-1, seats)
        order = np.take_along_axis(lots.argsort(axis=1), (np.arange(seats) + shift[:, None]) % seats, axis=1)
        return np.take_along_axis(tables, order, axis=1)

    def results(self, batch: GameBatch, numbers: Array, tracks: Tracks) -> Columns:
        return {"scores": batch.scores}


def tournament(
    game: str,
    policies: Sequence[Any] | Mapping[str, Any],
    games: int = 200,
    seed: int = 0,
    progress: Progress | None = None,
    **keywords: Any,
) -> dict[str, Any]:
    """Play policies against each other on the same deals, and rate them.

    Args:
        game: A game's name or its env id.
        policies: From 2 to 32 policies, as a list or as a mapping from their names.
        games: How many games each table plays. A table is one choice of policies to fill the seats.
        seed: The seed of the first deal.
        progress: A function that is called with the number of games done and the total.
        keywords: The game's options and the run's settings, as for `evaluate`.

    Returns:
        A dict with `standings` (a row for each policy, best first), `ratings` by name, `cross_table` by name and
        opponent, and their intervals. docs/tournaments.md lists every key.
    """
    settings, options = split_keywords(keywords)
    one, named = GameBatch(game, **options), named_policies(policies, fewest=2)
    if one.players > MOST_SEATS:
        raise InputError(f"A tournament's table has at most {MOST_SEATS} seats, not {one.players:,}.")
    series = RoundRobin(one, [Entrant(policy, one, name) for name, policy in named.items()], games, seed)
    with playing("tournament", [series], settings, progress) as ((outcome,), log):
        results = _results(series, outcome, settings.time_limit)
        if settings.out:
            from wordzoo.evaluation.plots import ratings_plot  # matplotlib is slow to import

            log.write_results(results)
            log.write(CSV_FILE, as_csv(results["standings"]))
            log.write(PLOT_FILE, ratings_plot(results))
    return results


def named_policies(policies: Any, fewest: int) -> dict[str, Any]:
    if isinstance(policies, str | os.PathLike) or not isinstance(policies, Sequence | Mapping):
        policies = [policies]
    if not fewest <= len(policies) <= MOST_POLICIES:
        raise InputError(f"Name {fewest} to {MOST_POLICIES} policies, not {len(policies)}: {quoted(policies)}.")
    given = list(policies.values() if isinstance(policies, Mapping) else policies)
    names = map(str, policies) if isinstance(policies, Mapping) else map(label_of, given)
    return dict(zip(distinct_names(list(names)), given, strict=True))


def _results(series: RoundRobin, outcome: Outcome, time_limit: float | None) -> dict[str, Any]:
    return {
        "format": TOURNAMENT_FORMAT,
        **series.conditions(time_limit),
        "games": int(outcome.played.sum()),
        "tables": len(series.tables),
        "deals": int(series.deals(np.array(series.games))),
        **standings(outcome),
        **outcome.unplayed_summary(),
        **usage_summary([outcome]),
    }
