"""How policies take part in a batch: the window that they see through, and the loop that lets them act."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, Protocol, cast

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.compiled.randomness import mix_each
from wordzoo.envs.core.bookkeeping import policy_draws
from wordzoo.envs.core.modes import MenuMode, Observed
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.core.records import GreedySeats
from wordzoo.envs.core.seeds import derived_seeds, seed_array
from wordzoo.envs.errors import IllegalMoveError
from wordzoo.envs.lexicon.lexicon import checked_tier
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.translation import planned_moves

NOBODY = -1
_WORLD_STREAM = -1


class Actor(Protocol):
    """What the envs need of a policy."""

    actions: str
    seed: int

    def act(self, seats: "Seats") -> Any: ...


class Seats:
    """Seats that must decide now, one a row. It offers what each can see, and nothing of the true state."""

    def __init__(self, batch: GameBatch, games: Array, seats: Array, policy: Actor) -> None:
        self._batch, self._games, self._seats = batch, games, seats
        self._mode, self._seed = policy.actions, policy.seed
        self.game = batch.rules.name
        self.options = batch.options
        self.numbers = seats.copy()
        """Each row's seat number."""

    def __len__(self) -> int:
        return len(self._games)

    @functools.cached_property
    def observed(self) -> Observed:
        """Observations and masks in the policy's action mode."""
        return self._batch.observe(self._games, self._seats, self._mode)

    def view(self, row: int) -> dict[str, Any]:
        return self._batch.view(self._games[row], self._seats[row])

    def legal_moves(self, row: int) -> MoveList:
        return self._batch.legal_moves(self._games[row], self._seats[row])

    def best_moves(self, vocabulary: int | None = None) -> Array:
        """For each row, the record of a move that scores the most now."""
        return self._pick(vocabulary, best=True)

    def random_moves(self, vocabulary: int | None = None) -> Array:
        """For each row, the record of a move drawn uniformly from all legal ones."""
        return self._pick(vocabulary, best=False)

    def shortlist(self, vocabulary: int | None = None) -> tuple[Array, Observed]:
        """The menu within a vocabulary: its move records by row and slot, and what a seat observes with it."""
        batch, games = self._batch, self._games
        if vocabulary is not None:
            batch, games = batch.clone(games), np.arange(len(games))
            known = batch.rules.players["vocabulary"]
            np.minimum(known, checked_tier(vocabulary, "vocabulary"), out=known)
        observed = batch.observe(games, self._seats, "menu")
        return cast("MenuMode", batch.mode("menu")).moves[games, self._seats], observed

    def uniform(self, draw: int = 0) -> Array:
        """A number from [0, 1) for each row, the same whatever the batch. Another `draw` gives another."""
        return (mix_each(self._draws(), np.full(len(self), draw)) >> 10) * 2.0**-53

    def worlds(self, count: int = 1, draw: int = 0) -> GameBatch:
        """`count` games for each row, side by side, in which all that its seat cannot see is drawn afresh."""
        streams = mix_each(self._draws(), np.full(len(self), _WORLD_STREAM - draw))
        seeds = derived_seeds(streams.repeat(count), np.tile(np.arange(count), len(self)))
        return self._batch.resample(self._games.repeat(count), self._seats.repeat(count), seeds)

    def part(self, rows: Array, policy: Actor) -> "Seats":
        """Some of the rows, for a policy that acts on this one's behalf and shares its seed."""
        window = Seats(self._batch, self._games[rows], self._seats[rows], policy)
        window._seed = self._seed
        return window

    def detached(self, row: int, policy: Actor) -> "Seats":
        """One row on a copy of its game, for a call that may still be running when the game has moved on."""
        return Seats(self._batch.clone(self._games[[row]]), np.zeros(1, np.int64), self._seats[[row]], policy)

    def is_legal(self, row: int, move: str) -> bool:
        game, seat = int(self._games[row]), int(self._seats[row])
        try:
            self._batch.rules.read_move(game, seat, move)
        except IllegalMoveError:
            return False
        return True

    def _pick(self, vocabulary: int | None, best: bool) -> Array:
        return self._batch.rules.pick_moves(self._games, self._seats, _tier(vocabulary), self._draws(), best)

    def _draws(self) -> Array:
        rules = self._batch.rules
        return policy_draws(rules.states, rules.players, self._games, self._seats, seed_array([self._seed])[0])


class Greedy:
    """The one way of acting that a game's kernels can also take on their own."""

    vocabulary: int | None = None

    def act(self, seats: Seats) -> Array:
        return seats.best_moves(self.vocabulary)


def play_policies(
    batch: GameBatch, policies: Sequence[Actor], owners: Array, log: Callable[[int, int, str], None] | None = None
) -> None:
    """Let policies act until only seats owned by `NOBODY` have a decision left.

    `owners` holds an index into `policies` for each game and seat. `log` is told each move's game, seat and notation.
    """
    owned = owners != NOBODY
    while True:
        games, seats = np.nonzero(batch.rules.players["to_act"] & owned)
        if not len(games):
            return
        owner_of_row = owners[games, seats]
        for owner in np.bincount(owner_of_row).nonzero()[0].tolist():
            rows, policy = owner_of_row == owner, policies[owner]
            if not log and _play_in_kernel(batch, policy, games[rows], owners, owner):
                continue
            actions = policy.act(Seats(batch, games[rows], seats[rows], policy))
            moves = (
                planned_moves(batch, batch.mode(policy.actions).plan(games[rows], seats[rows], actions)) if log else []
            )
            batch.step(games[rows], seats[rows], actions, policy.actions)
            if log:
                for move in moves:
                    log(*move)


def _play_in_kernel(batch: GameBatch, policy: Actor, games: Array, owners: Array, owner: int) -> bool:
    if getattr(policy.act, "__func__", None) is not Greedy.act:  # a subclass may act in its own way
        return False
    distinct, tier = np.bincount(games).nonzero()[0], _tier(cast("Greedy", policy).vocabulary)
    return batch.rules.play_greedily(GreedySeats(distinct, np.equal(owners, owner, order="C"), tier, batch.turn_limit))


def _tier(vocabulary: int | None) -> int:
    return RAREST_TIER if vocabulary is None else checked_tier(vocabulary, "vocabulary")
