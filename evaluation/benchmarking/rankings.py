"""A benchmark's results as a ranking for each game, which the page, the leaderboard and the terminal all show."""

import functools
from collections.abc import Mapping
from typing import Any, NamedTuple

from wordzoo.evaluation.formatting import MEASURE_NAMES, NOT_RANKED, format_measure, format_range, mode_name


class Ranking(NamedTuple):
    game: str
    measure: str
    caption: str
    rows: list[dict[str, Any]]
    """The rows, best first, and then those with unplayed games. `shipped` says whether a row comes from the package."""

    def headings(self) -> list[str]:
        return ["policy", "actions", MEASURE_NAMES[self.measure], "95% interval", *self._extras()]

    def cells(self, row: Mapping[str, Any]) -> list[str]:
        extras = (cell(row) for cell in self._extras().values())
        if row["unplayed"]:
            return [row["policy"], mode_name(row), format_range(self.measure, row["range"]), NOT_RANKED, *extras]
        return [row["policy"], mode_name(row), *format_measure(self.measure, row["value"], row["interval"]), *extras]

    def _extras(self) -> dict[str, Any]:
        """Return the extra columns by heading. A column of counts appears only if some row's count is not 0."""
        others = ["mean"] * (self.measure != "mean") + ["win_rate"] * (self.measure == "margin")
        counts = {"illegal": "illegal_actions", "late": "late_moves", "unplayed": "unplayed"}
        needed = {heading: key for heading, key in counts.items() if any(row[key] for row in self.rows)}
        return {
            **{MEASURE_NAMES[key]: functools.partial(_other_figure, key) for key in others},
            **{heading: lambda row, key=key: f"{row[key]:,}" for heading, key in needed.items()},
        }


def _other_figure(measure: str, row: Mapping[str, Any]) -> str:
    if row["unplayed"]:
        return format_range(measure, row["ranges"][measure])
    return format_measure(measure, row[measure], None)[0]


def rankings(results: Mapping[str, Any]) -> list[Ranking]:
    rows = [{**row, "shipped": key == "shipped"} for key in ("results", "shipped") for row in results[key]]
    made = []
    for game, first in {row["game"]: row for row in results["results"]}.items():
        own = [row for row in rows if row["game"] == game]
        own.sort(key=lambda row: float("inf") if row["unplayed"] else -row["value"])
        others = first["opponents"] * (first["players"] - 1 if len(first["opponents"]) == 1 else 1)
        company = f"against {', '.join(others)}" if others else "alone"
        caption = f"{first['games'] + first['unplayed']:,} games {company}."
        if own[-1]["unplayed"]:
            caption += " A result with unplayed games is not ranked, and shows the range that they leave open."
        made.append(Ranking(game, first["measure"], caption, own))
    return made


def title(results: Mapping[str, Any]) -> str:
    limit = f", {results['time_limit']:g} s a move" if results.get("time_limit") else ""
    return f"WordZoo benchmark, suite {results['suite']}{' (quick)' if results['quick'] else ''}{limit}"
