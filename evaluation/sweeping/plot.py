"""A sweep's plot: a line for each row, and a panel for each measure."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, PercentFormatter

from wordzoo.evaluation.formatting import SHARES
from wordzoo.evaluation.plots import COLOURS, as_png, draw_estimate, new_figure, use_log_scale_if_wide
from wordzoo.evaluation.sweeping.reports import seats_of, shown_measures, title_of

_LONGEST_OPTION, _LONGEST_HEADING, _LONGEST_TITLE = 48, 28, 120
_SEATS_HEIGHT = 0.6
"""How much of a row's height its seats are spread over."""


def sweep_plot(results: Mapping[str, Any]) -> bytes:
    """Return a PNG. A row with unplayed games is left empty."""
    rows, measures = results["rows"], shown_measures(results)
    policies = list(dict.fromkeys(row["policy"] for row in rows))
    labels = [_label(row, with_policy=len(policies) > 1) for row in rows]
    seats = max(len(seats_of(row)) for row in rows)
    count, row_height = len(measures) + bool(seats), 0.15 + 0.17 * (labels[0].count("\n") + 1)
    figure, panels = new_figure(count, 3 + 2.4 * count, min(1.6 + row_height * len(rows), 100))
    finished = {place: row for place, row in enumerate(rows) if not row["unplayed"]}
    for axes, (name, heading) in zip(panels, measures.items(), strict=False):
        measured = {place: row for place, row in finished.items() if row[name] is not None}
        for place, row in measured.items():
            colour = COLOURS[policies.index(row["policy"]) % len(COLOURS)]
            draw_estimate(axes, place, row[name], row["intervals"][name], colour)
        _finish(axes, name, heading, [row[name] for row in measured.values()])
    if seats:
        _draw_seats(panels[-1], finished, seats)
    for axes in panels:
        axes.set_yticks(range(len(rows)), labels, parse_math=False, fontsize="small")
        axes.tick_params(labelleft=axes is panels[0])
        axes.set_ylim(len(rows) - 0.5, -0.5)
    figure.suptitle(textwrap.fill(title_of(results), _LONGEST_TITLE), parse_math=False, fontsize="medium")
    return as_png(figure)


def _label(row: Mapping[str, Any], with_policy: bool) -> str:
    lines = [f"{name}={label}" for name, label in row["labels"].items()] + [row["policy"]] * with_policy
    half = _LONGEST_OPTION // 2
    return "\n".join(line if len(line) <= _LONGEST_OPTION else f"{line[:half]}...{line[3 - half :]}" for line in lines)


def _finish(axes: Axes, measure: str, heading: str, values: Sequence[float]) -> None:
    axes.set_title(textwrap.fill(heading, _LONGEST_HEADING), fontsize="medium", parse_math=False)
    axes.locator_params(axis="x", nbins=4)
    if measure in SHARES:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    else:
        axes.xaxis.set_major_formatter(EngFormatter(sep="") if max(values, default=0) >= 10_000 else "{x:,g}")
        use_log_scale_if_wide(axes, values)
    if measure == "skill":
        axes.axvline(0.5, color="black", linestyle=":", linewidth=1)


def _draw_seats(axes: Axes, rows: Mapping[int, Mapping[str, Any]], seats: int) -> None:
    for place, row in rows.items():
        for seat, (share, bounds) in enumerate(seats_of(row)):
            if share is not None:
                height = place + _SEATS_HEIGHT * ((seat + 0.5) / seats - 0.5)
                draw_estimate(axes, height, share, bounds, COLOURS[-1 - seat % len(COLOURS)])
    _finish(axes, "win_rate", "share of wins by seat", [])
    if seats <= len(COLOURS):
        for seat in range(seats):
            axes.plot([], [], "o", color=COLOURS[-1 - seat], label=f"seat {seat}")
        axes.legend(frameon=False, fontsize="small", loc="upper left", bbox_to_anchor=(1, 1), handletextpad=0)
