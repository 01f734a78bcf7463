"""`wordzoo benchmark`."""

import contextlib
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from wordzoo.app import runs
from wordzoo.app.arguments import AsJson
from wordzoo.app.display import print_table
from wordzoo.envs import InputError


def benchmark(
    policy: Annotated[list[str], typer.Option(help=f"It is {runs.POLICY_FORMS}. It can be given many times.")],
    out: Annotated[
        Path | None, typer.Option(help="A new or empty folder for the report and the games. It is required.")
    ] = None,
    game: Annotated[list[str] | None, typer.Option(help="Only this game. It can be given many times.")] = None,
    quick: runs.Quick = False,
    games: Annotated[
        int | None, typer.Option(help="At most this many games of each. It is then not the full suite.")
    ] = None,
    estimate: Annotated[bool, typer.Option("--estimate", help="Only say how many calls text agents will get.")] = False,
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
    call_budget: runs.CallBudget = None,
    token_budget: runs.TokenBudget = None,
) -> None:
    """Score a policy on a frozen suite, and write a report that shows it beside the shipped policies."""
    from wordzoo import evaluation
    from wordzoo.evaluation.benchmarking.rankings import GAP_HEADINGS, notes, rankings
    from wordzoo.evaluation.playing.log import PAGE_FILE

    if name and not len(name) == len(set(name)) == len(policy):
        raise InputError(f"Give each of the {len(policy)} policies a --name of its own, or name none.")
    named = dict(zip(name, policy, strict=True)) if name else policy
    if out is None and not estimate:
        raise InputError("Give --out, a new or empty folder for the report and the games.")
    if estimate or any(":" in each for each in policy):  # Every form that can name a text agent has a colon.
        with contextlib.redirect_stdout(sys.stderr):
            expected = evaluation.expected_calls(named, game, quick=quick, games=games, suite=suite)
        if estimate:
            _print_estimate(expected, as_json)
            return
        if expected:
            print(_in_all(expected), file=sys.stderr)
    assert out is not None
    keywords: dict[str, Any] = {
        "quick": quick,
        "games": games,
        "actions": actions,
        "suite": suite,
        "secret": secret,
        "secret_seed": secret_seed,
        "time_limit": time_limit,
        "ray": ray,
    }
    keywords |= {"out": out, "resume": resume, "overwrite": overwrite, "records": records}
    keywords |= {"call_budget": call_budget, "token_budget": token_budget}
    with runs.showing_progress("Playing", out) as report:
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


def _print_estimate(expected: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        print(json.dumps({"expected_calls": expected}, indent=2))
    elif expected:
        rows = [[row["policy"], row["game"], f"{row['games']:,}", _span([row])] for row in expected]
        print_table("", ["policy", "game", "games", "calls"], rows, 2)
        print(_in_all(expected))
    else:
        print("No policy here is a text agent, so the run makes no calls.")


def _in_all(expected: list[dict[str, Any]]) -> str:
    games = sum(row["games"] for row in expected)
    return f"Expect about {_span(expected)} calls in all, over {games:,} games. --call-budget sets a limit."


def _span(rows: list[dict[str, Any]]) -> str:
    low, high = (sum(row[end] for row in rows) for end in ("low", "high"))
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"
