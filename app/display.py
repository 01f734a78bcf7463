"""Progress bars and result tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn
from rich.table import Table


def progress_bar(transient: bool = False) -> Progress:
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    console = Console(stderr=True)
    hidden = transient and not console.is_terminal
    return Progress(*columns, TimeRemainingColumn(), console=console, transient=transient, disable=hidden)


def printable(text: str) -> str:
    """Control characters in a file or from a policy must not reach the terminal."""
    return text if text.isprintable() else ascii(text)


def print_table(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]], left: int) -> None:
    """Print a table whose first `left` columns are left-aligned. Nothing in a cell is read as markup."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="left" if place < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, highlight=False, emoji=False)
    if title:
        console.print(title)
    console.print(table)


def shown_measures(summary: Mapping[str, Any]) -> list[str]:
    return [name for name in summary["intervals"] if summary["players"] > 1 or name not in ("margin", "win_rate")]


def print_results(results: Mapping[str, Mapping[str, Any]]) -> None:
    """Print evaluation summaries of the same games side by side, with a column for each policy."""
    from wordzoo.evaluation.formatting import mode_name

    first, summaries = next(iter(results.values())), results.values()
    measures = [name for name in shown_measures(first) if all(name in each for each in summaries)]
    rows = [[name.replace("_", " "), *(_figure(name, each) for each in summaries)] for name in measures]
    rows.append(["actions", *map(mode_name, summaries)])
    rows.append(["illegal", *(str(each["illegal_actions"]) for each in summaries)])
    if any(each.get("late_moves") for each in summaries):
        rows.append(["late", *(str(each["late_moves"]) for each in summaries)])
    if any(each.get("unplayed") for each in summaries):
        rows.append(["unplayed", *(f"{each['unplayed']:,}" for each in summaries)])
    times = (each.get("seconds_per_move") for each in summaries)
    rows.append(["ms a move", *("" if seconds is None else f"{seconds * 1000:.2f}" for seconds in times)])
    title = f"{first['env']}: {first['games']:,} games from seed {first['seed']}, with 95% intervals"
    print_table(title, ["", *results], rows, left=1)


def print_seats(summary: Mapping[str, Any]) -> None:
    """Print an evaluation's results in each seat, unless it has only one, too many, or unplayed games."""
    from wordzoo.evaluation.formatting import MEASURE_NAMES, format_measure

    if len(summary["games_by_seat"] or []) < 2 or summary["unplayed"]:
        return
    bounds, rows = summary["intervals_by_seat"], []
    for seat, games in enumerate(summary["games_by_seat"]):
        figures = (format_measure(name, summary[f"{name}_by_seat"][seat], bounds[name][seat]) for name in bounds)
        rows.append([str(seat), f"{games:,}", *("\n".join(figure).strip() for figure in figures)])
    print_table("", ["seat", "games", *(MEASURE_NAMES[name] for name in bounds)], rows, left=1)


def print_usage(results: Mapping[str, Any]) -> None:
    from wordzoo.evaluation.formatting import usage_lines

    for line in usage_lines(results):
        print(line)


def _figure(measure: str, summary: Mapping[str, Any]) -> str:
    from wordzoo.evaluation.formatting import format_measure, format_range

    value, interval = format_measure(measure, summary[measure], summary["intervals"][measure])
    if ranges := summary.get("ranges"):
        return f"{format_range(measure, ranges[measure])}\n({value} in the games played)"
    return f"{value}\n{interval}".strip()
