"""Running a study: each of its cases is a job, saved when it is done."""

import importlib
import warnings
from typing import Any

from wordzoo.envs import InputError
from wordzoo.envs.core.seeds import EVALUATION_SEED_LIMIT, checked_seed
from wordzoo.envs.errors import unknown
from wordzoo.envs.validation import Model
from wordzoo.evaluation.formatting import as_csv
from wordzoo.evaluation.playing.log import CSV_FILE, LOG_FILE, PLOT_FILE, open_log, remove_run
from wordzoo.evaluation.playing.settings import MOST_GAMES, Progress, RunSettings, checked_settings
from wordzoo.evaluation.playing.starting import check_ray, start_workers
from wordzoo.evaluation.playing.workers import Lost
from wordzoo.evaluation.sweeping.running import sweep

STUDY_FORMAT = 1
STUDIES = ("one_percent", "dream_original", "unscrabbled", "lucky")
_FOR_POLICIES = {"records", "time_limit", "retries", "call_budget", "token_budget"}
_PANEL_WIDTH, _HEIGHT = 4.2, 4.0


class _Measured(Model):
    figures: dict[str, Any]


def checked_study(name: str) -> str:
    if name not in STUDIES:
        raise unknown("study", name, STUDIES)
    return name


def study(
    name: str, *, quick: bool = False, seed: int = 0, progress: Progress | None = None, **keywords: Any
) -> dict[str, Any]:
    """Measure every case of a study. With `out`, also write the results and a plot into that folder.

    Args:
        name: "one_percent", "dream_original", "unscrabbled" or "lucky".
        quick: Whether to measure only a few cases, on a few games.
        seed: The seed of the first deal.
        progress: A function that is called with the number of cases and sweeps done and the total.
        keywords: The run's settings `out`, `resume`, `overwrite`, `workers` and `ray`.

    Returns:
        A dict with the study's `question`, and `rows`: each case's settings and figures, with 95% intervals.
        `sweeps` has by name the results of any whole sweeps that the study plays.
    """
    name = checked_study(name)
    for keyword in keywords.keys() & _FOR_POLICIES:
        raise InputError(f"A study plays no policy of yours, so it has no {keyword}.")
    settings, seed = checked_settings(keywords), checked_seed(seed, EVALUATION_SEED_LIMIT - MOST_GAMES)
    check_ray(settings.ray)
    from wordzoo.evaluation.plots import as_png, new_figure  # matplotlib is slow to import, and the studies import it

    chosen = importlib.import_module(f"wordzoo.evaluation.studies.{name}").STUDY
    cases, facts = chosen.cases(quick), {"study": name, "quick": bool(quick), "seed": seed}
    sweeps = chosen.sweeps(quick)
    total = len(cases) + len(sweeps)
    with open_log(settings, {"kind": "study", **facts, "cases": cases}, with_records=False) as log:
        if settings.out and settings.overwrite:
            for title in sweeps:
                remove_run(settings.out / title)
        done, report = {place: part.figures for place, part in log.entries(_Measured)}, progress or (lambda *_: None)
        left = [place for place in range(len(cases)) if place not in done]
        report(len(done), total)
        with start_workers(settings.workers, settings.ray if left else None) as workers:
            measured = workers.map(chosen.measure, seed, (cases[place] for place in left))
            for place, (case, figures) in zip(left, measured, strict=True):
                if isinstance(figures, Lost):
                    raise InputError(f"The workers died on the case {case}: {figures.reason}. The run can be resumed.")
                done[place] = figures
                log.add(place, _Measured(figures=figures))
                report(len(done), total)
            swept = {}
            for title, arguments in sweeps.items():
                swept[title] = _sweep(title, arguments | {"seed": seed}, settings)
                report(len(cases) + len(swept), total)
        rows = [case | done[place] for place, case in enumerate(cases)]
        results = {"format": STUDY_FORMAT, **facts, "question": chosen.question, "rows": rows, "sweeps": swept}
        if settings.out:
            figure, panels = new_figure(chosen.panels, chosen.panels * _PANEL_WIDTH + 1, _HEIGHT)
            chosen.draw(panels, rows)
            log.write_results(results)
            log.write(CSV_FILE, as_csv(rows))
            log.write(PLOT_FILE, as_png(figure))
    return results


def _sweep(name: str, arguments: dict[str, Any], settings: RunSettings) -> dict[str, Any]:
    """Play one of a study's sweeps, as a run of its own in a folder within the study's."""
    out = settings.out and settings.out / name
    saving: dict[str, Any] = {"out": out, "resume": (out / LOG_FILE).is_file()} if out else {}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".* was trained under other rules")  # the study's page says so
        return sweep(**arguments, **saving, workers=settings.workers, ray=settings.ray)
