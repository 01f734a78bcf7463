"""`wordzoo compare`."""

import json
from typing import Annotated, Any

import typer

from wordzoo.app import runs
from wordzoo.app.arguments import AsJson, GameName, Settings, game_options
from wordzoo.app.display import print_results, print_table, print_usage, shown_measures
from wordzoo.envs.registry import find_game


def compare(
    game: GameName,
    first: Annotated[str, typer.Argument(help=f"It is {runs.POLICY_FORMS}.")],
    second: Annotated[str, typer.Argument(help="The policy to compare it with.")],
    opponents: runs.Opponents = "greedy",
    games: Annotated[int, typer.Option(help="How many games each policy plays.")] = 500,
    seed: runs.Seed = 0,
    settings: Settings = None,
    as_json: AsJson = False,
    out: runs.OptionalOut = None,
    resume: runs.Resume = False,
    overwrite: runs.Overwrite = False,
    time_limit: runs.TimeLimit = None,
    retries: runs.Retries = 3,
    workers: runs.Workers = 1,
    ray: runs.Ray = None,
    call_budget: runs.CallBudget = None,
    token_budget: runs.TokenBudget = None,
) -> None:
    """Play two policies on the same games, and give an interval on the difference between them."""
    from wordzoo import evaluation

    keywords, others = game_options(game, settings), runs.split_policies(opponents)
    out = runs.folder_if_needed(out, f"compare-{find_game(game).label}", resume, overwrite, [first, second, *others])
    keywords |= {"out": out, "resume": resume, "overwrite": overwrite}
    keywords |= {"time_limit": time_limit, "retries": retries, "workers": workers, "ray": ray}
    keywords |= {"call_budget": call_budget, "token_budget": token_budget}
    with runs.showing_progress("Playing", out) as report:
        results = evaluation.compare(game, first, second, others, games, seed, report, **keywords)
    if as_json:
        print(json.dumps(results, indent=2))
    else:
        print_results(results["summaries"])
        _print_differences(results)
        print_usage(results)
    summaries = results["summaries"].values()
    errors = [error for summary in summaries for error in summary["errors"]]
    runs.report_unplayed(sum(summary["unplayed"] for summary in summaries), errors, out)


def _print_differences(results: dict[str, Any]) -> None:
    from wordzoo.evaluation.formatting import NOT_RANKED, format_measure, format_range

    (first, summary), (second, _) = results["summaries"].items()
    rows = []
    for name in filter(results["difference"].__contains__, shown_measures(summary)):
        low, high = results["intervals"][name] or (0, 0)
        ahead = first if low > 0 else second if high < 0 else "too close to tell"
        figures = format_measure(name, results["difference"][name], results["intervals"][name])
        if results["ranges"]:
            figures, ahead = (format_range(name, results["ranges"][name]), ""), NOT_RANKED
        rows.append([name.replace("_", " "), *figures, ahead])
    title = f"{first} minus {second}, paired over {results['games']:,} games"
    print_table(title, ["", "difference", "95% interval", "ahead"], rows, left=1)
