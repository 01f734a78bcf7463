"""Running policies on a frozen suite."""

import importlib.metadata
from collections.abc import Sequence
from typing import Any

from wordzoo.envs import GameBatch, InputError
from wordzoo.evaluation.benchmarking.estimates import calls_per_game
from wordzoo.evaluation.benchmarking.gaps import gaps, per_game
from wordzoo.evaluation.benchmarking.secret import Secret, SecretSeries, choose_secret
from wordzoo.evaluation.benchmarking.suite import DEFAULT_SUITE, NEWEST_SUITE, Suite, Task, load_suite
from wordzoo.evaluation.evaluations import EvaluationSeries, summarise
from wordzoo.evaluation.playing.entrants import Entrant
from wordzoo.evaluation.playing.outcome import usage_summary
from wordzoo.evaluation.playing.run import playing
from wordzoo.evaluation.playing.settings import Progress, checked_games, checked_settings
from wordzoo.evaluation.tournaments import named_policies

BENCHMARK_FORMAT = 1


def benchmark(
    policy: Any,
    game: str | Sequence[str] | None = None,
    *,
    quick: bool = False,
    games: int | None = None,
    actions: str = "menu",
    suite: int = DEFAULT_SUITE,
    secret: bool = False,
    secret_seed: str | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> dict[str, Any]:
    """Score policies on a frozen suite of games. With `out`, also write a report into that folder.

    Args:
        policy: A policy, a list of policies, or a mapping from names to policies.
        game: A game or a list of games. By default, each policy plays every game of the suite that it can.
        quick: Whether to play only the first few deals of each game.
        games: The most games to play of each task. If that cuts one short, the result is not the suite's.
        actions: The action mode of a function that declares none.
        suite: The suite's version. Use 2, unless you compare with a result from suite 1.
        secret: Whether to deal from a new secret seed, so that a policy cannot look the deals up.
        secret_seed: The `secret_seed` in an earlier run's results, to play that run's deals again.
        progress: A function that is called with the number of games done and the total.
        keywords: The run's settings, as for `evaluate`. The suite fixes the games' options.

    Returns:
        A dict whose `results` has a row for each policy and game, with the `measure`, its `value` and its `interval`.
        If it has `unplayed` games, `range` is what they leave open. `shipped` has such rows for the shipped policies.
        From suite 2 on, `gaps` says whether each row is parted from the next. docs/benchmark.md lists every key.
    """
    settings, frozen = checked_settings(keywords), load_suite(suite)
    hidden, most = choose_secret(secret, secret_seed, settings), None if games is None else checked_games(games)
    entries, skipped = _all_entries(policy, game, frozen, actions)
    is_cut = any(task.size(quick, most) < task.size(quick) for task, _, _ in entries)
    all_series = [
        _series(task, one, entrant, task.size(quick, most), hidden or frozen.seed) for task, one, entrant in entries
    ]
    with playing(f"benchmark suite {frozen.version}", all_series, settings, progress) as (outcomes, log):
        rows = [
            _row(task, entrant, summarise(each, settings.time_limit))
            for (task, _, entrant), each in zip(entries, outcomes, strict=True)
        ]
        played = {row["game"] for row in rows}
        own = {(row["policy"], row["game"]) for row in rows}
        shipped = [row for row in frozen.shipped_results(quick) if row["game"] in played]
        results = {
            "format": BENCHMARK_FORMAT,
            "suite": frozen.version,
            "quick": bool(quick),
            "most_games": most if is_cut else None,
            "deals": hidden.deals if hidden else "public",
            "secret_seed": hidden.seed if hidden else None,
            "wordzoo": importlib.metadata.version("wordzoo"),
            "time_limit": settings.time_limit,
            "unplayed": sum(row["unplayed"] for row in rows),
            "results": rows,
            "skipped": skipped,
            "shipped": [row for row in shipped if (row["policy"], row["game"]) not in own],
            **usage_summary(outcomes),
        }
        own_games = None
        if frozen.gives_gaps(quick) and not is_cut:
            own_games = [per_game(row, each) for row, each in zip(rows, outcomes, strict=True) if not row["unplayed"]]
            results["gaps"] = gaps(results, [*frozen.shipped_games(), *own_games])
        if settings.out:
            from wordzoo.evaluation.benchmarking.report import write_report  # matplotlib is slow to import

            write_report(log, results, own_games)
    return results


def expected_calls(
    policy: Any,
    game: str | Sequence[str] | None = None,
    *,
    quick: bool = False,
    games: int | None = None,
    suite: int = DEFAULT_SUITE,
) -> list[dict[str, Any]]:
    """Estimate the calls that `benchmark` makes to text agents with the same arguments. None of them is called.

    Returns:
        A dict for each text agent and game, with its `policy`, `game`, `games`, and the `low` and `high` ends of the
        estimate. A game's length depends on how it is played, so a very strong or very odd agent can fall outside.
    """
    frozen, most = load_suite(suite), None if games is None else checked_games(games)
    rows = []
    for task, _, entrant in _all_entries(policy, game, frozen, "menu")[0]:
        if entrant.text_agent:
            count = task.size(quick, most)
            low, high = calls_per_game(task, frozen.seed, count, entrant.text_agent.second_try)
            facts = {"policy": entrant.name, "game": task.game, "games": count}
            rows.append(facts | {"low": round(low * count), "high": round(high * count)})
    return rows


def _all_entries(
    policy: Any, game: str | Sequence[str] | None, frozen: Suite, actions: str
) -> tuple[list[tuple[Task, GameBatch, Entrant]], list[dict[str, str]]]:
    tasks = frozen.select([game] if isinstance(game, str) else game or [])
    entries: list[tuple[Task, GameBatch, Entrant]] = []
    skipped: list[dict[str, str]] = []
    for name, given in named_policies(policy, fewest=1).items():
        fitting, unfit = _entries(name, given, tasks, actions)
        if not fitting:
            if not game:
                _check_later_games(name, given, frozen, actions)
            raise InputError(unfit[0]["reason"])
        entries, skipped = entries + fitting, skipped + unfit
    return entries, skipped


def _entries(
    name: str, given: Any, tasks: list[Task], actions: str
) -> tuple[list[tuple[Task, GameBatch, Entrant]], list[dict[str, str]]]:
    """Return the tasks that a policy can play, and why it cannot play the others."""
    fitting, unfit = [], []
    for task in tasks:
        one = GameBatch(task.env, actions=actions)
        try:
            fitting.append((task, one, Entrant(given, one, name)))
        except InputError as error:
            unfit.append({"policy": name, "game": task.game, "reason": str(error)})
    return fitting, unfit


def _check_later_games(name: str, given: Any, frozen: Suite, actions: str) -> None:
    """If a policy plays a game that came after this suite, raise the error that names the suite which has it."""
    later = [task for task in load_suite(NEWEST_SUITE).tasks if not frozen.has(task.env)]
    frozen.select(task.env for task, _, _ in _entries(name, given, later, actions)[0])


def _series(task: Task, one: GameBatch, entrant: Entrant, games: int, seed: int | Secret) -> EvaluationSeries:
    if isinstance(seed, Secret):
        return SecretSeries(one, entrant, task.opponents, games, seed)
    return EvaluationSeries(one, entrant, task.opponents, games, seed)


def _row(task: Task, entrant: Entrant, summary: dict[str, Any]) -> dict[str, Any]:
    headline = {"value": summary.get(task.measure), "interval": summary["intervals"].get(task.measure)}
    headline["range"] = summary["ranges"] and summary["ranges"][task.measure]
    facts = {"policy": entrant.name, "game": task.game, "opponents": task.opponents, "measure": task.measure}
    return {**facts, **headline, **{key: value for key, value in summary.items() if key != "format"}}
