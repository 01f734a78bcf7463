"""Writes a benchmark's files: JSON, CSV, a Markdown leaderboard and a self-contained HTML page."""

import base64
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2

from wordzoo.evaluation.benchmarking.rankings import Ranking, rankings, title
from wordzoo.evaluation.formatting import as_csv
from wordzoo.evaluation.playing.log import CSV_FILE, LEADERBOARD_FILE, PAGE_FILE, RunLog
from wordzoo.evaluation.plots import ranking_plot

_TEMPLATE = Path(__file__).with_name("page.html")
_CSV_COLUMNS = (
    *("game", "policy", "shipped", "actions", "measure", "value", "interval", "games", "mean", "median", "margin"),
    *("win_rate", "illegal_actions", "late_moves", "unplayed", "seconds_per_move", "prompt_version", "list_moves"),
    *("time_limit", "range"),
)
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~]")
_SHARP_DPI = 160


def write_report(log: RunLog, results: dict[str, Any]) -> None:
    shown = rankings(results)
    suite = {"suite": results["suite"], "quick": results["quick"]}
    log.write_results(results)
    rows = [row for ranking in shown for row in ranking.rows]
    log.write(CSV_FILE, as_csv([{**{key: row.get(key) for key in _CSV_COLUMNS}, **suite} for row in rows]))
    log.write(LEADERBOARD_FILE, leaderboard(results))
    page = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(
        _TEMPLATE.read_text("utf-8")
    )
    log.write(PAGE_FILE, page.render(title=title(results), run=results, rankings=shown, plot=_embedded_plot))


def leaderboard(results: Mapping[str, Any]) -> str:
    lines = [f"# {title(results)}"]
    for ranking in rankings(results):
        table = [ranking.headings(), *(ranking.cells(row) for row in ranking.rows)]
        header, *rows = ("| " + " | ".join(map(_as_markdown, cells)) + " |" for cells in table)
        rule = "|---|---|" + "--:|" * (len(table[0]) - 2)
        lines += ["", f"## `{ranking.game}`", "", ranking.caption, "", header, rule, *rows]
    return "\n".join(lines) + "\n"


def _as_markdown(cell: str) -> str:
    return _MARKDOWN_SIGNS.sub(lambda sign: "\\" + sign[0], " ".join(cell.split()))


def _embedded_plot(ranking: Ranking) -> str:
    known = [row for row in ranking.rows if not row["unplayed"]]
    rows = [(row["policy"], row["value"], row["interval"], not row["shipped"]) for row in known]
    return "data:image/png;base64," + base64.b64encode(ranking_plot("", ranking.measure, rows, _SHARP_DPI)).decode()
