"""The learning curve: each training game's score, and its picture."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from stable_baselines3.common.logger import Logger

from wordzoo.envs.arrays import Array
from wordzoo.envs.files import write_whole

Progress = Callable[[int, float | None], None]

_POINTS = 40
_RECENT_GAMES = 200
_MOST_GAMES = 100_000


class Band(NamedTuple):
    """A line over the training steps, with a range around it."""

    steps: Array
    low: Array
    middle: Array
    high: Array


class ScoreLog:
    """The score of each game as it ends, for TensorBoard, the curve and a progress report."""

    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self.games: list[tuple[float, float]] = []
        """For each game, the training step at which it ended and its score."""

    def add(self, steps: int, scores: list[float]) -> None:
        self.games += [(steps, score) for score in scores]

    def report(self, steps: int, logger: Logger) -> None:
        recent = [score for _, score in self.games[-_RECENT_GAMES:]]
        median = float(np.median(recent)) if recent else None
        if median is not None:
            logger.record("rollout/score_median", median)
        if self._progress:
            self._progress(steps, median)

    def as_array(self) -> Array:
        """Return the games, shape `(games, 2)`. A long run's games are thinned evenly, to keep its file small."""
        return np.array(self.games[:: 1 + len(self.games) // _MOST_GAMES], np.float64).reshape(-1, 2)

    def restore(self, games: Array) -> None:
        self.games = [(steps, score) for steps, score in games.tolist()]


def baseline_medians(names: list[str], results: dict[str, dict[str, Any]]) -> dict[str, float]:
    """A baseline that failed in some games has no line, since its median would be that of the others alone."""
    return {name: results[name]["median"] for name in names if not results[name].get("unplayed")}


def draw_curve(path: Path, title: str, log: ScoreLog, baselines: dict[str, float]) -> None:
    band = None
    if log.games:
        groups = np.array_split(log.as_array(), min(_POINTS, len(log.games)))
        low, median, high = np.transpose([np.percentile(group[:, 1], [25, 50, 75]) for group in groups])
        band = Band(np.array([group[:, 0].mean() for group in groups]), low, median, high)
    draw_band(path, title, band, ("middle half of training games", "their median"), baselines)


def draw_band(path: Path, title: str, band: Band | None, labels: tuple[str, str], baselines: dict[str, float]) -> None:
    """`labels` name the band and its middle line."""
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    if band:
        axes.fill_between(band.steps, band.low, band.high, alpha=0.2, linewidth=0, label=labels[0])
        axes.plot(band.steps, band.middle, linewidth=2, label=labels[1])
    for colour, (name, score) in enumerate(baselines.items(), 1):
        axes.axhline(score, linestyle="--", color=f"C{colour}", label=f"{name}'s median")
    axes.set(title=title, xlabel="steps", ylabel="score")
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.spines[["top", "right"]].set_visible(False)
    if band or baselines:
        figure.legend(loc="outside lower center", ncols=4, frameon=False, fontsize="small")
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    write_whole(path, picture.getbuffer())
