"""The Unscrabbled study's sweeps: what other score tables and special tiles do to the game."""

from collections.abc import Callable
from typing import Any

from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.evaluation.studies.base import Row

_CHANCE = 0.05
_KINDS = ("double_letter", "double_word", "extra_turn", "blast")
_TILES: dict[str, dict[str, float]] = {"none": {}} | {kind: {kind: _CHANCE} for kind in _KINDS}


def _table(base: Callable[[int], float]) -> list[int]:
    """List every length's base, since they double after a table's end. Words of under five letters score as usual."""
    return [4, 8, *(round(base(length)) for length in range(4, LONGEST_WORD + 1))]


_TABLES = {
    "doubling": [4, 8, 32],
    "capped at 12": _table(lambda length: 2 * 2 ** min(length, 12)),
    "capped at 10": _table(lambda length: 2 * 2 ** min(length, 10)),
    "half again": _table(lambda length: 32 * 1.5 ** (length - 4)),
    "linear": _table(lambda length: 32 * (length - 3)),
}


def sweeps(quick: bool) -> dict[str, Row]:
    def sweep(vary: dict[str, Any], policies: list[str], games: int, game: str = "unscrabbled") -> Row:
        size = {"games": 2, "max_words": 2} if quick else {"games": games}
        vary = {name: dict(list(values.items())[-2:]) for name, values in vary.items()} if quick else vary
        return {"game": game, "vary": vary, "policies": policies, "reference": "greedy", **size}

    two_tables = {"length_scores": {name: _TABLES[name] for name in ("doubling", "capped at 10")}}
    return {
        "tables": sweep({"length_scores": _TABLES}, ["greedy", "trained"], 64),
        "tables_searched": sweep(two_tables, ["search@effort=0.25"], 16),
        "tables_duel": sweep(two_tables, ["trained"], 100, "unscrabbled_duel"),
        "tiles": sweep(two_tables | {"special_tiles": _TILES}, ["trained"], 64),
        "tiles_unplanned": sweep({"special_tiles": _TILES}, ["casual", "greedy"], 400) | {"reference": None},
    }
