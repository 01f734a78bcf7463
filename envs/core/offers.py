"""A menu that also holds moves which it would have left off, so that a policy can be asked what it thinks of them."""

from typing import Any

import numpy as np

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.core.modes import MenuMode, Observed
from wordzoo.envs.core.rules import StateArrays


def with_moves(
    mode: MenuMode, game: int, seat: int, observed: Observed, given: dict[str, Record]
) -> tuple[Array, Observed]:
    """Return the records `(1, slots)` and the observation of the menu that one seat was just shown, with these moves.

    They take the empty slots, and then the last ones that are not wanted. The first slot stays, since the rows are
    measured against it. If room is short, the earlier moves come first.
    """
    moves, text, length = mode.moves[[game], seat], mode.parts.text, int(observed.info["menu_moves"][0])
    if not length:
        return moves, observed
    shown = list(map(text.move_writer(mode.arrays, game, seat), moves[0, :length]))
    wanted = [move for move in given if move != shown[0]][: mode.mask_size - 1]
    missing = [given[move] for move in wanted if move not in shown]
    if not missing:
        return moves, observed
    added = np.array([moves[0, 0], *missing], moves.dtype)
    rows = mode.observer.describe_menu(_as_observed(mode, game, seat), seat, added)
    if rows is None:
        return moves, observed
    spare = [slot for slot in range(length - 1, 0, -1) if shown[slot] not in wanted]
    slots = [*range(length, mode.mask_size), *spare][: len(missing)]
    observation, mask = dict(observed.observation), observed.action_mask.copy()
    moves[0, slots], mask[0, slots] = added[1:], 1
    for key, described in rows.items():
        observation[key] = observation[key].copy()
        observation[key][0, slots] = described[1:]
    lengths = mask.sum(axis=1, dtype=np.int64)
    if mode.sight.observe == "full":
        menus = mode.moves.copy()
        menus[game, seat] = moves[0]
        observation |= mode.parts.full_observer.describe_moves(
            mode.arrays, indices(game), indices(seat), menus, lengths
        )
    return moves, Observed(observation, mask, observed.info | {"menu_moves": lengths})


def prospects_after(mode: MenuMode, game: int, seat: int, moves: Array, places: Array) -> list[dict[str, Any]]:
    """Return how one of the prospects that a seat observes stands after each of some moves."""
    return mode.observer.prospects_after(_as_observed(mode, game, seat), seat, moves, places)


def _as_observed(mode: MenuMode, game: int, seat: int) -> StateArrays:
    """Return a copy of one game, in which the seat has the vocabulary with which its menu is made."""
    arrays: StateArrays = mode.parts.rules.take(mode.arrays, indices(game))
    known = arrays.players["vocabulary"]
    known[0, seat] = min(known[0, seat], mode.sight.vocabulary)
    if not len(mode.parts.rules.legal_moves(arrays, 0, seat)):  # a seat that knows no word is shown them all
        known[0, seat] = mode.arrays.players["vocabulary"][game, seat]
    return arrays
