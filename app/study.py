"""`wordzoo study`."""

import itertools
import json
from typing import Annotated, Any

import typer

from wordzoo.app import runs
from wordzoo.app.arguments import AsJson
from wordzoo.app.display import print_table
from wordzoo.app.sweep import print_sweep


def study(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="One of one_percent, dream_original, unscrabbled, lucky.")
    ],
    quick: runs.Quick = False,
    seed: runs.Seed = 0,
    as_json: AsJson = False,
    out: runs.Out = None,
    resume: runs.Resume = False,
    overwrite: runs.Overwrite = False,
    workers: runs.Workers = 1,
    ray: runs.Ray = None,
) -> None:
    """Measure and plot the answer to a question that a game's designer raised."""
    from wordzoo import evaluation
    from wordzoo.evaluation.playing.log import PLOT_FILE
    from wordzoo.evaluation.studies.running import checked_study

    out = runs.run_folder(out, f"study-{checked_study(name)}", resume, overwrite)
    keywords: dict[str, Any] = {"out": out, "resume": resume, "overwrite": overwrite, "workers": workers, "ray": ray}
    with runs.showing_progress("Cases", out) as report:
        results = evaluation.study(name, quick=quick, seed=seed, progress=report, **keywords)
    if as_json:
        print(json.dumps(results, indent=2))
        return
    print(results["question"])
    for keys, rows in itertools.groupby(results["rows"], lambda row: [k for k in row if not k.endswith("_interval")]):
        print_table("", [key.replace("_", " ") for key in keys], [[_cell(row[key]) for key in keys] for row in rows], 0)
    print(f"Plot: {out / PLOT_FILE}. The intervals are in the files beside it.")
    for title, swept in results["sweeps"].items():
        print()
        print_sweep(swept)
        print(f"Plot: {out / title / PLOT_FILE}")


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)
