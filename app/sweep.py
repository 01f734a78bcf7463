"""`wordzoo sweep`."""

import json
import re
from typing import Annotated, Any

import typer

from wordzoo.app import runs
from wordzoo.app.arguments import AsJson, GameName, Settings, read_settings, read_value
from wordzoo.app.display import print_table, print_usage
from wordzoo.envs import InputError
from wordzoo.envs.errors import quoted
from wordzoo.envs.registry import find_game

_SEATS_IN_A_TABLE = 4


def sweep(
    game: GameName,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="OPTION=VALUES", help="Values with commas, or a JSON list. Several make a grid."),
    ] = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(help=f"It is {runs.POLICY_FORMS}, by default greedy. It can be given many times."),
    ] = None,
    opponents: Annotated[
        str | None, typer.Option(help="One policy, or one for each other seat. By default the policy fills every seat.")
    ] = None,
    reference: Annotated[str, typer.Option(help="The weaker policy that skill is measured against, or none.")] = (
        "greedy@20"
    ),
    games: Annotated[int, typer.Option(help="How many games each policy plays in each cell.")] = 200,
    seed: runs.Seed = 0,
    settings: Settings = None,
    lexicon: Annotated[str | None, typer.Option(help="A shipped list's name, or a word list's path.")] = None,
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
    """Vary a game's options over a grid, and measure the game that each cell makes."""
    from wordzoo import evaluation
    from wordzoo.evaluation.sweeping.grid import checked_cells

    varied = _read_grid(vary or [])
    keywords = read_settings(settings, "OPTION=VALUE, as in players=2") | ({"lexicon": lexicon} if lexicon else {})
    checked_cells(game, varied, keywords)  # so that --set cannot pass for one of the keywords below
    out = runs.run_folder(out, f"sweep-{find_game(game).label}", resume, overwrite)
    keywords |= {"opponents": None if opponents is None else runs.split_policies(opponents)}
    keywords |= {"reference": None if reference.lower() == "none" else reference}
    keywords |= {"out": out, "resume": resume, "overwrite": overwrite, "records": records}
    keywords |= {"time_limit": time_limit, "retries": retries, "workers": workers, "ray": ray}
    keywords |= {"call_budget": call_budget, "token_budget": token_budget}
    policies = [name for given in policy or ["greedy"] for name in runs.split_policies(given)]
    with runs.showing_progress("Playing", out) as report:
        results = evaluation.sweep(game, varied, policies, games, seed, report, **keywords)
    if as_json:
        print(json.dumps(results, indent=2))
    else:
        print_sweep(results)
        print_usage(results)
        print(f"Saved in {out}")
    runs.report_unplayed(results["unplayed"], results["errors"], out)


def _read_grid(flags: list[str]) -> dict[str, list[Any]]:
    varied = {}
    for flag in flags:
        name, _, text = (part.strip() for part in flag.partition("="))
        if not text:
            raise InputError(f"--vary takes OPTION=VALUES, as in players=2,3, not {quoted(flag)}.")
        if name in varied:
            raise InputError(f"--vary names {name} twice. Give all its values at once.")
        varied[name] = _read_values(name, text)
    return varied


def _read_values(name: str, text: str) -> list[Any]:
    """Read one JSON list, or else values with commas between them, each as `--set` reads it."""
    pieces = [piece.strip() for piece in text.split(",")]
    if not any(piece.startswith(("[", "{", '"')) for piece in pieces):
        return [*map(read_value, pieces)]
    try:
        values: list[Any] = json.loads(f"[{text}]")
    except (ValueError, RecursionError):
        advice = "JSON has null for none and double quotes around names, so put the flag in single quotes"
        raise InputError(f"The values of {name} are not JSON: {quoted(text)}. {advice}.") from None
    return values[0] if len(values) == 1 and isinstance(values[0], list) else values


def _with_places_to_break(label: str) -> str:
    """A narrow column would otherwise break a list inside a number."""
    return re.sub(r"[,:](?=\S)", r"\g<0> ", label) if label.startswith(("[", "{")) else label


def print_sweep(results: dict[str, Any]) -> None:
    from wordzoo.evaluation.formatting import format_measure
    from wordzoo.evaluation.sweeping.reports import seats_of, shown_measures, title_of

    rows, measures = results["rows"], shown_measures(results)
    several = len({row["policy"] for row in rows}) > 1
    headings = [*(name.replace("_", " ") for name in results["varied"]), *["policy"] * several]

    def print_figures(title: str, names: list[str], figures: list[list[tuple[str, Any, Any]]]) -> None:
        lines = []
        for row, own in zip(rows, figures, strict=True):
            texts = (format_measure(*figure) for figure in own)
            cells = [f"{value}\n{bounds.replace('%', '')}".strip() for value, bounds in texts]
            labels = [*map(_with_places_to_break, row["labels"].values()), *[row["policy"]] * several]
            lines.append([*labels, *([f"{row['unplayed']:,} unplayed"] if row["unplayed"] else cells)])
        print_table(title, [*headings, *names], lines, left=len(headings))

    figures = [[(name, row[name], row["intervals"][name]) for name in measures] for row in rows]
    print_figures(title_of(results), list(measures.values()), figures)
    seats = range(max(len(seats_of(row)) for row in rows))
    for first in seats[::_SEATS_IN_A_TABLE]:
        shown = slice(first, first + _SEATS_IN_A_TABLE)
        figures = [[("win_rate", *seat) for seat in seats_of(row)[shown]] for row in rows]
        print_figures("Share of wins by seat", [f"seat {seat}" for seat in seats[shown]], figures)
    for key in ("illegal_actions", "late_moves"):
        if count := sum(row[key] for row in rows):
            print(f"{key.replace('_', ' ').capitalize()}, which forfeit: {count:,}")
