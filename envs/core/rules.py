"""The rules of a game: how it is dealt, which moves are legal, and what a step does."""

from abc import ABC, abstractmethod
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.core.options import Options
from wordzoo.envs.core.records import GreedySeats, Plan, StepTerms
from wordzoo.envs.core.wording import counted
from wordzoo.envs.limits import require_memory


class StateArrays(Protocol):
    """All the state of a batch of games. A family may add more arrays, each with one row a game."""

    @property
    def states(self) -> Array:
        """A `state_type` record for each game: `(games,)`."""

    @property
    def players(self) -> Array:
        """A `player_type` record for each seat: `(games, seats)`."""


SomeOptions = TypeVar("SomeOptions", bound=Options)
SomeArrays = TypeVar("SomeArrays", bound=StateArrays)


class Rules(ABC, Generic[SomeOptions, SomeArrays]):
    """The rules under one set of options.

    Where a method takes `games` and `seats`, they are int64 vectors `(rows,)` that the core has checked, and each row
    names one seat of one game.
    """

    move_record: np.dtype[np.void]
    """The type of a move. It has a `score`, and in a game with levels, the word's `length`."""
    deal_options: tuple[str, ...] = ()
    """The reset options that `deal` takes."""

    def __init__(self, options: SomeOptions) -> None:
        self.options = options
        self.lexicon, self.alphabet = options.lexicon, options.lexicon.alphabet
        self.vocabularies = np.array(options.vocabulary, np.int8)

    @abstractmethod
    def new_arrays(self, size: int) -> SomeArrays:
        """Return the zeroed state of this many games."""

    @abstractmethod
    def deal(self, arrays: SomeArrays, games: Array, seeds: Array) -> None:
        """Start these games afresh, each from its seed."""

    @abstractmethod
    def step(self, arrays: SomeArrays, plan: Plan, terms: StepTerms) -> bool:
        """Judge, play, settle and pay, with the helpers of `core/stepping.py`.

        Return False, with no game changed, if the plan is still to be judged and `judge_menu_actions` refuses it.
        """

    @abstractmethod
    def legal_moves(self, arrays: SomeArrays, game: int, seat: int) -> Array:
        """Return the move records `(moves,)` of a seat that is to act."""

    @abstractmethod
    def are_legal(self, arrays: SomeArrays, games: Array, seats: Array, moves: Array) -> Array:
        """Return bools `(rows,)`: which move records are legal and rightly scored. It must be safe on any record."""

    @abstractmethod
    def pick_moves(
        self, arrays: SomeArrays, games: Array, seats: Array, vocabulary: int, draws: Array, best: bool
    ) -> Array:
        """Return move records `(rows,)` within a vocabulary: the best, or uniform ones by 63 random bits each."""

    @abstractmethod
    def resample(self, arrays: SomeArrays, games: Array, seats: Array) -> None:
        """Draw again all that each row's seat cannot see, from the game's seed, which is already a new one.

        No byte of the game may still depend on a secret, since a policy is given the result.
        """

    def play_greedily(self, arrays: SomeArrays, seats: GreedySeats) -> bool:
        """Make one or more best moves in each game in one kernel. Rules that have no such short cut return False."""
        return False

    def give_turn(self, arrays: SomeArrays, games: Array, seats: Array) -> None:
        """Where seats take turns, call on each row's seat in place of the one whose turn has just begun.

        It serves only to show a learner the end of a truncated game. Without it, a waiting seat is shown no moves.
        """

    def read_deal_options(self, given: dict[str, Any]) -> dict[str, Any]:
        """Check the reset options before anything changes, and return them as keywords for `deal`."""
        return given

    def tallies(self, arrays: SomeArrays, games: Array, seats: Array) -> dict[str, tuple[Array, Array]]:
        """Return the game's own measures of skill, each as numerators and denominators `(rows,)`."""
        return {}

    def take(self, arrays: Any, games: Array) -> SomeArrays:
        """Return copies of these games. This and `put` serve arrays that are a named tuple."""
        return arrays._make([array.take(games, axis=0) for array in arrays])  # type: ignore[no-any-return]

    def put(self, arrays: Any, games: Array, source: Any) -> None:
        """Overwrite these games with those of `source`."""
        for array, rows in zip(arrays, source, strict=True):
            array[games] = rows


def new_records(size: int, seats: int, state: np.dtype[np.void], player: np.dtype[np.void]) -> tuple[Array, Array]:
    """Return zeroed `states` and `players`, or refuse if they could never fit in memory."""
    each = state.itemsize + seats * player.itemsize
    require_memory(size * each, f"{counted(size, 'game')} of {counted(seats, 'player')}")
    return np.zeros(size, state), np.zeros((size, seats), player)
