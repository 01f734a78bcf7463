"""The short way to write a game: list a seat's moves, and the menu, spelling, notation and baselines follow."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from gymnasium.spaces import Box
from PIL.Image import Image

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.game import Visibility
from wordzoo.envs.core.observing import stack_seats
from wordzoo.envs.core.painting import picture_of_text
from wordzoo.envs.core.rules import SomeOptions, new_records
from wordzoo.envs.core.views import View
from wordzoo.envs.errors import InputError
from wordzoo.envs.letters import ALPHABET

SomeView = TypeVar("SomeView", bound=View)

LISTED_FEATURES = {"menu": ("allowed", "points"), "choices": ("allowed", "submit", "moves")}


class ListedGame(ABC, Generic[SomeOptions, SomeView]):
    """A batch of games in plain Python, as one class. `register` parts it into rules, observer, text and picture.

    `states` has a record for each game `(games,)`, and `players` one for each seat `(games, seats)`. Where a method
    takes `games` and `seats`, they are int64 vectors `(rows,)` that the core has checked, and each row is one seat.
    """

    name: ClassVar[str]
    version: ClassVar[int] = 0
    options_model: type[SomeOptions]
    view_model: type[SomeView]
    state_record: ClassVar[np.dtype[np.void]]
    player_record: ClassVar[np.dtype[np.void]]
    move_record: ClassVar[np.dtype[np.void]]
    """It has a `score`, and a `word` that is a word id or `NO_WORD`."""
    state_arrays: ClassVar[tuple[str, ...]] = ("states", "players")
    """The attributes that hold all of the games' state, each with one row a game."""
    simultaneous: ClassVar[bool]
    others_moves_seen: ClassVar[Visibility]
    deal_options: ClassVar[tuple[str, ...]] = ()
    """The reset options that `deal` takes as keywords."""
    score_scale: ClassVar[float]
    """Observations divide scores by this."""
    features: ClassVar[dict[str, tuple[str, ...]]] = LISTED_FEATURES
    """The names of the last axis of each observation array."""
    symbols: ClassVar[str] = ALPHABET
    """The characters of the notation. In `spell` mode each is a step."""

    def __init__(self, options: SomeOptions, size: int) -> None:
        self.options, self.lexicon = options, options.lexicon
        self.states, self.players = new_records(size, options.players, self.state_record, self.player_record)

    @abstractmethod
    def deal(self, games: Array) -> None:
        """Start games whose records are zero but for the seed and the vocabularies, and set `to_act`."""

    @abstractmethod
    def list_moves(self, game: int, seat: int) -> Array:
        """Return the seat's move records `(moves,)`, whatever its vocabulary. If it knows none, all are legal."""

    @abstractmethod
    def write_move(self, game: int, seat: int, move: Record) -> str:
        """Return a move in notation, in full."""

    @abstractmethod
    def play(self, games: Array, seats: Array, moves: Array, outcomes: Array) -> None:
        """Apply the legal move of each row that `PLAYS`, and the cost of each that `FORFEITS`. Skip the other rows."""

    @abstractmethod
    def resample(self, games: Array, seats: Array) -> None:
        """Draw again all that each row's seat cannot see, from the game's seed, which is already a new one."""

    @abstractmethod
    def boxes(self) -> dict[str, Box]:
        """Return the spaces of one row of what `observe` returns."""

    @abstractmethod
    def observe(self, games: Array, seats: Array) -> dict[str, Array]:
        """Return fresh arrays `(rows, ...)` that hold only what each row's seat can see."""

    @abstractmethod
    def view(self, game: int, seat: int) -> dict[str, Any]:
        """Return the game's own keys of a seat's view, and `chosen` if it is simultaneous."""

    @abstractmethod
    def restore(self, view: SomeView) -> None:
        """Make game 0 of a batch of one, freshly dealt, match the view as it was before any `chosen` move."""

    @abstractmethod
    def describe(self, view: dict[str, Any]) -> str:
        """Return a view as readable text."""

    def write_move_for(self, viewer: int, game: int, seat: int, move: Record) -> str:
        """Return a move as one seat is told it. Override it to keep a part of a move from the other seats."""
        return self.write_move(game, seat, move)

    def menu_rows(self, game: int, seat: int, moves: Array) -> Array:
        """Return `(moves, columns)`, with the columns that `features["menu"]` names. No row may be all zero."""
        return np.column_stack([np.ones(len(moves)), moves["score"] / self.score_scale])

    def draw(self, view: dict[str, Any]) -> Image:
        """Return a view as a picture, of one size throughout a game."""
        return picture_of_text(self.describe(view))

    def full_state(self, game: int) -> Array:
        """Return every seat's private position as one float32 vector, with nothing of what is still to be drawn."""
        seats = np.arange(self.options.players)
        return stack_seats(self.observe(np.full_like(seats, game), seats), self.players[game], self.score_scale)

    def tallies(self, games: Array, seats: Array) -> dict[str, tuple[Array, Array]]:
        """Return the game's own measures for `evaluate`, each as numerators and denominators `(rows,)`."""
        return {}

    def read_deal_options(self, given: dict[str, Any]) -> dict[str, Any]:
        """Check the reset options before anything changes, and return them as keywords for `deal`."""
        return given

    @classmethod
    def read_position(cls, text: str) -> dict[str, Any]:
        """Return a view from the short form that people type for `wordzoo solve`."""
        raise InputError(f"{cls.name} has no short form for a position. Give a view as JSON.")

    def random_numbers(self, game: int) -> np.random.Generator:
        """Return a generator that the game's seed and turn fix, so that copies draw alike. Ask for it once a turn."""
        return np.random.default_rng([int(self.states["seed"][game]) % 2**64, int(self.states["turn"][game])])
