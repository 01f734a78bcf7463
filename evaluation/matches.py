"""One policy against opponents, on paired seeds with seats rotated."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.adapters.seat_batch import find_lineup, seat_opponents
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.rewards import win_shares
from wordzoo.envs.core.seeds import EVALUATION_SEED_LIMIT, checked_seed
from wordzoo.envs.errors import quoted
from wordzoo.envs.registry import env_id
from wordzoo.envs.seats import Actor, Seats, play_policies
from wordzoo.evaluation.exploitability import exploitability
from wordzoo.evaluation.intervals import interval, win_rate_interval
from wordzoo.policies.loading import find

SUMMARY_FORMAT = 1
MOST_GAMES = 10_000_000
_SEATS_AT_ONCE = 1024
_GAMES_AT_ONCE = 256

Columns = dict[str, Array]


class Evaluation(NamedTuple):
    summary: dict[str, Any]
    rows: list[dict[str, Any]]
    """One for each game."""


class _Timed:
    def __init__(self, policy: Actor) -> None:
        self.policy, self.actions, self.seed = policy, policy.actions, policy.seed
        self.seconds = 0.0

    def act(self, seats: Seats) -> Any:
        start = time.perf_counter()
        actions = self.policy.act(seats)
        self.seconds += time.perf_counter() - start
        return actions


def evaluate(
    game: str,
    policy: Any,
    opponents: Any = "greedy",
    games: int = 500,
    seed: int = 0,
    progress: Callable[[int], None] | None = None,
    **options: Any,
) -> Evaluation:
    """Play `games` games, and report on the policy's seat. `options` are the game's.

    Any two policies get the same deals from one seed. Where seats take turns, each deal is played from every seat.
    `progress` is told how many games have finished.
    """
    if isinstance(games, bool) or not isinstance(games, int | np.integer) or not 1 <= games <= MOST_GAMES:
        raise InputError(f"games must be a whole number from 1 to {MOST_GAMES:,}, not {quoted(games)}.")
    one = GameBatch(game, **options)
    options = {**options, "lexicon": one.options.lexicon}
    seats = np.arange(games) % one.players
    deals = np.arange(games) // (1 if one.rules.simultaneous else one.players)
    seeds = checked_seed(seed, EVALUATION_SEED_LIMIT - int(deals[-1])) + deals
    others, lineup = find_lineup(opponents, one, find)
    judged = find(policy, one)
    timed = _Timed(judged)
    _warm_up(one, timed.policy, int(seeds[0]))
    parts, at_once = [], max(1, min(_GAMES_AT_ONCE, _SEATS_AT_ONCE // one.players))
    for start in range(0, games, at_once):
        chunk = slice(start, start + at_once)
        batch = GameBatch(game, len(seeds[chunk]), **options)
        batch.reset(seeds[chunk])
        play_policies(batch, [*others, timed], seat_opponents(lineup, seats[chunk], len(others)))
        parts.append(_results(batch, seats[chunk]))
        if progress:
            progress(start + len(batch))
    columns = {"seed": seeds, "seat": seats, **{key: np.concatenate([part[key] for part in parts]) for key in parts[0]}}
    setting = {"format": SUMMARY_FORMAT, "env": env_id(type(one.rules)), "players": one.players, "seed": int(seed)}
    summary = {**setting, "actions": timed.actions, **_summarise(columns, deals, timed.seconds, one.players)}
    if one.rules.name == "dream_original":
        summary["exploitability"], summary["intervals"]["exploitability"] = exploitability(judged, one, seeds)
    rows = zip(*(values.tolist() for values in columns.values()), strict=True)
    return Evaluation(summary, [dict(zip(columns, row, strict=True)) for row in rows])


def _warm_up(one: GameBatch, policy: Actor, seed: int) -> None:
    """Load the kernels that the policy's mode needs, so that its time does not include that."""
    one.reset([seed])
    games, seats = one.to_act()
    if len(games):
        window = Seats(one, games[:1], seats[:1], policy)
        _ = window.best_moves() if policy.actions == "record" else window.observed


def _results(batch: GameBatch, seats: Array) -> Columns:
    games, scores = np.arange(len(batch)), batch.scores
    own = batch.rules.players[games, seats]
    others = (scores.sum(axis=1) - own["score"]) / max(batch.players - 1, 1)
    columns = {
        "score": own["score"],
        "margin": own["score"] - others,
        "win": win_shares(scores)[games, seats],
        "moves": own["moves"],
        "illegal_actions": own["illegal"],
        "truncated": batch.truncated,
    }
    for name, (part, whole) in batch.rules.tallies(games, seats).items():
        columns |= {f"{name}_part": part, f"{name}_whole": whole}
    return columns


def _summarise(columns: Columns, deals: Array, seconds: float, players: int) -> dict[str, Any]:
    def ratio(name: str) -> Callable[[Array], float]:
        part, whole = columns[f"{name}_part"], columns[f"{name}_whole"]
        return lambda games: float(part[games].sum() / max(whole[games].sum(), 1))

    statistics: dict[str, Callable[[Array], float]] = {
        "mean": lambda games: float(columns["score"][games].mean()),
        "median": lambda games: float(np.median(columns["score"][games])),
        "margin": lambda games: float(columns["margin"][games].mean()),
        **{key.removesuffix("_part"): ratio(key.removesuffix("_part")) for key in columns if key.endswith("_part")},
    }
    intervals = {name: interval(statistic, deals) for name, statistic in statistics.items()}
    return {
        "games": len(deals),
        **{name: statistic(np.arange(len(deals))) for name, statistic in statistics.items()},
        "win_rate": float(columns["win"].mean()),
        "intervals": {**intervals, "win_rate": win_rate_interval(columns["win"], deals) if players > 1 else None},
        "illegal_actions": int(columns["illegal_actions"].sum()),
        "seconds_per_move": seconds / max(int(columns["moves"].sum()), 1),
    }
