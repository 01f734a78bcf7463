"""The look that all plots share, and the plot of policies' results."""

import io
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, NullFormatter, PercentFormatter

from wordzoo.evaluation.formatting import MEASURE_NAMES, SHARES

COLOURS = ("#1f6f78", "#d9622b", "#7a5ea8", "#c99700", "#4d9a4a", "#6b7280")
_LONGEST_LABEL = 32


def new_figure(panels: int, width: float, height: float) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(width, height), layout="constrained")
    row = list(figure.subplots(1, panels, squeeze=False)[0])
    for axes in row:
        axes.set_prop_cycle(color=COLOURS)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#e5e7eb", linewidth=0.8)
        axes.set_axisbelow(True)
    return figure, row


def as_png(figure: Figure, dpi: int = 100) -> bytes:
    picture = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name in any script is still whole in the tables
        figure.savefig(picture, format="png", dpi=dpi, metadata={"Software": None})
    return picture.getvalue()


def draw_estimate(axes: Axes, height: float, value: float, bounds: Sequence[float] | None, colour: str) -> None:
    """Draw a value as a dot, on a level bar that spans its interval."""
    axes.plot(bounds or [], [height] * len(bounds or []), color=colour, linewidth=3, alpha=0.45)
    axes.plot(value, height, "o", color=colour)


def use_log_scale_if_wide(axes: Axes, values: Sequence[float]) -> None:
    if values and 0 < 30 * min(values) < max(values):
        axes.set_xscale("log")
        axes.xaxis.set(major_formatter=EngFormatter(sep=""), minor_formatter=NullFormatter())


def ranking_plot(
    title: str, measure: str, rows: Sequence[tuple[str, float, Sequence[float] | None, bool]], dpi: int = 100
) -> bytes:
    """Return a PNG with a line for each row, from the top. A row is (name, value, interval, whether to highlight)."""
    figure, (axes,) = new_figure(1, 7, 1.1 + 0.3 * len(rows))
    for place, (_, value, bounds, marked) in enumerate(rows):
        draw_estimate(axes, place, value, bounds, COLOURS[marked])
    names = [name if len(name) <= _LONGEST_LABEL else f"...{name[3 - _LONGEST_LABEL :]}" for name, *_ in rows]
    axes.set_yticks(range(len(rows)), names, parse_math=False)
    axes.set(title=title, xlabel=f"{MEASURE_NAMES[measure]}, with 95% intervals", ylim=(len(rows) - 0.4, -0.6))
    values = [value for _, value, _, _ in rows]
    if measure in SHARES:
        axes.set_xlim(-0.02, 1.02)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    elif measure == "median":
        use_log_scale_if_wide(axes, values)
    return as_png(figure, dpi)


def ratings_plot(results: Mapping[str, Any]) -> bytes:
    measure = results["measure"]
    known = [row for row in results["standings"] if row[measure] is not None and not row["unplayed"]]
    rows = [(row["policy"], row[measure], row[f"{measure}_interval"], False) for row in known]
    return ranking_plot(f"{results['env']}, {results['games']:,} games", measure, rows)
