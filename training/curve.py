"""The learning curve: each training game's score, and its picture."""

import io
from collections.abc import Callable
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from stable_baselines3.common.callbacks import BaseCallback

from wordzoo.envs.files import write_whole

_POINTS = 40
_RECENT_GAMES = 200


class ScoreLog(BaseCallback):
    """Notes the score of each game as it ends, for TensorBoard, the curve and a progress report."""

    def __init__(self, report: Callable[[int, float | None], None] | None) -> None:
        super().__init__()
        self._report = report
        self.steps: list[int] = []
        self.scores: list[float] = []

    def _on_step(self) -> bool:
        for game in np.flatnonzero(self.locals["dones"]):
            self.steps.append(self.num_timesteps)
            self.scores.append(self.locals["infos"][game]["score"])
        return True

    def _on_rollout_end(self) -> None:
        median = float(np.median(self.scores[-_RECENT_GAMES:])) if self.scores else None
        if median is not None:
            self.logger.record("rollout/score_median", median)
        if self._report:
            self._report(self.num_timesteps, median)


def draw_curve(path: Path, title: str, log: ScoreLog, baselines: dict[str, float]) -> None:
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    if log.scores:
        groups = np.array_split(np.column_stack([log.steps, log.scores]), min(_POINTS, len(log.scores)))
        steps = [group[:, 0].mean() for group in groups]
        low, median, high = np.transpose([np.percentile(group[:, 1], [25, 50, 75]) for group in groups])
        axes.fill_between(steps, low, high, alpha=0.2, linewidth=0, label="middle half of training games")
        axes.plot(steps, median, linewidth=2, label="their median")
    for colour, (name, score) in enumerate(baselines.items(), 1):
        axes.axhline(score, linestyle="--", color=f"C{colour}", label=f"{name}'s median")
    axes.set(title=title, xlabel="steps", ylabel="score")
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.spines[["top", "right"]].set_visible(False)
    if log.scores or baselines:
        figure.legend(loc="outside lower center", ncols=4, frameon=False, fontsize="small")
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    write_whole(path, picture.getbuffer())
