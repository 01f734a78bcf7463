"""A series is a numbered list of games, each with its seed and the policy in each seat."""

import importlib.metadata
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.recorded.records import rule_options
from wordzoo.envs.seats import Seats
from wordzoo.evaluation.playing.entrants import Entrant

Columns = dict[str, Array]

_SEATS_AT_ONCE, _GAMES_AT_ONCE = 1024, 256
_FEWEST_PARTS, _FEWEST_PARTS_OF_USERS = 8, 32


class Tracks(NamedTuple):
    """What the runner notes of each seat as the games go, as `(games, players)`."""

    late: Array
    """The count of its late moves."""
    gains: Array
    """The sum of the rises in its score. It and `best_gain` are noted only for a series that `follows_scores`."""
    best_gain: Array


class Series(ABC):
    follows_scores = False

    def __init__(self, one: GameBatch, entrants: list[Entrant], games: int, seed: int) -> None:
        """`one` is a batch of one game under the rules to be played."""
        self.one, self.entrants, self.games, self.seed = one, entrants, games, seed
        self.has_text_agent = any(entrant.text_agent for entrant in entrants)

    @abstractmethod
    def deals(self, numbers: Array) -> Array:
        """Return the number of each game's deal from 0, shape `(games,)`. It never falls as the numbers rise."""

    @abstractmethod
    def owners(self, numbers: Array) -> Array:
        """Return who sits in each seat as an index into `entrants`, shape `(games, players)`."""

    @abstractmethod
    def results(self, batch: GameBatch, numbers: Array, tracks: Tracks) -> Columns:
        """Return the columns to keep, with a row for each game."""

    def seeds(self, numbers: Array) -> Array:
        """Return each game's seed, shape `(games,)`."""
        return self.seed + self.deals(numbers)

    def window(self, batch: GameBatch, games: Array, seats: Array, owner: int) -> Seats:
        """Return what the entrant `owner` is handed when these seats must decide."""
        return Seats(batch, games, seats, self.entrants[owner].policy)

    def close(self) -> None:
        """End the processes of its programs."""
        for entrant in self.entrants:
            entrant.close()

    def games_at_once(self) -> int:
        """Return a part's size. It ignores the number of workers, since a network's rounding depends on its batch."""
        if self.has_text_agent:
            return 1
        parts = _FEWEST_PARTS_OF_USERS if any(entrant.is_users_code for entrant in self.entrants) else _FEWEST_PARTS
        return max(1, min(-(-self.games // parts), _GAMES_AT_ONCE, _SEATS_AT_ONCE // self.one.players))

    def conditions(self, time_limit: float | None) -> dict[str, Any]:
        """Return the conditions of play that must be cited with a result."""
        return {
            "env": self.one.game.env_id,
            "players": self.one.players,
            "options": rule_options(self.one),
            "lexicon_digest": self.one.options.lexicon.digest,
            "seed": self.seed,
            "time_limit": time_limit,
            "wordzoo": importlib.metadata.version("wordzoo"),
        }

    def identity(self) -> dict[str, Any]:
        """Return what must be unchanged for a run to resume."""
        return {
            "env": self.one.game.env_id,
            "options": rule_options(self.one),
            "lexicon": self.one.options.lexicon.digest,
            "policies": [entrant.identity() for entrant in self.entrants],
            "seating": self.owners(indices(0)).ravel()[:_SEATS_AT_ONCE].tolist(),
            "games": self.games,
            "seed": self.seed,
        }
