"""`wordzoo train`."""

import itertools
import shlex
from pathlib import Path
from typing import Annotated

import typer

from wordzoo.app.display import print_results, progress_bar


def train(
    config: Annotated[str, typer.Argument(help="A shipped config's name, such as quickstart, or a TOML file.")],
    out: Annotated[Path | None, typer.Option(help="A new or empty folder. The default is a new one in runs/.")] = None,
) -> None:
    """Train an agent with MaskablePPO, and compare it with the baselines."""
    from wordzoo.training import load_config, trainer  # it imports torch, which the other commands can do without

    settings = load_config(config)
    out = out or _unused_folder(Path("runs") / Path(config).stem)
    bar = progress_bar()
    task = bar.add_task("Training", total=settings.steps)

    def report(steps: int, median: float | None) -> None:
        bar.start()  # not sooner, or a config's error would come under an empty bar
        description = "Training" if median is None else f"Training, median score {median:,.0f}"
        bar.update(task, completed=min(steps, settings.steps), description=description)

    try:
        results = trainer.train(settings, out, report)
    except KeyboardInterrupt:
        if (out / trainer.LOG_FOLDER).exists():
            bar.console.print(f"Stopped. The network so far is saved in {out}.", markup=False)
        raise
    finally:
        if bar.live.is_started:
            bar.stop()
    print_results(results)
    print(f"Checkpoint:      {out}")
    print(f"Learning curve:  {out / trainer.CURVE_FILE}")
    print(f"Logs:            tensorboard --logdir {shlex.quote(str(out / trainer.LOG_FOLDER))}")
    print(f"Play it again:   wordzoo evaluate {settings.game} --policy {shlex.quote(str(out))}")


def _unused_folder(preferred: Path) -> Path:
    numbered = (preferred.with_name(f"{preferred.name}-{number}") for number in itertools.count(2))
    return next(folder for folder in itertools.chain([preferred], numbered) if not folder.exists())
