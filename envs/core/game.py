"""The game interface. Adapters, action modes, rewards and policies are written against it, once for all games."""

import copy
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

import numpy as np
from gymnasium.spaces import Box
from PIL.Image import Image

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.core.options import Options
from wordzoo.envs.core.painting import picture_of_text
from wordzoo.envs.core.records import Choices, GreedySeats, Menu
from wordzoo.envs.core.views import View
from wordzoo.envs.core.wording import counted
from wordzoo.envs.errors import InputError
from wordzoo.envs.limits import require_memory

SomeOptions = TypeVar("SomeOptions", bound=Options)
SomeView = TypeVar("SomeView", bound=View)
Visibility = Literal["at once", "at the reveal", "never"]

FEATURE_LIMIT = 1e15


def feature_box(*shape: int) -> Box:
    return Box(-FEATURE_LIMIT, FEATURE_LIMIT, shape, np.float32)


def flag_box(*shape: int) -> Box:
    return Box(0, 1, shape, np.int8)


class Game(ABC, Generic[SomeOptions, SomeView]):
    """The rules of one game, over a batch.

    `states` has a record for each game, and `players` one for each seat of each game. Where a method takes `games` and
    `seats`, they are index vectors of one length, and each place in them is a row. The core has checked them.
    """

    name: ClassVar[str]
    version: ClassVar[int] = 0
    options_model: type[SomeOptions]
    view_model: type[SomeView]
    state_record: ClassVar[np.dtype[np.void]]
    player_record: ClassVar[np.dtype[np.void]]
    move_record: ClassVar[np.dtype[np.void]]
    """It has a `score` field."""
    state_arrays: ClassVar[tuple[str, ...]] = ("states", "players")
    """The attributes that hold all of the games' state, each with one row a game."""
    simultaneous: ClassVar[bool]
    others_moves_seen: ClassVar[Visibility]
    deal_options: ClassVar[tuple[str, ...]] = ()
    """The reset options that it takes besides `view`."""
    score_scale: ClassVar[float]
    """Observations divide scores by this."""
    features: ClassVar[dict[str, tuple[str, ...]]]
    """The names of the last axis of each observation array. It has at least "menu" and "choices"."""

    def __init__(self, options: SomeOptions, size: int) -> None:
        each = self.state_record.itemsize + options.players * self.player_record.itemsize
        require_memory(size * each, f"{counted(size, 'game')} of {counted(options.players, 'player')}")
        self.options = options
        self.lexicon = options.lexicon
        self.states = np.zeros(size, self.state_record)
        self.players = np.zeros((size, options.players), self.player_record)

    def take(self, games: Array) -> Self:
        """A new batch that holds copies of these games."""
        taken = copy.copy(self)
        for name in self.state_arrays:
            setattr(taken, name, getattr(self, name).take(games, axis=0))
        return taken

    def put(self, games: Array, source: Self) -> None:
        """Overwrite these games with those of another batch."""
        for name in self.state_arrays:
            getattr(self, name)[games] = getattr(source, name)

    def tallies(self, games: Array, seats: Array) -> dict[str, tuple[Array, Array]]:
        """The game's own measures of skill for an evaluation, each as a numerator and a denominator."""
        return {}

    def read_deal_options(self, given: dict[str, Any]) -> dict[str, Any]:
        """Check the reset options before anything changes, and return them as keywords for `deal`."""
        return given

    @abstractmethod
    def deal(self, games: Array) -> None:
        """Start games whose records are zero but for the seed and the vocabularies."""

    @abstractmethod
    def play(self, games: Array, seats: Array, moves: Array, outcomes: Array) -> None:
        """Apply the legal move of each row that `PLAYS`, and the cost of each that `FORFEITS`. Settle full turns."""

    @abstractmethod
    def resample(self, games: Array, seats: Array) -> None:
        """Draw all that each row's seat cannot see again, from the game's seed, which is already a new one."""

    @abstractmethod
    def legal_moves(self, game: int, seat: int) -> MoveList: ...

    @abstractmethod
    def are_legal(self, games: Array, seats: Array, moves: Array) -> Array:
        """Which move records are legal and rightly scored. It must be safe on any record at all."""

    @abstractmethod
    def pick_moves(self, games: Array, seats: Array, vocabulary: int, draws: Array, best: bool) -> Array:
        """A best or a uniformly random move for each row, within a vocabulary, given 63 random bits each."""

    def play_greedily(self, seats: GreedySeats) -> bool:
        """An optional short cut for `greedy`: make one or more best moves in each game, with the core's bookkeeping.

        Without one, return False. The moves then go through `pick_moves` and `play`, with Python between them.
        """
        return False

    @abstractmethod
    def read_move(self, game: int, seat: int, text: str) -> Record:
        """The legal move that the notation names. Raises `IllegalMoveError` with the rule that it breaks."""

    @abstractmethod
    def write_move(self, game: int, seat: int, move: Record) -> str: ...

    @abstractmethod
    def boxes(self) -> dict[str, Box]:
        """The spaces of what `observe` returns."""

    @abstractmethod
    def observe(self, games: Array, seats: Array) -> dict[str, Array]: ...

    def full_state(self, game: int) -> Array:
        """Every seat's private position as one float32 vector, with nothing of what is still to be drawn."""
        seats, table = np.arange(self.options.players), self.players[game]
        seen = [rows.reshape(len(seats), -1) for rows in self.observe(np.full_like(seats, game), seats).values()]
        columns = np.column_stack([*seen, table["score"] / self.score_scale, table["to_act"]])
        return columns.astype(np.float32).reshape(-1)

    @abstractmethod
    def fill_menu(self, games: Array, seats: Array, offer: Menu) -> None: ...

    @abstractmethod
    def step_names(self) -> list[str]:
        """A name for each `spell` action. The core adds `wait` after them."""

    def spell_boxes(self) -> dict[str, Box]:
        """The spaces of what `fill_choices` returns."""
        return {}

    @abstractmethod
    def fill_choices(self, games: Array, seats: Array, choices: Choices) -> dict[str, Array]:
        """Mark the steps that lead on to a legal move, and return any more that a seat observes while it spells."""

    @abstractmethod
    def finish_spelling(self, games: Array, seats: Array, actions: Array, moves: Array, outcomes: Array) -> None:
        """Where a row `SPELLS` and its action completes a move, write the move and change the outcome to `PLAYS`."""

    @abstractmethod
    def steps_of(self, game: int, seat: int, text: str) -> list[int]:
        """The `spell` actions for a legal move in notation."""

    @abstractmethod
    def view(self, game: int, seat: int) -> dict[str, Any]:
        """The game's own keys of the view, and `chosen` if it is simultaneous."""

    @abstractmethod
    def restore(self, view: SomeView) -> None:
        """Make game 0 of a batch of one, freshly dealt, match the view as it was before any `chosen` move."""

    @abstractmethod
    def describe(self, view: dict[str, Any]) -> str:
        """The position as readable text."""

    def draw(self, view: dict[str, Any]) -> Image:
        """The position as a picture, of one size throughout a game."""
        return picture_of_text(self.describe(view))

    @classmethod
    def read_position(cls, text: str) -> dict[str, Any]:
        """A view from the short form that people type."""
        raise InputError(f"{cls.name} has no short form for a position. Give a view as JSON.")


AnyGame = Game[Any, Any]
