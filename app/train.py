"""`wordzoo train`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from wordzoo.app import runs
from wordzoo.app.display import print_results, progress_bar


def train(
    config: Annotated[str, typer.Argument(help="A shipped config's name, such as quickstart, or a TOML file.")],
    out: runs.Out = None,
    resume: runs.Resume = False,
    overwrite: runs.Overwrite = False,
    ray: runs.Ray = None,
) -> None:
    """Train an agent by self-play or from search, and compare it with the baselines."""
    from wordzoo.training import load_config, run_folder, trainer  # it imports torch, which other commands do without

    settings = load_config(config)
    out = runs.run_folder(out, Path(config).stem, resume, overwrite)
    bar, folder = (
        progress_bar(),
        shlex.quote(str(out) if len(out.parts) > 1 else f"./{out}"),
    )  # a bare name means a policy
    task = bar.add_task("Training", total=settings.total_steps)

    def report(steps: int, median: float | None) -> None:
        bar.start()  # not sooner, or a config's error would come under an empty bar
        description = "Training" if median is None else f"Training, median score {median:,.0f}"
        bar.update(task, completed=min(steps, settings.total_steps), description=description)

    try:
        results = trainer.train(settings, out, report, resume=resume, overwrite=overwrite, ray=ray)
    except KeyboardInterrupt:
        if (out / run_folder.RUN_FILE).exists():
            command = f"wordzoo train {shlex.quote(config)} --out {folder} --resume"
            bar.console.print(f"Stopped. To go on from the last save: {command}", markup=False, soft_wrap=True)
        raise
    finally:
        if bar.live.is_started:
            bar.stop()
    print_results(results)
    print(f"Checkpoint:      {out}")
    print(f"Learning curve:  {out / run_folder.CURVE_FILE}")
    print(f"Logs:            tensorboard --logdir {shlex.quote(str(out / run_folder.LOG_FOLDER))}")
    print(f"Play it again:   wordzoo evaluate {settings.game} --policy {folder}")
