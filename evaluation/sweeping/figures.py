"""The games of one policy under one set of rules, and the figures that a sweep takes from them."""

from typing import Any

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.adapters.single_agent import find_lineup, seat_opponents
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.rewards import win_shares
from wordzoo.envs.core.seeds import EVALUATION_SEED_LIMIT, checked_seed
from wordzoo.evaluation.by_seat import by_seat
from wordzoo.evaluation.intervals import interval, mean_interval, win_rate_interval
from wordzoo.evaluation.playing.entrants import Entrant
from wordzoo.evaluation.playing.outcome import Outcome
from wordzoo.evaluation.playing.series import Columns, Series, Tracks

MEASURES = ("mean", "median", "turns", "truncated", "best_turn_share", "skill")


class CellSeries(Series):
    """The policy is the last entrant. It fills every seat, or else its seat rotates as in an evaluation."""

    follows_scores = True

    def __init__(self, one: GameBatch, judged: Entrant, opponents: Any, games: int, seed: int) -> None:
        """`games` is rounded up to whole deals."""
        others: list[Entrant] = []
        self._lineup = np.zeros(one.players - 1, np.int64)
        if opponents is not None:
            others, self._lineup = find_lineup(opponents, one, lambda given, _: Entrant(given, one, timed=False))
        self._rotations = one.players if others and not one.game.simultaneous else 1
        deals = -(-games // self._rotations)
        first_seed = checked_seed(seed, EVALUATION_SEED_LIMIT - deals + 1)
        super().__init__(one, [*others, judged], deals * self._rotations, first_seed)

    def deals(self, numbers: Array) -> Array:
        return numbers // self._rotations

    def owners(self, numbers: Array) -> Array:
        return seat_opponents(self._lineup, numbers % self.one.players, len(self.entrants) - 1)

    def own_seats(self, numbers: Array) -> Array:
        """Return which seats the policy holds, as bools `(games, players)`."""
        own: Array = self.owners(numbers) == len(self.entrants) - 1
        return own

    def results(self, batch: GameBatch, numbers: Array, tracks: Tracks) -> Columns:
        return {
            "scores": batch.scores,
            "turns": batch.turns,
            "truncated": batch.truncated,
            "best_turn_share": tracks.best_gain / np.where(tracks.gains > 0, tracks.gains, 1),
        }


def figures(series: CellSeries, outcome: Outcome, meetings: tuple[Array, Array] | None) -> dict[str, Any]:
    """Return a row's measures, from the games that were played. A measure that no game gives is None."""
    numbers, columns, players = np.flatnonzero(outcome.played), outcome.columns(), series.one.players
    scores, deals = columns.get("scores", np.zeros((0, players))), series.deals(numbers)
    games, seats = np.nonzero(series.own_seats(numbers))
    own = scores[games, seats]
    found: dict[str, tuple[Any, list[float] | None]] = dict.fromkeys(MEASURES, (None, None))
    if len(numbers):
        found["mean"] = own.mean(), mean_interval(own, deals[games])
        found["median"] = np.median(own), interval(lambda drawn: float(np.median(own[drawn])), deals[games])
        found["truncated"] = columns["truncated"].mean(), win_rate_interval(columns["truncated"], deals)
        found["turns"] = columns["turns"].mean(), mean_interval(columns["turns"], deals)
        shares = columns["best_turn_share"][games, seats]
        if (scored := shares > 0).any():
            found["best_turn_share"] = shares[scored].mean(), mean_interval(shares[scored], deals[games][scored])
    if meetings is not None and len(meetings[0]):
        found["skill"] = meetings[0].mean(), win_rate_interval(*meetings)
    return {
        "games": len(numbers),
        **{name: None if value is None else float(value) for name, (value, _) in found.items()},
        "intervals": {name: bounds for name, (_, bounds) in found.items()},
        **by_seat(players, seats, own, win_shares(scores)[games, seats], deals[games]),
    }


def meetings_at_the_table(series: CellSeries, outcome: Outcome) -> tuple[Array, Array]:
    """Return for each game the share of the other seats that the policy finished ahead of, and the game's deal."""
    numbers, players = np.flatnonzero(outcome.played), series.one.players
    scores, own = outcome.columns().get("scores", np.zeros((0, players))), series.own_seats(numbers)
    return _ahead(scores[own][:, None], scores[~own].reshape(-1, players - 1)), series.deals(numbers)


def meetings_alone(own: Outcome, reference: Outcome) -> tuple[Array, Array]:
    """Return the same for a game of one seat, in which the two policies have each played every deal."""
    both = own.played & reference.played
    first, second = (each.columns().get("scores", np.zeros((0, 1)))[both[each.played]] for each in (own, reference))
    return _ahead(first, second), np.flatnonzero(both)


def _ahead(own: Array, others: Array) -> Array:
    """A tie counts as a half."""
    shares: Array = (np.sign(own - others).mean(axis=1) + 1) / 2
    return shares
