"""What a sweep's table, CSV and plot share."""

from collections.abc import Mapping
from typing import Any

from wordzoo.envs.registry import find_game
from wordzoo.evaluation.formatting import MEASURE_NAMES
from wordzoo.evaluation.sweeping.figures import MEASURES


def title_of(results: Mapping[str, Any]) -> str:
    policies = list(dict.fromkeys(row["policy"] for row in results["rows"]))
    who = policies[0] if len(policies) == 1 else "each policy"
    seating = f"{who} against {', '.join(results['opponents'])}" if results["opponents"] else f"{who} in every seat"
    seating = seating if any(row["rules"]["players"] > 1 for row in results["rows"]) else who
    return f"{results['env']}: {seating}, {results['games']:,} games from seed {results['seed']}, with 95% intervals"


def shown_measures(results: Mapping[str, Any]) -> dict[str, str]:
    """Return the measures that are worth showing, with their headings."""
    points = "median" if find_game(results["env"]).ranked_by == "median" else "mean"
    shown = {name: MEASURE_NAMES[name] for name in (points, "turns", "truncated", "best_turn_share")}
    if not any(row["truncated"] for row in results["rows"]):
        del shown["truncated"]
    return shown | ({"skill": f"skill, against {results['reference']}"} if results["reference"] else {})


def seats_of(row: Mapping[str, Any]) -> list[tuple[float | None, list[float] | None]]:
    """Return each seat's share of wins and its interval. A game of one seat has none."""
    shares = row["win_rate_by_seat"] or []
    return list(zip(shares, row["intervals_by_seat"]["win_rate"], strict=True)) if len(shares) > 1 else []


def flat_row(row: Mapping[str, Any]) -> dict[str, Any]:
    """Return a row for the CSV file. The options have a prefix, since one may share its name with a measure."""
    flat = {
        f"option_{name}": value if type(value) in (int, float) else row["labels"][name]
        for name, value in row["options"].items()
    }
    flat |= {name: row[name] for name in ("policy", "games", "unplayed", "illegal_actions", "late_moves")}
    for name in MEASURES:
        flat |= {name: row[name], f"{name}_interval": row["intervals"][name]}
    for seat in range(len(row["games_by_seat"] or [])):
        for name, bounds in row["intervals_by_seat"].items():
            flat[f"seat_{seat}_{name}"] = row[f"{name}_by_seat"][seat]
            flat[f"seat_{seat}_{name}_interval"] = bounds[seat]
    return flat
