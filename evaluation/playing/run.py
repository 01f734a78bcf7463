"""Plays a run's series on the workers, saves each part in the run's folder, and resumes an earlier run."""

import contextlib
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from wordzoo.envs import InputError
from wordzoo.envs.arrays import indices
from wordzoo.evaluation.playing.budget import Budget, check_budget, halting_on_interrupt
from wordzoo.evaluation.playing.log import RunLog, open_log, remove_run
from wordzoo.evaluation.playing.outcome import Outcome
from wordzoo.evaluation.playing.parts import Job, Part, Stopped
from wordzoo.evaluation.playing.runner import RunnerSettings, play_part
from wordzoo.evaluation.playing.series import Series
from wordzoo.evaluation.playing.settings import Progress, RunSettings
from wordzoo.evaluation.playing.starting import check_ray, start_workers
from wordzoo.evaluation.playing.workers import Lost
from wordzoo.policies.text.usage import Usage


@contextlib.contextmanager
def playing(
    kind: str, all_series: Sequence[Series], settings: RunSettings, progress: Progress | None
) -> Iterator[tuple[list[Outcome], RunLog]]:
    """Play every game, then hold the run's folder while the caller writes its reports."""
    check_ray(settings.ray)
    check_budget(settings, all_series)
    plan = {"kind": kind, "time_limit": settings.time_limit, "series": [series.identity() for series in all_series]}
    with open_log(settings, plan, with_records=True) as log, contextlib.ExitStack() as ending:
        outcomes, stopped = _read_saved(all_series, log)
        budget = Budget(settings, _usage(outcomes))
        for series in all_series:
            ending.callback(series.close)
        ending.callback(setattr, budget, "halt", "The run has ended.")  # After Ctrl-C, threads are still in mid-game.
        total, done = sum(series.games for series in all_series), sum(int(each.played.sum()) for each in outcomes)
        report = progress or (lambda *_: None)
        warned: set[tuple[str, str]] = set()
        report(done, total)
        modules = {entrant.module for series in all_series for entrant in series.entrants if entrant.module}
        saves_replies = settings.out and not settings.ray and any(series.has_text_agent for series in all_series)
        with (
            start_workers(settings.workers, settings.ray if done < total else None, modules) as workers,
            halting_on_interrupt(budget) if saves_replies else contextlib.nullcontext(),
        ):
            for place, outcome in enumerate(outcomes):
                series, over_ray = outcome.series, settings.ray is not None
                shared = RunnerSettings(
                    series, settings.time_limit, settings.retries, log.keeps_records, budget, over_ray
                )
                jobs = _affordable(_jobs(outcome, stopped[place]), outcome, budget)
                in_order = not series.has_text_agent  # their games are costly, so each is saved as it ends
                for job, result in workers.map(play_part, shared, jobs, in_order):
                    part = _unplayed(job, result) if isinstance(result, Lost) else result
                    log.add(place, part, part.records)
                    outcome.add(part)
                    budget.halt = budget.halt or part.halt
                    for game in part.stopped:
                        outcome.count_error(game)
                    for message in () if budget.halt else _new_warnings(part, warned):
                        warnings.warn(message, stacklevel=1)
                    done += len(job.numbers)
                    report(done, total)
                series.close()
        if budget.halt:
            raise _halted(budget.halt, settings, outcomes)
        yield outcomes, log


def _usage(outcomes: list[Outcome]) -> Usage:
    return sum((totals.usage for outcome in outcomes for totals in outcome.totals), Usage())


def _affordable(jobs: Iterator[Job], outcome: Outcome, budget: Budget) -> Iterator[Job]:
    """Leave out the games that would stop at their first call. What the log has of them stays as it is."""
    series = outcome.series
    for job in jobs:
        if budget.halt:
            return
        if series.has_text_agent and (refusal := budget.refusal()):
            seated = (series.entrants[owner] for owner in series.owners(indices(job.numbers)).ravel().tolist())
            if agent := next((entrant for entrant in seated if entrant.text_agent), None):
                outcome.count_error(Stopped(number=job.numbers[0], policy=agent.name, error=refusal))
                continue
        yield job


def _halted(reason: str, settings: RunSettings, outcomes: list[Outcome]) -> InputError:
    """A new run that has nothing to keep is removed, so that the corrected command can use its folder."""
    if settings.out is None:
        return InputError(reason)
    has_replies = (usage := _usage(outcomes))["calls"] > usage["dropped_calls"]
    if settings.resume or has_replies or any(outcome.played.any() for outcome in outcomes):
        return InputError(f"{reason} What was played is saved in {settings.out}, and can be resumed.")
    remove_run(settings.out)
    return InputError(reason)


def _read_saved(all_series: Sequence[Series], log: RunLog) -> tuple[list[Outcome], list[dict[int, Stopped]]]:
    outcomes = [Outcome(series) for series in all_series]
    stopped: list[dict[int, Stopped]] = [{} for _ in all_series]
    for place, part in log.entries(Part):
        outcomes[place].add(part)
        for number in part.numbers:
            stopped[place].pop(number, None)
        stopped[place] |= {game.number: game for game in part.stopped}
    return outcomes, stopped


def _jobs(outcome: Outcome, stopped: dict[int, Stopped]) -> Iterator[Job]:
    at_once = outcome.series.games_at_once()
    for start in range(0, outcome.series.games, at_once):
        if numbers := (start + np.flatnonzero(~outcome.played[start : start + at_once])).tolist():
            yield Job(numbers, [stopped.pop(number) for number in numbers if number in stopped])


def _unplayed(job: Job, lost: Lost) -> Part:
    earlier: dict[int, dict[str, Any]] = {game.number: dict(game) for game in job.stopped}
    facts = (
        {**earlier.get(number, {}), "number": number, "policy": "a worker", "error": lost.reason}
        for number in job.numbers
    )
    return Part(stopped=[Stopped(**game) for game in facts])


def _new_warnings(part: Part, warned: set[tuple[str, str]]) -> Iterator[str]:
    """Yield a warning for each policy's first illegal action and for its first error."""
    events = [
        (name, "illegal", f"{text} It forfeits, and later ones are counted.") for name, text in part.refusals.items()
    ]
    events += [(game.policy, "error", f"{game.policy} left a game unplayed: {game.error}") for game in part.stopped]
    for name, kind, message in events:
        if (name, kind) not in warned:
            warned.add((name, kind))
            yield message
