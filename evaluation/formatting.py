"""Formats results as text for people, and as CSV."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

MEASURE_NAMES = {
    "rating": "rating",
    "mean": "mean points",
    "median": "median points",
    "margin": "mean lead",
    "win_rate": "share of wins",
    "share_of_top": "share of the top move's points",
    "turns": "turns played",
    "truncated": "cut short",
    "best_turn_share": "best turn's share",
}
SHARES = ("win_rate", "share_of_top", "truncated", "best_turn_share", "skill")
NOT_RANKED = "not ranked"
_MODE_NAMES = {"record": "all moves"}
_STYLES = {**dict.fromkeys(SHARES, ".1%"), "exploitability": "z.3f", "rating": ".0f"}
_MISHAPS = {
    "second_tries": "Second tries",
    "cut_off_replies": "Replies cut off",
    "dropped_calls": "Calls dropped",
    "rate_limits": "Rate limits waited out",
}
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def format_measure(measure: str, value: float | None, bounds: Sequence[float] | None) -> tuple[str, str]:
    """Return a value and its interval as two strings. Either may be missing."""
    if value is None:
        return "-", ""
    style = _STYLES.get(measure, ",.0f" if abs(value) >= 100 else ".1f")
    return format(value, style), f"{bounds[0]:{style}} to {bounds[1]:{style}}" if bounds else ""


def format_range(measure: str, ends: Sequence[float | None]) -> str:
    """Return the range that unplayed games leave open. An end with no bound is None."""
    low, high = (None if end is None else format_measure(measure, end, None)[0] for end in ends)
    if low and high:
        return f"{low} to {high}"
    return f"{low} or more" if low else f"{high} or less" if high else "any"


def mode_name(row: Mapping[str, Any]) -> str:
    """Return how a policy acted and what it saw, such as "menu of 64, full"."""
    slots = f" of {row['menu_size']:,}" if row.get("menu_size") else ""
    details = ["moves listed"] * bool(row.get("list_moves")) + ["full"] * (row.get("observe") == "full")
    details += ["second try"] * bool(row.get("second_try"))
    return ", ".join([_MODE_NAMES.get(row["actions"], row["actions"]) + slots, *details])


def usage_lines(results: Mapping[str, Any]) -> list[str]:
    """Return a paragraph for each text agent of a run, with what it used and what was wrong with its replies."""
    lines = []
    for name, used in results.get("usage", {}).items():
        tokens = ""
        if used["input_tokens"] is not None:
            tokens = f" Tokens: {used['input_tokens']:,} in and {used['output_tokens']:,} out."
        mishaps = "".join(f" {heading}: {used[key]:,}." for key, heading in _MISHAPS.items() if used[key])
        lines.append(
            f"{name}: Calls: {used['calls']:,}.{tokens} Illegal replies: "
            f"{used['illegal_unreadable']:,} unreadable, {used['illegal_no_word']:,} no word, "
            f"{used['illegal_not_playable']:,} not playable.{mishaps}"
        )
    return lines


def as_csv(rows: Sequence[Mapping[str, Any]]) -> bytes:
    """Return rows as CSV, in which `NAME_interval` becomes `NAME_low` and `NAME_high`, and `range` likewise.

    A byte-order mark tells spreadsheets that the file is UTF-8.
    """
    flat = [_flattened(row) for row in rows]
    text = io.StringIO()
    writer = csv.DictWriter(text, list({key: None for row in flat for key in row}), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(flat)
    return text.getvalue().encode("utf-8-sig", "replace")


def _flattened(row: Mapping[str, Any]) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for key, value in row.items():
        if key.endswith("interval") or key == "range":
            stem = "range_" if key == "range" else key.removesuffix("interval")
            cells[f"{stem}low"], cells[f"{stem}high"] = value or (None, None)
        else:
            cells[key] = _as_text(value) if isinstance(value, str) else value
    return cells


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a name as a formula, a number or a date."""
    start = cell.lstrip()[:1]
    return f"'{cell}" if start.isdigit() or start in _FORMULA_STARTS or start == "." or cell[:1].isspace() else cell
