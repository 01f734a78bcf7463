"""What a policy lists in a turn of DreamOriginal: each item's chance, exactly or from sampled lists."""

from typing import NamedTuple

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.core.seeds import derived_seeds
from wordzoo.envs.seats import Seats
from wordzoo.policies.policy import Policy, draw_actions

_LISTS_AT_ONCE = 256


class Turn(NamedTuple):
    """A turn at its start, in a batch of one, for one seat."""

    world: GameBatch
    seat: int
    items: Array
    """A move for each word and score, in the order of `item_keys`."""

    @property
    def length(self) -> int:
        """Of a full list."""
        return min(self.world.rules.options.words_per_turn or len(self.items), len(self.items))


def item_keys(moves: Array) -> Array:
    keys: Array = moves["word"].astype(np.int64) << 32 | moves["score"]
    return keys


def start_of_turn(worlds: GameBatch, game: int, seat: int) -> Turn:
    world = worlds.clone([game])
    world.rules.players["listed"] = world.rules.players["spelled"] = 0
    moves = world.legal_moves(0, seat).records[:-1]  # the last is the pass
    return Turn(world, seat, moves[np.unique(item_keys(moves), return_index=True)[1]])


def sample_mixtures(policy: Policy, turn: Turn, lists: int) -> Array:
    """Independent estimates of the mixture, one row each. If the policy gives its mixture, that is the only row."""
    exact = policy.mixture(turn)
    if exact is not None:
        return exact[None]
    parts = np.array_split(np.arange(lists), -(-lists // _LISTS_AT_ONCE))
    return np.concatenate([_sample(policy, turn, numbers) for numbers in parts])


def _sample(policy: Policy, turn: Turn, numbers: Array) -> Array:
    """Where a menu policy gives its probabilities, each step adds those and not its one choice, which is less noisy."""
    own, firsts = np.full(len(numbers), turn.seat), np.zeros(len(numbers), np.int64)
    worlds = turn.world.resample(firsts, own, derived_seeds(turn.world.rules.states["seed"][firsts], indices(numbers)))
    worlds.rules.states["waiting"] += 1  # so that even a lone seat's list is not settled and cleared
    keys, estimates = item_keys(turn.items), np.zeros((len(numbers), len(turn.items)))

    def add(games: Array, moves: Array, chances: Array) -> None:
        rows, slots = np.nonzero(chances * (moves["count"] > 0))
        np.add.at(estimates, (games[rows], keys.searchsorted(item_keys(moves[rows, slots]))), chances[rows, slots])

    table = worlds.rules.players[:, turn.seat]
    while len(games := np.flatnonzero(table["to_act"])):
        seats, before = Seats(worlds, games, own[games], policy), table["listed"][games]
        chances = policy.probabilities(seats) if policy.actions == "menu" else None
        if chances is None:
            worlds.step(games, own[games], policy.act(seats), policy.actions)
            newest = worlds.rules.lists[games, turn.seat, table["listed"][games] - 1]  # type: ignore[attr-defined]
            add(games, newest[:, None], (table["listed"][games] > before)[:, None])
        else:
            _ = seats.observed  # it fills the menu, if the policy has not
            add(games, worlds.mode("menu").moves[games, turn.seat], chances)  # type: ignore[attr-defined]
            worlds.step(games, own[games], draw_actions(chances, seats), "menu")
    return estimates
