"""A benchmark's results as a ranking for each game, which the page, the leaderboard and the terminal all show."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from wordzoo.evaluation.formatting import (
    MEASURE_NAMES,
    NOT_RANKED,
    format_measure,
    format_range,
    mode_name,
    usage_lines,
)

GAPS_NOTE = (
    "A gap is a row's figure minus the next row's, with a 95% interval from comparing the two deal by deal. "
    "They are parted if that interval is above 0, which can hold even where their own intervals overlap."
)
_CUT_NOTE = (
    "This is not the full suite: --games {:,} cut it short, so do not cite these figures as the suite's. "
    "The shipped policies' rows are from more deals, so part of any difference is luck."
)
_SECOND_TRY_NOTE = "In a row marked second try, an agent whose move was illegal was told why, and was asked once more."
GAP_HEADINGS = ("policy", "next", "gap", "parted")
_VERDICTS = {"parted": "yes", "not parted": "no"}


class Ranking(NamedTuple):
    game: str
    measure: str
    caption: str
    rows: list[dict[str, Any]]
    """The rows, best first, and then those with unplayed games. `shipped` says whether a row comes from the package,
    `deals` which deals it played, and `gap` how far it is ahead of the next row, if that is known."""

    def headings(self) -> list[str]:
        return ["policy", "actions", MEASURE_NAMES[self.measure], "95% interval", *self._extras()]

    def cells(self, row: Mapping[str, Any]) -> list[str]:
        extras = (cell(row) for cell in self._extras().values())
        if row["unplayed"]:
            return [row["policy"], mode_name(row), format_range(self.measure, row["range"]), NOT_RANKED, *extras]
        return [row["policy"], mode_name(row), *format_measure(self.measure, row["value"], row["interval"]), *extras]

    def without_gaps(self) -> "Ranking":
        return self._replace(rows=[row | {"gap": None} for row in self.rows])

    def gap_cells(self) -> list[list[str]]:
        """Return the gaps as a table of their own, with the headings `GAP_HEADINGS`."""
        rows = (row for row in self.rows if row["gap"])
        return [[row["policy"], row["gap"]["next"], _gap(self.measure, row), _verdict(row)] for row in rows]

    def _extras(self) -> dict[str, Any]:
        """Return the extra columns by heading. A column of counts appears only if some row's count is not 0."""
        others = ["mean"] * (self.measure != "mean") + ["win_rate"] * (self.measure == "margin")
        counts = {"illegal": "illegal_actions", "late": "late_moves", "unplayed": "unplayed"}
        needed = {heading: key for heading, key in counts.items() if any(row[key] for row in self.rows)}
        has_gaps = any(row["gap"] for row in self.rows)
        has_secret = any(row["deals"] != "public" for row in self.rows)
        has_sizes = len({row["games"] + row["unplayed"] for row in self.rows}) > 1
        return {
            **({"games": lambda row: f"{row['games'] + row['unplayed']:,}"} if has_sizes else {}),
            **({"deals": lambda row: row["deals"]} if has_secret else {}),
            **({"gap to the next": functools.partial(_gap, self.measure), "parted": _verdict} if has_gaps else {}),
            **{MEASURE_NAMES[key]: functools.partial(_other_figure, key) for key in others},
            **{heading: lambda row, key=key: f"{row[key]:,}" for heading, key in needed.items()},
        }


def _gap(measure: str, row: Mapping[str, Any]) -> str:
    if not row["gap"] or row["gap"]["value"] is None:
        return ""
    value, bounds = format_measure(measure, row["gap"]["value"], row["gap"]["interval"])
    return f"{value} ({bounds})" if bounds else value


def _verdict(row: Mapping[str, Any]) -> str:
    verdict: str = row["gap"]["verdict"] if row["gap"] else ""
    return _VERDICTS.get(verdict, verdict)


def _other_figure(measure: str, row: Mapping[str, Any]) -> str:
    if row["unplayed"]:
        return format_range(measure, row["ranges"][measure])
    return format_measure(measure, row[measure], None)[0]


def rankings(results: Mapping[str, Any]) -> list[Ranking]:
    gaps = {(gap["game"], gap["policy"]): gap for gap in results.get("gaps", [])}
    rows = [
        {**row, "shipped": key == "shipped", "deals": deals, "gap": gaps.get((row["game"], row["policy"]))}
        for key, deals in (("results", results.get("deals", "public")), ("shipped", "public"))
        for row in results[key]
    ]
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
    deals = f", {results['deals']} deals" if results.get("secret_seed") else ""
    size = " (not the full suite)" if results.get("most_games") else " (quick)" if results["quick"] else ""
    return f"WordZoo benchmark, suite {results['suite']}{size}{deals}{limit}"


def notes(results: Mapping[str, Any], escaped: Callable[[str], str] = str) -> list[str]:
    """Return the paragraphs that say which deals were played, how to read the gaps, and what text agents used.

    `escaped` is applied to those that hold a policy's name.
    """
    most, has_second_try = results.get("most_games"), any(row.get("second_try") for row in results["results"])
    return [
        *([_CUT_NOTE.format(most)] if most else []),
        _deals_note(results),
        *[GAPS_NOTE] * bool(results.get("gaps")),
        *[_SECOND_TRY_NOTE] * has_second_try,
        *map(escaped, usage_lines(results)),
    ]


def _deals_note(results: Mapping[str, Any]) -> str:
    if not (seed := results.get("secret_seed")):
        return "Every row is from the suite's public deals, which a policy could look up."
    if results["deals"] == "secret":
        own = f"This run's deals came from a secret seed that was drawn for it. --secret-seed {seed} repeats them."
    else:
        own = f"This run repeated the deals of the secret seed {seed}, which a policy may have known."
    return f"{own} The shipped policies' rows are from the suite's public deals, so part of any difference is luck."
