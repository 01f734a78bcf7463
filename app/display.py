"""Progress bars and result tables."""

from collections.abc import Mapping
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn
from rich.table import Table

_STYLES = {"win_rate": ".1%", "share_of_top": ".1%", "exploitability": "z.3f"}


def progress_bar(transient: bool = False) -> Progress:
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    console = Console(stderr=True)
    hidden = transient and not console.is_terminal
    return Progress(*columns, TimeRemainingColumn(), console=console, transient=transient, disable=hidden)


def print_results(results: Mapping[str, Mapping[str, Any]]) -> None:
    """Evaluation summaries on the same games, one column a policy."""
    first = next(iter(results.values()))
    measures = [name for name in first["intervals"] if first["players"] > 1 or name not in ("margin", "win_rate")]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column()
    for name in results:
        table.add_column(name, justify="right", overflow="fold")
    for measure in measures:
        table.add_row(measure.replace("_", " "), *(_with_interval(summary, measure) for summary in results.values()))
    table.add_row("illegal", *(str(summary["illegal_actions"]) for summary in results.values()))
    table.add_row("ms a move", *(f"{summary['seconds_per_move'] * 1000:.2f}" for summary in results.values()))
    console = Console(markup=False, highlight=False)
    console.print(f"{first['env']}: {first['games']:,} games from seed {first['seed']}, with 95% intervals")
    console.print(table)


def _with_interval(summary: Mapping[str, Any], measure: str) -> str:
    style = _STYLES.get(measure, ",.0f" if abs(summary[measure]) >= 100 else ".1f")
    bounds = summary["intervals"][measure]
    return format(summary[measure], style) + (f"\n{bounds[0]:{style}} to {bounds[1]:{style}}" if bounds else "")
