"""`wordzoo benchmark`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from wordzoo.app import runs
from wordzoo.app.arguments import AsJson
from wordzoo.app.display import print_table
from wordzoo.envs import InputError


def benchmark(
    policy: Annotated[list[str], typer.Option(help=f"It is {runs.POLICY_FORMS}. It can be given many times.")],
    out: Annotated[Path, typer.Option(help="A new or empty folder for the report and the games.")],
    game: Annotated[list[str] | None, typer.Option(help="Only this game. It can be given many times.")] = None,
    quick: runs.Quick = False,
    name: Annotated[list[str] | None, typer.Option(help="What the report calls each policy.")] = None,
    actions: Annotated[str, typer.Option(help="The action mode of a function that declares none.")] = "menu",
    suite: Annotated[int, typer.Option(help="The suite's version. Use 2, unless you compare with suite 1.")] = 1,
    secret: Annotated[
        bool, typer.Option("--secret", help="Deal from a new secret seed, which the results record.")
    ] = False,
    secret_seed: Annotated[
        str | None, typer.Option(metavar="SEED", help="Repeat the deals of an earlier run with --secret.")
    ] = None,
    as_json: AsJson = False,
    resume: runs.Resume = False,
    overwrite: runs.Overwrite = False,
    records: runs.Records = None,
    time_limit: runs.TimeLimit = None,
    retries: runs.Retries = 3,
    workers: runs.Workers = 1,
    ray: runs.Ray = None,
) -> None:
    """Score a policy on a frozen suite, and write a report that shows it beside the shipped policies."""
    from wordzoo import evaluation
    from wordzoo.evaluation.benchmarking.rankings import GAP_HEADINGS, notes, rankings
    from wordzoo.evaluation.playing.log import PAGE_FILE

    if name and not len(name) == len(set(name)) == len(policy):
        raise InputError(f"Give each of the {len(policy)} policies a --name of its own, or name none.")
    keywords: dict[str, Any] = {
        "quick": quick,
        "actions": actions,
        "suite": suite,
        "secret": secret,
        "secret_seed": secret_seed,
        "time_limit": time_limit,
        "ray": ray,
    }
    keywords |= {"out": out, "resume": resume, "overwrite": overwrite, "records": records}
    with runs.showing_progress("Playing", out) as report:
        named = dict(zip(name, policy, strict=True)) if name else policy
        results = evaluation.benchmark(named, game, progress=report, retries=retries, workers=workers, **keywords)
    if as_json:
        print(json.dumps(results, indent=2))
    else:
        for ranking in rankings(results):
            narrow = ranking.without_gaps()  # One table with both would not fit in 80 columns.
            rows = [["" if row["shipped"] else ">", *narrow.cells(row)] for row in narrow.rows]
            print_table(f"{ranking.game}: {ranking.caption}", ["", *narrow.headings()], rows, 3)
            if gaps := ranking.gap_cells():
                print_table("", GAP_HEADINGS, gaps, 2)
        for row in results["skipped"]:
            print(f"Skipped {row['game']}: {row['reason']}")
        print(*notes(results), sep="\n")
        print(f"Report: {out / PAGE_FILE}")
    runs.report_unplayed(results["unplayed"], [error for row in results["results"] for error in row["errors"]], out)
