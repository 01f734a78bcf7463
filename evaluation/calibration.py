"""Finding the `strength` at which a bot wins a given share of its games, or reaches a given score."""

import os
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import numpy as np
import scipy.optimize
from pydantic import Field

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.seeds import EVALUATION_SEED_LIMIT, checked_seed
from wordzoo.envs.validation import Model, Real, Whole, checked
from wordzoo.evaluation.evaluations import EvaluationSeries, summarise
from wordzoo.evaluation.playing.entrants import Entrant, label_of
from wordzoo.evaluation.playing.run import playing
from wordzoo.evaluation.playing.settings import MOST_GAMES, Progress, checked_settings
from wordzoo.policies.loading import find

CALIBRATION_FORMAT = 1
_HALVINGS = 7
_GLANCE = 4
"""A trial first plays one in this many of its games. Strong bots are slow, and most trials are plainly off target."""
_FEWEST_GAMES = 20


class _Order(Model):
    wins: Annotated[Real, Field(gt=0, lt=1)] | None = None
    score: Real | None = None
    games: Annotated[Whole, Field(ge=_FEWEST_GAMES, le=100_000)]


class Trial(NamedTuple):
    strength: float
    games: int
    value: float
    interval: list[float] | None

    def covers(self, target: float) -> bool:
        low, high = self.interval or (self.value, self.value)
        return low <= target <= high


def calibrate(
    game: str,
    *,
    wins: float | None = None,
    score: float | None = None,
    policy: Any = "level",
    opponents: Any = "greedy",
    games: int = 200,
    seed: int = 0,
    workers: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Find the strength that meets a target, and check it on deals that played no part in finding it.

    Args:
        game: A game's name, such as "lucky", or its env id.
        wins: The share of wins to aim for, such as 0.3. Give this or `score`.
        score: The median score to aim for.
        policy: A policy that has the setting `strength`: "level", "trained" or a checkpoint's folder.
        opponents: One policy for all the other seats, or a list with one for each.
        games: How many games the check plays, and the most that one trial does.
        seed: The seed of the check's first deal.
        workers: How many threads play games side by side.
        ray: "local" or an address, to spread the games over Ray.
        progress: A function that is called with the work done and the most that there can be.
        options: The game's options.

    Returns:
        The `strength`, the `policy`'s name with it, the `check`'s evaluation summary, whether that `reached` the
        target, and the `trials`. docs/opponents.md lists every key.
    """
    order = checked(_Order, {"wins": wins, "score": score, "games": games}, "The calibration", kind="setting")
    one = GameBatch(game, **options)
    measure, target = _aim(order, one)
    if "@strength=" in label_of(policy).replace(" ", ""):
        raise InputError(f"The strength is what a calibration finds, so leave it out of {label_of(policy)}.")
    settings, steps = checked_settings({"workers": workers, "ray": ray}), _HALVINGS + 2
    check_seed = checked_seed(seed, EVALUATION_SEED_LIMIT - MOST_GAMES - 2 * steps * games)
    trials: list[Trial] = []

    def play(strength: float, count: int, first_seed: int) -> dict[str, Any]:
        bot = Entrant(find(policy, one, {"strength": strength}), one, _name_at(policy, strength))
        begun = len({trial.strength for trial in trials} - {strength}) if first_seed != check_seed else steps - 1
        report = progress and (lambda done, _: progress(begun * games + done, steps * games))
        series = EvaluationSeries(one, bot, opponents, count, first_seed)
        for agent in (entrant for entrant in series.entrants if entrant.text_agent):
            raise InputError(
                f"A calibration plays up to {steps * games:,} games and saves none, so it does not call text agents. "
                f"Evaluate {agent.name} once, and calibrate to its `score`."
            )
        with playing("evaluation", [series], settings, report) as ((outcome,), _):
            summary = summarise(outcome, None)
        for error in summary["errors"][:1]:
            raise InputError(f"The calibration stopped, because {error['policy']} failed: {error['error']}")
        return summary

    def try_out(strength: float) -> float:
        glance = _whole_deals(max(games // _GLANCE, _FEWEST_GAMES // 2), one)
        for count in (glance, _whole_deals(games - glance, one)):
            # No evaluation that starts from the check's seed is long enough to reach these deals.
            summary = play(strength, count, check_seed + MOST_GAMES + len(trials) * games)
            trials.append(Trial(strength, count, summary[measure], summary["intervals"][measure]))
            if not trials[-1].covers(target):
                break
        own = [trial for trial in trials if trial.strength == strength]
        return float(np.average([trial.value for trial in own], weights=[trial.games for trial in own]))

    _bisect(try_out, target)
    strength = crossing(trials, target)
    check = play(strength, games, check_seed)
    return {
        "format": CALIBRATION_FORMAT,
        "measure": measure,
        "target": target,
        "strength": strength,
        "policy": _name_at(policy, strength),
        "reached": Trial(strength, games, check[measure], check["intervals"][measure]).covers(target),
        "check": check,
        "trials": [trial._asdict() for trial in trials],
    }


def crossing(trials: list[Trial], target: float) -> float:
    """Return the strength at which a rising curve through the noisy trials meets the target, or comes nearest."""
    strengths, places = np.unique([trial.strength for trial in trials], return_inverse=True)
    games = np.bincount(places, [trial.games for trial in trials])
    means = np.bincount(places, [trial.games * trial.value for trial in trials]) / games
    fit = scipy.optimize.isotonic_regression(means, weights=games)
    if not fit.x[0] <= target <= fit.x[-1] and {strengths[0], strengths[-1]} & {0, 1}:
        return float(strengths[0] if target < fit.x[0] else strengths[-1])
    # Trials that came out in the wrong order are pooled into one block, which stands at their middle.
    starts = fit.blocks[:-1]
    middles = np.add.reduceat(strengths * games, starts) / fit.weights
    return round(float(np.interp(target, fit.x[starts], middles)), 3)


def _bisect(try_out: Callable[[float], float], target: float) -> None:
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if try_out(middle) < target else (low, middle)
    if low == 0 or high == 1:
        try_out(0.0 if low == 0 else 1.0)


def _aim(order: _Order, one: GameBatch) -> tuple[str, float]:
    if order.wins is None and order.score is not None:
        return "median", order.score
    if order.wins is None or order.score is not None:
        raise InputError("Give one target: either `wins`, a share such as 0.3, or `score`.")
    if one.players == 1:
        raise InputError("With one seat there is nobody to win against. Give a `score`, or set `players` to 2 or more.")
    return "win_rate", order.wins


def _whole_deals(games: int, one: GameBatch) -> int:
    """Round down so that each deal is played from every seat, which cancels much of its luck."""
    return games if one.game.simultaneous else max(games // one.players, 1) * one.players


def _name_at(policy: Any, strength: float) -> str | None:
    return f"{os.fspath(policy)}@strength={strength:g}" if isinstance(policy, str | os.PathLike) else None
