"""A benchmark's files: JSON, CSV, a Markdown leaderboard and a page that needs nothing but itself."""

import base64
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2

from wordzoo.evaluation.benchmarking.boards import Board, boards, title
from wordzoo.evaluation.playing.log import LEADERBOARD_FILE, PAGE_FILE, TABLE_FILE, RunLog
from wordzoo.evaluation.plots import ranking_plot
from wordzoo.evaluation.tables import as_csv

_TEMPLATE = Path(__file__).with_name("page.html")
_CSV_COLUMNS = (
    *("game", "policy", "shipped", "actions", "measure", "value", "interval", "games", "mean", "median", "margin"),
    *("win_rate", "illegal_actions", "late_moves", "unplayed", "seconds_per_move", "prompt_version", "list_moves"),
    "time_limit",
)
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~]")
_SHARP_DPI = 160


def write_report(log: RunLog, results: dict[str, Any]) -> None:
    shown = boards(results)
    suite = {"suite": results["suite"], "quick": results["quick"]}
    log.write_results(results)
    rows = [row for board in shown for row in board.rows]
    log.write(TABLE_FILE, as_csv([{**{key: row.get(key) for key in _CSV_COLUMNS}, **suite} for row in rows]))
    log.write(LEADERBOARD_FILE, leaderboard(results))
    page = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(
        _TEMPLATE.read_text("utf-8")
    )
    log.write(PAGE_FILE, page.render(title=title(results), run=results, boards=shown, plot=_embedded_plot))


def leaderboard(results: Mapping[str, Any]) -> str:
    lines = [f"# {title(results)}"]
    for board in boards(results):
        table = [board.headings(), *(board.cells(row) for row in board.rows)]
        header, *rows = ("| " + " | ".join(map(_as_markdown, cells)) + " |" for cells in table)
        rule = "|---|---|" + "--:|" * (len(table[0]) - 2)
        lines += ["", f"## `{board.game}`", "", board.caption, "", header, rule, *rows]
    return "\n".join(lines) + "\n"


def _as_markdown(cell: str) -> str:
    return _MARKDOWN_SIGNS.sub(lambda sign: "\\" + sign[0], " ".join(cell.split()))


def _embedded_plot(board: Board) -> str:
    known = [row for row in board.rows if row["value"] is not None]
    rows = [(row["policy"], row["value"], row["interval"], not row["shipped"]) for row in known]
    return "data:image/png;base64," + base64.b64encode(ranking_plot("", board.measure, rows, _SHARP_DPI)).decode()
