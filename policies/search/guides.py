"""Putting any policy's advice on a menu, so that it can guide a search or teach a network."""

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.seats import Seats
from wordzoo.policies.policy import Advice, Policy

_DOUBT = 0.05
"""How much a guide that names one action is taken to like each of the others."""


def on_menu(advice: Advice, seats: Seats, menu: Array, mask: Array) -> Array:
    """Return the chance of each slot `(rows, slots)`. The chance of a move that is not on the menu is left out."""
    wanted = advice.chances > 0
    if advice.moves.shape == menu.shape and ((advice.moves == menu) & (mask != 0))[wanted].all():
        return advice.chances
    chances = np.zeros(menu.shape)
    for row in range(len(menu)):
        offered = menu[row, : np.count_nonzero(mask[row])]
        slots = {move: slot for slot, move in enumerate(offered.tolist())}
        for move, chance in zip(advice.moves[row, wanted[row]], advice.chances[row, wanted[row]], strict=True):
            slot = slots.get(move.item())
            if slot is None:  # a record that was read from text may differ from the menu's in its bookkeeping
                text, alike = seats.write_move(row, move), np.flatnonzero(offered["score"] == move["score"])
                slot = next((slot for slot in alike.tolist() if seats.write_move(row, offered[slot]) == text), None)
            if slot is not None:
                chances[row, slot] += chance
    return chances


def action_chances(policy: Policy, seats: Seats) -> Array:
    """Return how much a `menu` or `spell` policy likes each of its own actions, as `(rows, actions)`."""
    chances = policy.leanings(seats)
    if chances is None:
        chances = np.arange(seats.observed.action_mask.shape[1]) == np.reshape(policy.act(seats), (-1, 1))
    return np.where(seats.observed.action_mask, chances, 0.0)


def guide_preferences(guide: Policy, seats: Seats, menu: Array, mask: Array, vocabulary: int | None) -> Array:
    """Return a guide's `preferences` among the slots of a search's menu."""
    return preferences(on_menu(guide.advise(seats.part(slice(None), guide, vocabulary)), seats, menu, mask), mask)


def preferences(chances: Array, mask: Array) -> Array:
    """Return `(rows, actions)`: 0 for the likeliest action, less for the others, and minus infinity if masked.

    An action with no chance is as good as the worst that has one, so that a search may still try it.
    """
    liked = chances > 0
    least = np.where(liked, chances, 1).min(axis=1, keepdims=True)
    least *= np.where(liked.sum(axis=1, keepdims=True) > 1, 1, _DOUBT)
    logits = np.log(np.where(liked, chances, np.maximum(least, np.finfo(float).tiny)))
    return np.where(mask, logits - logits.max(axis=1, keepdims=True), -np.inf)
