"""What a study is, and what the studies share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.evaluation.intervals import interval
from wordzoo.evaluation.playing.entrants import Entrant
from wordzoo.evaluation.playing.run import playing
from wordzoo.evaluation.playing.series import Columns
from wordzoo.evaluation.playing.settings import RunSettings
from wordzoo.evaluation.plots import COLOURS
from wordzoo.evaluation.sweeping.figures import CellSeries, figures

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Row = dict[str, Any]


class Study(NamedTuple):
    question: str
    cases: Callable[[bool], list[Row]]
    """Returns the cases to measure, given whether the run is quick."""
    measure: Callable[[int, Row], Row]
    """Returns the figures of one case, given the first seed."""
    panels: int
    draw: Callable[[list["Axes"], list[Row]], None]
    sweeps: Callable[[bool], dict[str, Row]] = lambda quick: {}
    """Returns the arguments of whole sweeps by name, given whether the run is quick. They follow the cases."""


def sweep_cell(
    game: str, policy: Any, games: int, seed: int, kind: type[CellSeries] = CellSeries, **options: Any
) -> tuple[Row, Columns]:
    """Play one cell of a sweep with the policy in every seat. Return its figures, and the columns of its games."""
    one = GameBatch(game, illegal="raise", **options)
    series = kind(one, Entrant(policy, one), None, games, seed)
    with playing("sweep", [series], RunSettings(retries=0), None) as ((outcome,), _):
        if not outcome.played.all():
            raise RuntimeError(f"A study's policy failed: {outcome.unplayed_summary()['errors']}")
        return figures(series, outcome, None), outcome.columns()


def named(name: str, value: float, bounds: list[float] | None) -> Row:
    return {name: value, f"{name}_interval": bounds}


def estimate(name: str, values: Array, statistic: Callable[[Array], Any] = np.mean) -> Row:
    """Return a statistic and its interval, from values that have a row for each deal."""
    bounds = interval(lambda deals: float(statistic(values[deals])), np.arange(len(values)))
    return named(name, float(statistic(values)), bounds)


def draw_lines(axes: "Axes", rows: list[Row], x: str, y: str, line_of: Callable[[Row], str], **style: Any) -> None:
    """Draw a line for each name that `line_of` gives, with its intervals as a band around it."""
    for colour, name in enumerate(dict.fromkeys(map(line_of, rows))):
        own = [row for row in rows if line_of(row) == name]
        places, shown = [row[x] for row in own], {"marker": "o", "markersize": 4, "label": name, **style}
        low, high = np.transpose([row[f"{y}_interval"] or [row[y]] * 2 for row in own])
        (line,) = axes.plot(places, [row[y] for row in own], color=COLOURS[colour % len(COLOURS)], **shown)
        axes.fill_between(places, low, high, color=line.get_color(), alpha=0.12, linewidth=0)


def as_percent(axes: "Axes") -> None:
    axes.yaxis.set_major_formatter("{x:.0%}")
