"""`wordzoo calibrate`."""

import json
from typing import Annotated, Any

import typer

from wordzoo.app import runs
from wordzoo.app.arguments import AsJson, GameName, Settings, game_options
from wordzoo.app.display import print_table
from wordzoo.envs import InputError


def calibrate(
    game: GameName,
    wins: Annotated[str | None, typer.Option(metavar="SHARE", help="The share of wins to aim for: 0.3 or 30%.")] = None,
    score: Annotated[float | None, typer.Option(help="The median score to aim for.")] = None,
    policy: Annotated[str, typer.Option(help="It is level, trained or a checkpoint's folder.")] = "level",
    opponents: runs.Opponents = "greedy",
    games: Annotated[int, typer.Option(help="How many games the check plays, and the most that a trial does.")] = 200,
    seed: runs.Seed = 0,
    lexicon: Annotated[str | None, typer.Option(help="A shipped list's name, or a word list's path.")] = None,
    settings: Settings = None,
    as_json: AsJson = False,
    workers: runs.Workers = 1,
    ray: runs.Ray = None,
) -> None:
    """Find the strength at which a bot wins a given share, or reaches a given score."""
    from wordzoo.evaluation import calibration  # SciPy is slow to import, and some commands can do without it

    order: dict[str, Any] = {"wins": _read_share(wins), "score": score, "games": games, "seed": seed}
    order |= {"policy": policy, "opponents": runs.split_policies(opponents), "workers": workers, "ray": ray}
    with runs.showing_progress("Calibrating", None) as report:
        found = calibration.calibrate(game, progress=report, **order, **game_options(game, settings, lexicon))
    if as_json:
        print(json.dumps(found, indent=2))
    else:
        _print_report(found)


def _read_share(text: str | None) -> float | None:
    if text is None:
        return None
    try:
        share = float(text.strip().removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        share = -1
    if not 0 < share < 1:
        raise InputError(f"--wins takes a share above 0 and below 1, written as 0.3 or 30%, not {text!r}.")
    return share


def _print_report(found: dict[str, Any]) -> None:
    from wordzoo.evaluation.formatting import MEASURE_NAMES, format_measure

    measure, check = found["measure"], found["check"]
    rows = [
        [f"{trial['strength']:.3f}", f"{trial['games']:,}", *format_measure(measure, trial["value"], trial["interval"])]
        for trial in sorted(found["trials"], key=lambda trial: trial["strength"])
    ]
    print_table("Trials", ["strength", "games", MEASURE_NAMES[measure], "95% interval"], rows, left=0)
    value, interval = format_measure(measure, check[measure], check["intervals"][measure])
    target = format_measure(measure, found["target"], None)[0]
    print(f"{found['policy']}\nIn {check['games']:,} new games: {MEASURE_NAMES[measure]} {value} ({interval}).")
    if found["reached"]:
        print(f"That meets the target of {target}.")
    elif found["strength"] in (0, 1):
        end = "weakest" if found["strength"] == 0 else "strongest"
        print(f"The target of {target} is out of reach: this is the policy at its {end}.")
    else:
        print(f"That misses the target of {target}. More --games will help, unless the trials jump past the target.")
