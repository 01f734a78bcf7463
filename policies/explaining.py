"""What explanations share: the units of their values, and the tidying of a policy's candidates."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from wordzoo.envs import InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.errors import IllegalMoveError, quoted
from wordzoo.envs.seats import Seats

Candidate = dict[str, Any]

POINTS, CHANCE, CHOICE = "points", "chance", "choice"
UNITS = {
    POINTS: "the points that the move scores now",
    CHANCE: "the chance that the policy gives the move",
    CHOICE: "1 for the move that the policy chose, and 0 for any other, since it has no values to tell",
}
"""What each unit of the shipped policies means."""
_UNNAMED = "value"


def valued(seats: Seats, moves: Array, values: Array, unit: str, top: int, asked: Sequence[str]) -> list[Candidate]:
    """Return the `top` most valuable of some move records, and those of the others that were asked about."""
    return [
        {"move": move, "value": values[place], "unit": unit}
        for move, place in places_of(seats, moves, values, top, asked).items()
    ]


def places_of(seats: Seats, moves: Array, values: Array, top: int, asked: Sequence[str]) -> dict[str, int]:
    """Return the notation and the place of each move that `valued` lists. A move that comes twice has its best."""
    order, places = np.argsort(-values, kind="stable"), dict[str, int]()
    order = order[np.isfinite(values[order])]
    for place in order.tolist():
        if len(places) >= top:
            break
        places.setdefault(seats.write_move(0, moves[place]), place)
    for move in asked:
        # A record that was read from text may differ from a listed one in its bookkeeping, so texts are compared.
        alike = order[moves["score"][order] == seats.read_move(0, move)["score"]].tolist() if move not in places else []
        if (found := next((place for place in alike if seats.write_move(0, moves[place]) == move), None)) is not None:
            places[move] = found
    return places


def by_choice(asked: Sequence[str]) -> list[Candidate]:
    return [{"move": move, "value": float(move == asked[0]), "unit": CHOICE} for move in asked]


def tidied(seats: Seats, weighed: Iterable[Mapping[str, Any]], asked: Sequence[str], top: int) -> list[Candidate]:
    """Return the chosen move, and then the others by their values. Those that were asked about are never cut off."""
    found: dict[str, Candidate] = {}
    for candidate in [*weighed, *({"move": move} for move in asked)]:
        entry = _entry(seats, candidate)
        found.setdefault(entry["move"], entry)
    unit = next((entry["unit"] for entry in found.values() if entry["unit"]), _UNNAMED)
    first = found.pop(asked[0])
    ranked = [first, *sorted(found.values(), key=lambda entry: math.inf if entry["value"] is None else -entry["value"])]
    kept = [entry for place, entry in enumerate(ranked) if place < top or entry["move"] in asked]
    return [entry | {"unit": entry["unit"] or unit} for entry in kept]


def _entry(seats: Seats, candidate: Any) -> Candidate:
    if not isinstance(candidate, Mapping) or not isinstance(candidate.get("move"), str):
        raise InputError(f'The policy\'s weigh must give dicts with a "move" in notation, not {quoted(candidate)}.')
    try:
        move = seats.read_move(0, candidate["move"])
    except IllegalMoveError as error:
        raise InputError(f"The policy's weigh gave {quoted(candidate['move'])}, which is illegal: {error}") from None
    written = {"move": seats.write_move(0, move), "points": move["score"]}
    entry: Candidate = _plain({**written, "value": None, "unit": None, **candidate, **written})
    if not isinstance(entry["value"], int | float | None) or not isinstance(entry["unit"], str | None):
        given = f"{quoted(entry['value'])} and {quoted(entry['unit'])}"
        raise InputError(f'The policy\'s weigh must give a number as "value" and a text as "unit", not {given}.')
    return entry


def _plain(value: Any) -> Any:
    """Return it as JSON holds it, with None for a number that is not finite."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if not isinstance(value, str | int | float | None):
        raise InputError(f"The policy's weigh gave {quoted(value)}, which JSON cannot hold.")
    return None if isinstance(value, float) and not math.isfinite(value) else value
