"""Writes a benchmark's files: JSON, CSV, a Markdown leaderboard and a self-contained HTML page."""

import base64
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2

from wordzoo.evaluation.benchmarking.gaps import PER_GAME_FORMAT
from wordzoo.evaluation.benchmarking.rankings import Ranking, notes, rankings, title
from wordzoo.evaluation.benchmarking.suite import rows_as_json
from wordzoo.evaluation.formatting import as_csv
from wordzoo.evaluation.playing.log import CSV_FILE, LEADERBOARD_FILE, PAGE_FILE, PER_GAME_FILE, RunLog
from wordzoo.evaluation.plots import ranking_plot
from wordzoo.policies.text.usage import COUNTS

_TEMPLATE = Path(__file__).with_name("page.html")
_CSV_COLUMNS = (
    *("game", "policy", "shipped", "actions", "measure", "value", "interval", "games", "mean", "median", "margin"),
    *("win_rate", "illegal_actions", "late_moves", "unplayed", "seconds_per_move", "prompt_version", "list_moves"),
    *("time_limit", "range"),
)
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~]")
_SHARP_DPI = 160


def write_report(log: RunLog, results: dict[str, Any], per_game: list[dict[str, Any]] | None) -> None:
    shown = rankings(results)
    log.write_results(results)
    if per_game is not None:
        log.write(PER_GAME_FILE, rows_as_json(PER_GAME_FORMAT, per_game))
    log.write(CSV_FILE, as_csv([_csv_row(results, row) for ranking in shown for row in ranking.rows]))
    log.write(LEADERBOARD_FILE, leaderboard(results))
    page = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(
        _TEMPLATE.read_text("utf-8")
    )
    texts = {"title": title(results), "notes": notes(results)}
    log.write(PAGE_FILE, page.render(**texts, run=results, rankings=shown, plot=_embedded_plot))


def leaderboard(results: Mapping[str, Any]) -> str:
    lines = ["\n\n".join([f"# {title(results)}", *notes(results, _as_markdown)])]
    for ranking in rankings(results):
        table = [ranking.headings(), *(ranking.cells(row) for row in ranking.rows)]
        header, *rows = ("| " + " | ".join(map(_as_markdown, cells)) + " |" for cells in table)
        rule = "|---|---|" + "--:|" * (len(table[0]) - 2)
        lines += ["", f"## `{ranking.game}`", "", ranking.caption, "", header, rule, *rows]
    return "\n".join(lines) + "\n"


def _csv_row(results: Mapping[str, Any], row: Mapping[str, Any]) -> dict[str, Any]:
    cells = {key: row.get(key) for key in _CSV_COLUMNS} | {"suite": results["suite"], "quick": results["quick"]}
    cells |= {"deals": row["deals"], "secret_seed": row.get("secret_seed")}
    cells |= {"most_games": results["most_games"]} if results.get("most_games") else {}
    cells |= {key: row.get(key) for key in ("second_try", *COUNTS)} if "usage" in results else {}
    if "gaps" in results:
        gap = row["gap"] or {}
        cells |= {"gap": gap.get("value"), "gap_interval": gap.get("interval"), "verdict": gap.get("verdict")}
    return cells


def _as_markdown(cell: str) -> str:
    return _MARKDOWN_SIGNS.sub(lambda sign: "\\" + sign[0], " ".join(cell.split()))


def _embedded_plot(ranking: Ranking) -> str:
    known = [row for row in ranking.rows if not row["unplayed"]]
    rows = [(row["policy"], row["value"], row["interval"], not row["shipped"]) for row in known]
    return "data:image/png;base64," + base64.b64encode(ranking_plot("", ranking.measure, rows, _SHARP_DPI)).decode()
