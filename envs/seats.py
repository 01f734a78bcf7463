"""How policies take part in a batch: the `Seats` that they see through, and the loop that lets them act."""

import copy
import functools
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np

from wordzoo.envs.arrays import Array, Record, indices
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.compiled.randomness import mix, mix_each
from wordzoo.envs.core import offers
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.core.options import Options, Sight
from wordzoo.envs.core.records import PLAYS, SPELLS, GreedySeats, Plan
from wordzoo.envs.core.seeds import derived_seeds, seed_array
from wordzoo.envs.errors import IllegalMoveError, require_one_action_each
from wordzoo.envs.lexicon.lexicon import checked_tier
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.translation import planned_moves

NOBODY = -1
_WORLD_STREAM, _POLICY_STREAM = -1, -2


class Actor(Protocol):
    """What the envs need of a policy."""

    actions: str
    seed: int

    def act(self, seats: "Seats") -> Any: ...

    def sight_in(self, options: Options) -> Sight:
        """Return what it observes in a game with these options."""

    def greedy_vocabulary(self) -> int | None:
        """If it always plays a best move, return the vocabulary that it keeps to. Kernels then play for it."""


class Seats:
    """Seats that must decide now, one a row. It offers what each can see, and nothing of the true state."""

    def __init__(self, batch: GameBatch, games: Array, seats: Array, policy: Actor) -> None:
        self._batch, self._games, self._seats = batch, games, seats
        self._seed = policy.seed
        self.mode, self.sight = policy.actions, policy.sight_in(batch.options)
        self.game = batch.game.name
        self.options = batch.options
        self.text = batch.parts.text
        """The game in words. It holds no position."""
        self.numbers = seats.copy()
        """Each row's seat number."""
        self.notes: dict[Any, Any] = {}
        """Where a policy can keep its work on these rows, for its other methods that are asked about them."""
        self.takes_phonies = False
        """Whether `read_move` lets words pass that are not in the lexicon, in a game that can."""
        self._offered: list[str] = []

    def __len__(self) -> int:
        return len(self._games)

    @functools.cached_property
    def observed(self) -> Observed:
        """Observations and masks in the policy's action mode, with what it declares that it observes."""
        if self._offered and self.mode == "menu":
            return self.shortlist()[1]
        return self._batch.observe(self._games, self._seats, self.mode, self.sight)

    def menu_moves(self) -> Array:
        """In `menu` mode, return the move records `(rows, slots)` of the menu in `observed`."""
        if self._offered:
            return self.shortlist()[0]
        _ = self.observed
        moves: Array = self._batch.menu_mode(self.sight).moves[self._games, self._seats]
        return moves

    def view(self, row: int) -> dict[str, Any]:
        """Return all that one row's seat can see, as JSON-ready data."""
        return self._batch.view(self._games[row], self._seats[row])

    def legal_moves(self, row: int, vocabulary: int | None = None) -> MoveList:
        """Return every legal move of one row's seat, or those within a vocabulary."""
        batch, games = self._within(vocabulary)
        return batch.legal_moves(games[row], self._seats[row])

    def best_moves(self, vocabulary: int | None = None) -> Array:
        """Return move records `(rows,)`, each of a move that scores the most now."""
        return self._pick(vocabulary, best=True)

    def random_moves(self, vocabulary: int | None = None) -> Array:
        """Return move records `(rows,)`, each drawn uniformly from all legal moves."""
        return self._pick(vocabulary, best=False)

    def shortlist(self, vocabulary: int | None = None) -> tuple[Array, Observed]:
        """Return the menu within a vocabulary: its move records `(rows, slots)`, and what the seats observe."""
        batch, games = self._within(vocabulary)
        observed = batch.observe(games, self._seats, "menu", self.sight)
        if self._offered:
            wanted = {move: self.read_move(0, move) for move in self._offered}
            return offers.with_moves(batch.menu_mode(self.sight), int(games[0]), int(self._seats[0]), observed, wanted)
        return batch.menu_mode(self.sight).moves[games, self._seats], observed

    def offering(self, moves: Sequence[str]) -> "Seats":
        """Return this one row with menus that hold these moves, as far as they are legal and there is room."""
        twin = copy.copy(self)
        twin.__dict__.pop("observed", None)
        twin._offered, twin.notes = [move for move in moves if self.is_legal(0, move)], {}
        return twin

    def prospects_after(self, moves: Array, places: Array) -> list[dict[str, Any]]:
        """Describe the prospect that this one row observes at each place, as each of these moves leaves it."""
        mode = self._batch.menu_mode(self.sight)
        return offers.prospects_after(mode, int(self._games[0]), int(self._seats[0]), moves, places)

    def steps_of(self, row: int, move: str) -> list[int]:
        """Return the `spell` actions of a row's legal move."""
        return self._batch.steps_of(int(self._games[row]), int(self._seats[row]), move)

    def after_steps(self, rows: Array, steps: Array) -> tuple["Seats", Array, Array]:
        """Take one `spell` action for each of these rows, in copies of their games. A row may come several times.

        Return the copies that spell on, which of the actions completed a move, and the records of those moves.
        """
        twin, batch, seats = copy.copy(self), self._batch.clone(self._games[rows]), self._seats[rows]
        plan = batch.mode("spell", self.sight).plan(np.arange(len(rows)), seats, steps)
        spells, plays = plan.outcomes == SPELLS, plan.outcomes == PLAYS
        batch.commit(Plan(*(column[spells] for column in plan)))
        twin.__dict__.pop("observed", None)
        twin._batch, twin._games, twin._seats = batch, np.flatnonzero(spells), seats[spells]
        twin.numbers, twin.notes = twin._seats.copy(), {}
        return twin, plays, plan.moves[plays]

    def uniform(self, draw: int = 0) -> Array:
        """Return floats `(rows,)` from [0, 1) that do not depend on the batch. Another `draw` gives other ones."""
        return (mix_each(self._draws(), np.full(len(self), draw)) >> 10) * 2.0**-53

    def worlds(self, count: int = 1, draw: int = 0) -> GameBatch:
        """Return a batch of `rows * count` games, each row's together, with all that it cannot see drawn afresh."""
        streams = mix_each(self._draws(), np.full(len(self), _WORLD_STREAM - draw))
        seeds = derived_seeds(streams.repeat(count), np.tile(np.arange(count), len(self)))
        return self._batch.resample(self._games.repeat(count), self._seats.repeat(count), seeds)

    def part(self, rows: Array | slice, policy: Actor, vocabulary: int | None = None) -> "Seats":
        """Return some of the rows, for a policy that acts on this one's behalf and shares its seed."""
        part = Seats(self._batch, self._games[rows], self._seats[rows], policy)
        part._seed, part.sight = self._seed, part.sight.within(vocabulary)
        part._offered, part.takes_phonies = self._offered, self.takes_phonies
        return part

    def detached(self, row: int, policy: Actor) -> "Seats":
        """Return one row on a copy of its game, for a call that may still be running when the game has moved on."""
        return Seats(self._batch.clone(self._games[[row]]), np.zeros(1, np.int64), self._seats[[row]], policy)

    def moves_of(self, policy: Actor, notes: dict[Any, Any] | None = None) -> Array:
        """Return the records `(rows,)` of the whole moves that a policy makes from here, in whatever mode it plays.

        `notes` takes what the policy notes down for its first action.
        """
        batch, games, rows = self._batch, self._games, np.arange(len(self))
        if policy.actions == "spell":
            batch, games = self._copies()
        mode = batch.mode(policy.actions, policy.sight_in(self.options))
        moves = np.zeros(len(self), batch.parts.rules.move_record)
        while len(rows):
            seats = Seats(batch, games[rows], self._seats[rows], policy)
            seats._seed, seats.notes, notes = self._seed, {} if notes is None else notes, None
            actions = policy.act(seats)
            require_one_action_each(actions, len(rows))
            plan = mode.plan(games[rows], self._seats[rows], actions)
            for row in np.flatnonzero((plan.outcomes != PLAYS) & (plan.outcomes != SPELLS))[:1]:
                reason = mode.refusal(plan.games[row], plan.seats[row], actions[row])
                raise IllegalMoveError(f"The policy's action is illegal: {reason}.")
            spells = plan.outcomes == SPELLS
            moves[rows], rows = plan.moves, rows[spells]
            if len(rows):
                batch.commit(Plan(*(column[spells] for column in plan)))
        return moves

    def write_move(self, row: int, move: Record) -> str:
        """Return one of a row's moves in notation."""
        return self._batch.write_move(self._games[row], self._seats[row], move)

    def read_move(self, row: int, move: str) -> Record:
        """Return the record of a row's move in notation, or raise `IllegalMoveError` with the rule that it breaks."""
        read = self.text.read_any_word if self.takes_phonies else self.text.read_move
        return read(self._batch.arrays, int(self._games[row]), int(self._seats[row]), move)

    def is_legal(self, row: int, move: str) -> bool:
        """Return whether a move in notation is legal for one row's seat."""
        try:
            self._batch.read_move(int(self._games[row]), int(self._seats[row]), move)
        except IllegalMoveError:
            return False
        return True

    def cross_words(self, row: int, move: str) -> list[str]:
        """Return the words that a row's legal move makes but that its notation does not name."""
        return self.text.cross_words(self._batch.arrays, int(self._games[row]), move)

    def _within(self, vocabulary: int | None) -> tuple[GameBatch, Array]:
        """As `_copies`, in which no seat knows more than a vocabulary. With None, they are the games themselves."""
        if vocabulary is None:
            return self._batch, self._games
        batch, games = self._copies()
        known = batch.arrays.players["vocabulary"]
        np.minimum(known, checked_tier(vocabulary, "vocabulary"), out=known)
        return batch, games

    def _copies(self) -> tuple[GameBatch, Array]:
        """Return a copy of the rows' games, and each row's game in it. The rows of one game share their copy."""
        games, places = np.unique(self._games, return_inverse=True)
        return self._batch.clone(games), indices(places)

    def _pick(self, vocabulary: int | None, best: bool) -> Array:
        return self._batch.parts.rules.pick_moves(
            self._batch.arrays, self._games, self._seats, _tier(vocabulary), self._draws(), best
        )

    def _draws(self) -> Array:
        arrays = self._batch.arrays
        return _policy_draws(arrays.states, arrays.players, self._games, self._seats, seed_array([self._seed])[0])


@kernel
def _policy_draws(states: Array, players: Array, games: Array, seats: Array, seed: int) -> Array:
    """Return 63 random bits a row, fixed by the episode, the seat, its decisions so far and the policy's seed."""
    draws = np.empty(len(games), np.int64)
    for row in range(len(games)):
        stream = mix(mix(mix(states[games[row]].seed, _POLICY_STREAM), seed), seats[row])
        draws[row] = mix(stream, players[games[row], seats[row]].decisions)
    return draws


def play_policies(
    batch: GameBatch, policies: Sequence[Actor], owners: Array, log: Callable[[int, int, str], None] | None = None
) -> None:
    """Let policies act until only seats owned by `NOBODY` have a decision left.

    `owners` `(games, seats)` holds an index into `policies` for each seat. `log` is told each move's game, seat and
    notation.
    """
    owned = owners != NOBODY
    while True:
        games, seats = np.nonzero(batch.arrays.players["to_act"] & owned)
        if not len(games):
            return
        owner_of_row = owners[games, seats]
        for owner in np.bincount(owner_of_row).nonzero()[0].tolist():
            rows, policy = owner_of_row == owner, policies[owner]
            if not log and _play_in_kernel(batch, policy, games[rows], owners, owner):
                continue
            window = Seats(batch, games[rows], seats[rows], policy)
            actions = policy.act(window)
            if log:
                plan = batch.mode(window.mode, window.sight).plan(games[rows], seats[rows], actions)
                for move in planned_moves(batch, plan):
                    log(*move)
            batch.step(games[rows], seats[rows], actions, window.mode, window.sight)


def _play_in_kernel(batch: GameBatch, policy: Actor, games: Array, owners: Array, owner: int) -> bool:
    if (vocabulary := policy.greedy_vocabulary()) is None:
        return False
    seats = GreedySeats(
        np.bincount(games).nonzero()[0], np.equal(owners, owner, order="C"), _tier(vocabulary), batch.turn_limit
    )
    return batch.parts.rules.play_greedily(batch.arrays, seats)


def _tier(vocabulary: int | None) -> int:
    return RAREST_TIER if vocabulary is None else checked_tier(vocabulary, "vocabulary")
