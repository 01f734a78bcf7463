"""`wordzoo train`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from wordzoo.app import runs
from wordzoo.app.arguments import read_settings
from wordzoo.app.display import print_results, print_table, progress_bar, shown_measures
from wordzoo.policies.networks.card import read_card
from wordzoo.policies.networks.checkpoint import CARD_FILE
from wordzoo.policies.shell import command_line

_NOT_RULES = ("actions", "observe", "prospects", "menu_size", "reward")
_Overrides = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A config key, such as ppo.epochs. It can be given many times."),
]


def train(
    config: Annotated[str, typer.Argument(help="A shipped config's name, such as quickstart, or a TOML file.")],
    out: runs.Out = None,
    settings: _Overrides = None,
    seed: Annotated[int | None, typer.Option(help="The training seed, in place of the config's.")] = None,
    seeds: Annotated[int, typer.Option(min=1, help="Train from this many seeds, and report across them.")] = 1,
    resume: runs.Resume = False,
    overwrite: runs.Overwrite = False,
    ray: runs.Ray = None,
) -> None:
    """Train an agent by self-play or from a teacher, and compare it with the baselines."""
    from wordzoo import training  # it imports torch, which other commands do without
    from wordzoo.training import run_folder

    overrides = read_settings(settings, "KEY=VALUE, as in ppo.epochs=4") | ({} if seed is None else {"seed": seed})
    loaded = training.load_config(config, overrides)
    out, bar = runs.run_folder(out, Path(config).stem, resume, overwrite), progress_bar()
    task = bar.add_task("Training", total=seeds * loaded.total_steps)

    def report(steps: int, median: float | None) -> None:
        bar.start()  # not sooner, or a config's error would come under an empty bar
        description = "Training" if median is None else f"Training, median score {median:,.0f}"
        bar.update(task, completed=min(steps, seeds * loaded.total_steps), description=description)

    try:
        if seeds > 1:
            results = training.train_seeds(loaded, out, seeds, report, resume=resume, overwrite=overwrite, ray=ray)
        else:
            results = training.train(loaded, out, report, resume=resume, overwrite=overwrite, ray=ray)
    except KeyboardInterrupt:
        if any(out.glob(f"**/{run_folder.RUN_FILE}")):
            flags = [*(f"--set={setting}" for setting in settings or []), *[f"--seed={seed}"] * (seed is not None)]
            command = ["wordzoo", "train", config, *flags, *[f"--seeds={seeds}"] * (seeds > 1), "--out", str(out)]
            message = f"Stopped. To go on from the last save: {command_line(*command)} --resume"
            bar.console.print(message, markup=False, soft_wrap=True)
        raise
    finally:
        if bar.live.is_started:
            bar.stop()
    checkpoints = [out / name for name in results["runs"]] if seeds > 1 else [out]
    if seeds > 1:
        _print_seeds(results)
    else:
        print_results(results)
    if (share := read_card(checkpoints[0] / CARD_FILE).off_menu_share) is not None:
        print(f"Off the menu:    {share:.1%} of the teacher's moves, which were skipped")
    print(f"Checkpoint:      {', '.join(map(str, checkpoints))}")
    print(f"Learning curve:  {out / run_folder.CURVE_FILE}")
    print(
        f"Logs:            tensorboard --logdir {command_line(str(out if seeds > 1 else out / run_folder.LOG_FOLDER))}"
    )
    folder = str(checkpoints[0]) if len(checkpoints[0].parts) > 1 else f"./{out}"  # a bare name means a policy
    again = command_line("wordzoo", "evaluate", loaded.game, "--policy", folder, *_rule_flags(loaded.game_options()))
    print(f"Play it again:   {again}")


def _rule_flags(options: dict[str, Any]) -> list[str]:
    """Return the `--set` flags for a config's rules and word list. A checkpoint brings what it observes."""
    return [
        word
        for name, value in options.items()
        if name not in _NOT_RULES
        for word in ("--set", f"{name}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}")
    ]


def _print_seeds(report: dict[str, Any]) -> None:
    from wordzoo.evaluation.formatting import format_measure

    summaries, across = report["runs"] | report["baselines"], report["measures"]
    first = next(iter(summaries.values()))
    names = shown_measures(first)
    rows = [
        [label, *(format_measure(name, each.get(name), None)[0] for name in names)] for label, each in summaries.items()
    ]
    means = ("\n".join(format_measure(name, across[name]["mean"], across[name]["interval"])) for name in names)
    rows.insert(len(report["runs"]), ["mean of the seeds", *means])
    title = f"{first['env']}: {first['games']:,} games from seed {first['seed']}, with 95% intervals across the seeds"
    print_table(title, ["", *(name.replace("_", " ") for name in names)], rows, left=1)
