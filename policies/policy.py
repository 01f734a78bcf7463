"""The one policy interface, for training, evaluation and play."""

import copy
import itertools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.core.options import Options, Sight
from wordzoo.envs.errors import quoted, suggestion
from wordzoo.envs.registry import find_game
from wordzoo.envs.seats import Seats
from wordzoo.policies.explaining import CHANCE, Candidate, by_choice, menu_with, tidied, valued
from wordzoo.policies.spelled import likeliest_moves


class Advice(NamedTuple):
    """What a policy would play, for one that it teaches or guides. Both arrays are `(rows, candidates)`."""

    moves: Array
    chances: Array


class Policy(ABC):
    """A way to play. Subclass it, set `actions`, and write `act`."""

    actions = "menu"
    """Its action mode: "menu", "spell" or "text", or "record" to answer with records of legal moves."""
    observe: str | None = None
    """What it observes, "basic" or "full", whatever the env's option is. With None, it observes as the env says."""
    menu_size: int | None = None
    """The size of its menu, likewise."""
    prospects: int | None = None
    """In Unscrabbled, how many prospects it observes, likewise."""
    value_reward: str | None = None
    """The reward mode that `values` counts in. With None, it is the env's."""
    value_discount = 1.0
    """The factor by which `values` discounts a reward for each of the seat's own actions before it."""
    seed = 0
    """Mixed into the randomness that `Seats` gives it."""
    game: str | None = None
    """The game that `move` plays, which `policies.load` sets. Without it, the view must name one."""
    _options: tuple[tuple[str, Any], ...] = ()
    _calls = itertools.count()

    @abstractmethod
    def act(self, seats: Seats) -> Any:
        """Return one action for each row of `seats`, in the policy's action mode."""

    def probabilities(self, seats: Seats) -> Array | None:
        """Return the chance of each action `(rows, actions)`, or None if the policy cannot tell."""
        return None

    def values(self, seats: Seats) -> Array | None:
        """Return the rewards that each row's seat can expect from now on `(rows,)`, or None if it cannot tell."""
        return None

    def leanings(self, seats: Seats) -> Array | None:
        """As `probabilities`, but how much it likes each action, even if it always takes its favourite."""
        return self.probabilities(seats)

    def advise(self, seats: Seats) -> Advice:
        """Return whole moves with their chances. A policy that knows only its one choice gives one candidate."""
        chances = self.leanings(seats) if self.actions == "menu" else None
        if chances is None:
            return Advice(seats.moves_of(self)[:, None], np.ones((len(seats), 1)))
        return Advice(seats.menu_moves(), np.where(seats.observed.action_mask, chances, 0))

    def sight_in(self, options: Options) -> Sight:
        """Return what it observes in a game with these options."""
        # A subclass may use these names for something else, such as a method.
        observe = self.observe if isinstance(self.observe, str) else options.observe
        counts = {name: getattr(self, name) for name in ("menu_size", "prospects")}
        declared: dict[str, Any] = {
            name: count for name, count in counts.items() if isinstance(count, int | np.integer)
        }
        return options.sight._replace(observe=observe, **declared)

    def default_options(self, env_id: str) -> dict[str, Any]:
        """Return the options under which `move` plays, where neither the view nor the caller gives others."""
        return {}

    def greedy_vocabulary(self) -> int | None:
        """If it always plays a best move, return the vocabulary that it keeps to. Kernels then play for it."""
        return None

    def check(self, batch: GameBatch) -> None:  # noqa: B027 (most policies fit every game)
        """Raise `InputError` if the policy cannot play this game."""

    def move(self, view: dict[str, Any]) -> str:
        """Return the policy's next move in notation, given a view. It is safe to call from several threads."""
        seats = self._seats_at(view)
        return seats.write_move(0, seats.moves_of(self)[0])

    def explain(
        self, view: dict[str, Any], *, top: int = 10, also: Sequence[str] = (), phonies: bool = False
    ) -> list[Candidate]:
        """Return up to `top` candidates as JSON-ready dicts: "move", "points", "value", "unit", and what else it knows.

        It counts as a call of `move`, and the first is the move that this call would have made. The others follow by
        their values. The legal moves in `also` are listed too, with a value of None if the policy cannot give one.
        With `phonies`, their words need not be in the lexicon, in a game whose transcripts can hold such moves.
        """
        if isinstance(top, bool) or not isinstance(top, int | np.integer) or top < 1:
            raise InputError(f"top must be a whole number from 1 up, not {quoted(top)}.")
        if not isinstance(also, list | tuple) or not all(isinstance(move, str) for move in also):
            raise InputError(f"also must be a list of moves in notation, not {quoted(also)}.")
        seats = self._seats_at(view)
        seats.takes_phonies = phonies
        others = [seats.read_move(0, move) for move in also]
        moves = [seats.moves_of(self, seats.notes)[0], *others]
        asked = list(dict.fromkeys(seats.write_move(0, move) for move in moves))
        return tidied(seats, self.weigh(seats, asked, top), asked, top)

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        """Return the candidates of the one row of `seats` for `explain`, in any order, each with "move" and "value".

        `act` has just chosen the first move of `asked`, and what it put in `seats.notes` is still there. All of `asked`
        should get a value, and so should the `top` best moves. By default, the values are its `leanings`.
        """
        chances = self.leanings(seats) if self.actions in ("menu", "spell") else None
        if chances is None:
            return by_choice(asked)
        if self.actions == "spell":
            return likeliest_moves(self.leanings, seats, asked, top)
        if (window := menu_with(seats, chances[0], asked, top)) is not seats:
            chances = self.leanings(window)
        offered = np.where(window.observed.action_mask, np.asarray(chances), -np.inf)
        return valued(seats, window.menu_moves()[0], offered[0], CHANCE, asked, top)

    def as_judge(self, options: Options) -> "Policy":
        """Return the policy whose values judge a game for this one. It overlooks nothing, and keeps to one unit."""
        return self

    def _seats_at(self, view: dict[str, Any]) -> Seats:
        game = self.game or (view.get("game") if isinstance(view, dict) else None)
        if game is None:
            raise InputError("Name the game, in the view's `game` or with policies.load(policy, game).")
        whole_move = {**view, "spelled": []} if isinstance(view, dict) else view
        defaults = self.default_options(find_game(game).env_id)
        batch = GameBatch.from_view_over(defaults, game, whole_move, next(self._calls), dict(self._options))
        self.check(batch)
        games, seats = indices(0), indices(view.get("seat", 0))
        if not batch.acting[0, seats[0]]:
            reason = "it is not to act" if len(batch.to_act()[0]) else "the game is over, or no word is left to play"
            raise InputError(f"The seat has no move in this position: {reason}.")
        return Seats(batch, games, seats, self)

    def for_game(self, game: str, seed: int, options: dict[str, Any]) -> Self:
        """Return a copy whose `move` plays this game with these options."""
        bound = copy.copy(self)
        bound.game, bound.seed, bound._options, bound._calls = game, seed, tuple(options.items()), itertools.count()
        return bound

    def go_on_after(self, calls: int) -> None:
        """Draw the random numbers that would follow this many calls of `move`, as a saved game needs."""
        self._calls = itertools.count(calls)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_calls"}  # a counter has no pickle


class AdjustablePolicy(Policy):
    """It has settings, which its name or `policies.load` can give."""

    settings: ClassVar[tuple[str, ...]] = ("vocabulary",)
    vocabulary: int | None = None

    def with_settings(self, **settings: Any) -> Self:
        """Return a copy with other settings. Their values are the caller's to check."""
        changed = copy.copy(self)
        for name, value in settings.items():
            if name not in self.settings:
                raise InputError(f"This policy has no setting {name!r} in this game. {suggestion(name, self.settings)}")
            setattr(changed, name, value)
        return changed


def softmax(logits: Array) -> Array:
    """Return chances along the last axis. SciPy has this too, but importing it would slow every command's start."""
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Array = weights / weights.sum(axis=-1, keepdims=True)
    return chances


def draw_actions(chances: Array, seats: Seats) -> Array:
    totals = chances.cumsum(axis=1)
    actions: Array = (totals > seats.uniform()[:, None] * totals[:, -1:]).argmax(axis=1)
    return actions
