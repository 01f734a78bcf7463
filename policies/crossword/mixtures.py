"""What a policy lists in a turn of DreamOriginal: each item's chance, exactly or from sampled lists."""

from typing import NamedTuple, Protocol, cast, runtime_checkable

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.core.seeds import derived_seeds
from wordzoo.envs.crossword.shared_rack import DreamOptions, clear_lists, hold_reveal, list_lengths, listed_moves
from wordzoo.envs.seats import Seats
from wordzoo.policies.policy import Policy, draw_actions

_LISTS_AT_ONCE = 256


class TurnStart(NamedTuple):
    """A turn at its start, in a batch of one, for one seat."""

    world: GameBatch
    seat: int
    items: Array
    """A move for each word and score, in the order of `item_keys`."""

    @property
    def length(self) -> int:
        """The number of words on a full list."""
        return min(cast("DreamOptions", self.world.options).words_per_turn or len(self.items), len(self.items))


@runtime_checkable
class KnowsMixture(Protocol):
    def mixture(self, turn: TurnStart) -> Array | None:
        """Return each item's chance of being on the policy's list, if it can tell."""


def item_keys(moves: Array) -> Array:
    keys: Array = moves["word"].astype(np.int64) << 32 | moves["score"]
    return keys


def start_of_turn(worlds: GameBatch, game: int, seat: int) -> TurnStart:
    world = worlds.clone([game])
    clear_lists(world)
    moves = world.legal_moves(0, seat).records[:-1]  # the last is the pass
    return TurnStart(world, seat, moves[np.unique(item_keys(moves), return_index=True)[1]])


def sample_mixtures(policy: Policy, turn: TurnStart, lists: int) -> Array:
    """Return independent estimates of the mixture `(estimates, items)`. A policy that knows its own gives one."""
    exact = policy.mixture(turn) if isinstance(policy, KnowsMixture) else None
    if exact is not None:
        return exact[None]
    parts = np.array_split(np.arange(lists), -(-lists // _LISTS_AT_ONCE))
    return np.concatenate([_sample(policy, turn, numbers) for numbers in parts])


def _sample(policy: Policy, turn: TurnStart, numbers: Array) -> Array:
    """Where a menu policy gives its probabilities, each step adds those and not its one choice, which is less noisy."""
    own, firsts = np.full(len(numbers), turn.seat), np.zeros(len(numbers), np.int64)
    worlds = turn.world.resample(firsts, own, derived_seeds(turn.world.seeds[firsts], indices(numbers)))
    hold_reveal(worlds)  # or a lone seat's list would be settled and cleared
    keys, estimates = item_keys(turn.items), np.zeros((len(numbers), len(turn.items)))

    def add(games: Array, moves: Array, chances: Array) -> None:
        rows, slots = np.nonzero(chances * (moves["count"] > 0))
        np.add.at(estimates, (games[rows], keys.searchsorted(item_keys(moves[rows, slots]))), chances[rows, slots])

    while len(games := np.flatnonzero(worlds.acting[:, turn.seat])):
        seats, before = Seats(worlds, games, own[games], policy), list_lengths(worlds)[games, turn.seat]
        chances = policy.probabilities(seats) if policy.actions == "menu" else None
        if chances is None:
            worlds.step(games, own[games], policy.act(seats), seats.mode, seats.sight)
            after = list_lengths(worlds)[games, turn.seat]
            newest = listed_moves(worlds, games, turn.seat)[np.arange(len(games)), after - 1]
            add(games, newest[:, None], (after > before)[:, None])
        else:
            add(games, seats.menu_moves(), chances)
            worlds.step(games, own[games], draw_actions(chances, seats), "menu", seats.sight)
    return estimates
