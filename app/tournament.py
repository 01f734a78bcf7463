"""`wordzoo tournament`."""

import json
from typing import Annotated, Any

import typer

from wordzoo.app import runs
from wordzoo.app.arguments import AsJson, GameName, Settings, game_options
from wordzoo.app.display import print_table, print_usage
from wordzoo.envs.registry import find_game


def tournament(
    game: GameName,
    policies: Annotated[str, typer.Option(help=f"Two or more, with commas. Each is {runs.POLICY_FORMS}.")],
    games: Annotated[int, typer.Option(help="How many games each table plays.")] = 200,
    seed: runs.Seed = 0,
    settings: Settings = None,
    as_json: AsJson = False,
    out: runs.Out = None,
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
    """Rate policies against each other, on the same deals with seats rotated."""
    from wordzoo import evaluation

    options = game_options(game, settings)
    out = runs.run_folder(out, f"tournament-{find_game(game).label}", resume, overwrite)
    options |= {"out": out, "resume": resume, "overwrite": overwrite, "records": records, "time_limit": time_limit}
    options |= {"call_budget": call_budget, "token_budget": token_budget}
    with runs.showing_progress("Playing", out) as report:
        names = runs.split_policies(policies)
        results = evaluation.tournament(
            game, names, games, seed, report, retries=retries, workers=workers, ray=ray, **options
        )
    if as_json:
        print(json.dumps(results, indent=2))
    else:
        _print_standings(results)
        print_usage(results)
        print(f"Saved in {out}")
    runs.report_unplayed(results["unplayed"], results["errors"], out)


def _print_standings(results: dict[str, Any]) -> None:
    from wordzoo.evaluation.formatting import MEASURE_NAMES, format_measure, mode_name

    standings, cross = results["standings"], results["cross_table"]
    measures = list(dict.fromkeys([results["measure"], "rating", "mean"]))
    rows = [
        [
            *("-" if row["unplayed"] else f"{place}", row["policy"], mode_name(row)),
            *(_figure(row, measure, results["measure"]) for measure in measures),
            *(f"{row[key]:,}" for key in ("illegal_actions", "late_moves")),
        ]
        for place, row in enumerate(standings, 1)
    ]
    title = f"{results['env']}: {results['games']:,} games from seed {results['seed']}, with 95% intervals"
    print_table(
        title, ["", "policy", "actions", *(MEASURE_NAMES[name] for name in measures), "illegal", "late"], rows, 3
    )
    names = [row["policy"] for row in standings]
    shares = [
        [f"{place}", name, *(format_measure("win_rate", cross[name].get(other), None)[0] for other in names)]
        for place, name in enumerate(names, 1)
    ]
    title = "How often the row finished ahead of the column" + ", in the games played" * bool(results["unplayed"])
    print_table(title, ["", "", *(row[0] for row in shares)], shares, 2)


def _figure(row: dict[str, Any], measure: str, leading: str) -> str:
    from wordzoo.evaluation.formatting import NOT_RANKED, format_measure, format_range

    if row["unplayed"]:
        return f"{format_range(measure, row['range'])}\n{NOT_RANKED}" if measure == leading else "-"
    return "\n".join(format_measure(measure, row[measure], row[f"{measure}_interval"]))
