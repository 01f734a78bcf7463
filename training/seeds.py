"""One config trained from several seeds, with a report across them."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from wordzoo.envs import InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.errors import quoted
from wordzoo.envs.files import write_whole
from wordzoo.evaluation.intervals import interval_of_mean
from wordzoo.training.config import Config, load_config
from wordzoo.training.curve import Band, Progress, baseline_medians, draw_band
from wordzoo.training.run_file import read_run
from wordzoo.training.run_folder import CURVE_FILE, RUN_FILE, remove_runs, seeds_in
from wordzoo.training.trainer import AGENT, set_up, train

SEEDS_FILE, SEEDS_FORMAT = "seeds.json", 1
MOST_SEEDS = 1000
_POINTS = 20


def train_seeds(
    config: Config | str | Path,
    out: str | Path,
    seeds: int,
    progress: Progress | None = None,
    *,
    resume: bool = False,
    overwrite: bool = False,
    ray: str | None = None,
) -> dict[str, Any]:
    """Train from `seeds` seeds that count up from the config's, each as `train` does, into the folders `out/seed-N`.

    `progress` is given the steps of all the runs together. With `resume`, there may be more seeds than before.

    Returns:
        The report, which is also saved as `seeds.json`. docs/training.md lists its keys.
    """
    config, out = config if isinstance(config, Config) else load_config(config), Path(out)
    if isinstance(seeds, bool) or not isinstance(seeds, int) or not 2 <= seeds <= min(MOST_SEEDS, 2**32 - config.seed):
        raise InputError(f"seeds must be a whole number from 2 to {MOST_SEEDS:,}, not {quoted(seeds)}.")
    folders, results = {seed: out / f"seed-{seed}" for seed in range(config.seed, config.seed + seeds)}, {}
    _check_folder(out, list(folders), resume, overwrite)
    if overwrite:
        _remove_earlier_runs(config, out, ray)
    for number, (seed, folder) in enumerate(folders.items()):

        def report_steps(steps: int, median: float | None, before: int = number * config.total_steps) -> None:
            if progress:
                progress(before + min(steps, config.total_steps), median)

        own, started = config.model_copy(update={"seed": seed}), (folder / RUN_FILE).is_file()
        results[seed] = train(own, folder, report_steps, resume=started, ray=ray)
    agents, first = [each[AGENT] for each in results.values()], results[config.seed]
    band = _curve([read_run(folder / RUN_FILE).groups["log"]["games"] for folder in folders.values()])
    report = {
        "format": SEEDS_FORMAT,
        "seeds": list(folders),
        "measures": {name: _across(np.array([agent[name] for agent in agents])) for name in agents[0]["intervals"]},
        "runs": {folders[seed].name: each[AGENT] for seed, each in results.items()},
        "baselines": {name: first[name] for name in config.evaluation.baselines},
        "curve": band and {name: values.tolist() for name, values in band._asdict().items()},
    }
    write_whole(out / SEEDS_FILE, json.dumps(report, indent=2).encode(), b"\n")
    baselines = baseline_medians(config.evaluation.baselines, first)
    labels = "95% interval across seeds", "mean of the seeds' medians"
    draw_band(out / CURVE_FILE, f"Learning {config.game}, {seeds} seeds", band, labels, baselines)
    return report


def _check_folder(out: Path, seeds: list[int], resume: bool, overwrite: bool) -> None:
    earlier = sorted(seeds_in(out))
    holds_runs = bool(earlier)
    if resume and overwrite:
        raise InputError("A run is either resumed or overwritten, not both.")
    if resume and not holds_runs:
        raise InputError(f"There are no seeds' runs to resume in {out}.")
    if resume and (earlier[0] != seeds[0] or earlier[-1] > seeds[-1]):
        raise InputError(f"{out} holds the seeds {earlier[0]} to {earlier[-1]}, not {seeds[0]} to {seeds[-1]}.")
    if holds_runs and not (resume or overwrite):
        raise InputError(f"{out} already exists and holds runs. Name another, or give --resume or --overwrite.")
    if not holds_runs and out.exists() and not (out.is_dir() and all(path.match("seed-*") for path in out.iterdir())):
        raise InputError(f"{out} already exists and is not an empty folder. Name another, so that nothing is lost.")


def _remove_earlier_runs(config: Config, out: Path, ray: str | None) -> None:
    """They all go at once, or a run that is stopped and resumed would report some of them as its own."""
    for needed in filter(None, (config.init, config.expert.teacher)):
        if Path(needed).exists() and Path(needed).resolve().is_relative_to(out.resolve()):
            raise InputError(f"The run needs {needed}, which overwriting {out} would remove. Name another folder.")
    if earlier := seeds_in(out):
        set_up(config, None, ray)  # so that a bad config loses nothing
        remove_runs(list(earlier.values()))
        for name in (SEEDS_FILE, CURVE_FILE):
            (out / name).unlink(missing_ok=True)


def _across(values: Array) -> dict[str, Any]:
    return {"mean": float(values.mean()), "interval": interval_of_mean(values).tolist(), "by_seed": values.tolist()}


def _curve(logs: list[Array]) -> Band | None:
    """Each log has a row of step and score for each game. A stretch of steps counts if every run ended a game in it."""
    edges = np.linspace(0, max(log[:, 0].max(initial=0) for log in logs), _POINTS + 1)
    stretches = [np.split(log[:, 1], log[:, 0].searchsorted(edges[1:-1], side="right")) for log in logs]
    kept = [place for place in range(_POINTS) if all(len(run[place]) for run in stretches)]
    if not kept:
        return None
    medians = np.array([[np.median(run[place]) for place in kept] for run in stretches])
    low, high = interval_of_mean(medians)
    return Band((edges[:-1] + edges[1:])[kept] / 2, low, medians.mean(axis=0), high)
