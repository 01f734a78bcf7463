"""`wordzoo evaluate`."""

import json
from typing import Annotated

import typer

from wordzoo.app import runs
from wordzoo.app.arguments import AsJson, GameName, Settings, game_options
from wordzoo.app.display import print_results, print_seats, print_usage
from wordzoo.envs.registry import find_game


def evaluate(
    game: GameName,
    policy: Annotated[str, typer.Option(help=f"It is {runs.POLICY_FORMS}.")],
    opponents: runs.Opponents = "greedy",
    games: Annotated[int, typer.Option(help="How many games to play.")] = 500,
    seed: runs.Seed = 0,
    settings: Settings = None,
    as_json: AsJson = False,
    out: runs.OptionalOut = None,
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
    """Measure a policy on paired seeds with seats rotated."""
    from wordzoo.evaluation.evaluations import (
        run_evaluation,  # SciPy is slow to import, and some commands can do without it
    )

    options, others = game_options(game, settings), runs.split_policies(opponents)
    out = runs.folder_if_needed(out, f"evaluate-{find_game(game).label}", resume, overwrite, [policy, *others])
    saving = {"out": out, "resume": resume, "overwrite": overwrite, "records": records}
    playing = {"time_limit": time_limit, "retries": retries, "workers": workers, "ray": ray}
    playing |= {"call_budget": call_budget, "token_budget": token_budget}
    with runs.showing_progress("Playing", out) as report:
        summary, _ = run_evaluation(game, policy, others, games, seed, report, saving | playing | options)
    if as_json:
        print(json.dumps({"policy": policy, "opponents": opponents, **summary}, indent=2))
    else:
        print_results({policy: summary})
        print_seats(summary)
        print_usage(summary)
        if out:
            print(f"Saved in {out}")
    runs.report_unplayed(summary["unplayed"], summary["errors"], out)
