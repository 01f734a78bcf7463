"""Which prospect a move is after: the one that does most for its value when the judge is shown no other."""

from collections.abc import Callable, Mapping

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.seats import Seats
from wordzoo.policies.explaining import Candidate, places_of, records_of

PROSPECT_ROWS = "menu_prospects"
LEAST_GAIN = 0.001
"""A prospect must add this to what the judge gives a move: 0.1% of a final score, or 1 point in a duel."""


def with_prospects(
    candidates: list[Candidate], seats: Seats, judge: Callable[[Mapping[str, Array]], Array]
) -> list[Candidate]:
    """Add "prospect" to each candidate that is after one. `judge` values the slots `(rows, slots)` of menus."""
    listed = [candidate["move"] for candidate in candidates]
    window = seats.offering(listed)
    (observation, mask, _), count = window.observed, seats.sight.prospects
    shown = {key: rows.repeat(count + 1, axis=0) for key, rows in observation.items()}
    shown[PROSPECT_ROWS] *= np.eye(count + 1, count, dtype=np.float32)[:, None, :, None]  # the last copy has none
    values = judge(shown)
    gains = (values[:-1] - values[-1]) * observation[PROSPECT_ROWS][0].any(axis=2).T
    slots = places_of(seats, window.menu_moves()[0], np.where(mask[0], 0, -np.inf), listed, top=0)
    aims = {move: gains[:, slot].argmax() for move, slot in slots.items() if gains[:, slot].max() >= LEAST_GAIN}
    if not aims:
        return candidates
    described = seats.prospects_after(records_of(seats, list(aims)), np.array(list(aims.values())))
    found = {move: {"prospect": prospect} for move, prospect in zip(aims, described, strict=True)}
    return [candidate | found.get(candidate["move"], {}) for candidate in candidates]
