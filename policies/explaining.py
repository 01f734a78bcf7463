"""What explanations share: the units of their values, and the listing and tidying of a policy's candidates."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from wordzoo.envs import InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.errors import IllegalMoveError, quoted
from wordzoo.envs.seats import Seats

Candidate = dict[str, Any]

POINTS, CHANCE, LOG_CHANCE, CHOICE = "points", "chance", "log_chance", "choice"
FINAL_SCORE, LIST_POINTS, MERIT, WINS = "final_score", "list_points", "merit", "wins"
_UNNAMED = "value"
UNITS = {
    POINTS: "the points that the move scores now",
    CHANCE: "the chance that the policy gives the move",
    LOG_CHANCE: "the natural log of the chance that the policy gives the move",
    CHOICE: "1 for the move that the policy chose and 0 for any other, since it has no values to tell",
    FINAL_SCORE: "the final score that the policy expects",
    LIST_POINTS: "the points that the turn's best list with this move can expect",
    MERIT: "the move's points, with what a rule of thumb gives for the cards that it spends and gains",
    WINS: "the chance of winning, with the search's first impression of the move weighed in",
    "future_points": "the points that the policy expects from this move on",
    "future_margin": "the points that the policy expects to gain on the others from this move on",
    "future_win": "the share of the win that the policy expects, less an even share",
    "future_log_points": "what the policy expects to add to the log of its score",
    _UNNAMED: "the policy's own, and it names no unit",
}
"""What a value is in each unit."""


def unit_of_reward(reward: str) -> str:
    return f"future_{reward}"


def valued(
    seats: Seats, moves: Array, values: Array, unit: str, asked: Sequence[str], top: int, **columns: Array
) -> list[Candidate]:
    """Return the `top` most valuable of some move records, and those of the others that were asked about.

    Each of `columns` has an entry for each record, as `values` has.
    """
    return [
        {"move": move, "value": values[place], "unit": unit, **{key: each[place] for key, each in columns.items()}}
        for move, place in places_of(seats, moves, values, asked, top).items()
    ]


def places_of(seats: Seats, moves: Array, values: Array, asked: Sequence[str], top: int) -> dict[str, int]:
    """Return the notation and the place of each move that `valued` lists. A move that comes twice has its best."""
    order, places = np.argsort(-values, kind="stable"), dict[str, int]()
    order = order[np.isfinite(values[order])]
    for place in order:
        if len(places) >= top:
            break
        places.setdefault(seats.write_move(0, moves[place]), int(place))
    for move in asked:
        # A record that was read from text may differ from a listed one in its bookkeeping, so texts are compared.
        alike = order[moves["score"][order] == seats.read_move(0, move)["score"]].tolist() if move not in places else []
        if (found := next((place for place in alike if seats.write_move(0, moves[place]) == move), None)) is not None:
            places[move] = found
    return places


def records_of(seats: Seats, moves: Sequence[str]) -> Array:
    """Return the records of one or more moves in notation."""
    records = [seats.read_move(0, move) for move in moves]
    return np.array(records, records[0].dtype)


def known_moves(seats: Seats, vocabulary: int | None) -> Array:
    """Return the records of the legal moves within a vocabulary, or of all if it holds none."""
    return (seats.legal_moves(0, vocabulary) or seats.legal_moves(0)).records


def by_points(seats: Seats, moves: Array, asked: Sequence[str], top: int) -> list[Candidate]:
    moves = np.concatenate([moves, records_of(seats, asked)], dtype=moves.dtype)
    return valued(seats, moves, moves["score"].astype(float), POINTS, asked, top)


def by_choice(asked: Sequence[str]) -> list[Candidate]:
    return [{"move": move, "value": float(move == asked[0]), "unit": CHOICE} for move in asked]


def menu_with(seats: Seats, liking: Array, asked: Sequence[str], top: int) -> Seats:
    """Return the row with a menu that holds the asked moves. `liking` `(slots,)` says which others to keep."""
    offered = np.where(seats.observed.action_mask[0], np.nan_to_num(liking), -np.inf)
    listed = places_of(seats, seats.menu_moves()[0], offered, asked, top)
    return seats if listed.keys() >= set(asked) else seats.offering([*asked, *listed])


def without_late_winners(candidates: list[Candidate], asked: Sequence[str]) -> list[Candidate]:
    """For moves that were valued only after the choice: leave out any that beats it, unless it was asked about."""
    bar = next(candidate["value"] for candidate in candidates if candidate["move"] == asked[0])
    return [candidate for candidate in candidates if candidate["value"] <= bar or candidate["move"] in asked]


def tidied(seats: Seats, weighed: Any, asked: Sequence[str], top: int) -> list[Candidate]:
    """Return the chosen move, and then the others by their values. Those that were asked about are never cut off.

    Of a move that was given twice, the first entry counts.
    """
    if not isinstance(weighed, Iterable):
        raise InputError(f"The policy's weigh must return a list of dicts, not {quoted(weighed)}.")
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
    return entry | {"phony": True} if seats.takes_phonies and not seats.is_legal(0, entry["move"]) else entry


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
