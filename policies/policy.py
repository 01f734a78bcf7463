"""The one policy interface, for training, evaluation and play."""

import copy
import itertools
from abc import ABC, abstractmethod
from typing import Any, Self

from wordzoo.envs import GameBatch, IllegalMoveError, InputError
from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.core.records import PLAYS, SPELLS
from wordzoo.envs.seats import Seats


class Policy(ABC):
    """A way to play. Subclass it, set `actions`, and write `act`."""

    actions = "menu"
    """Its action mode: "menu", "spell" or "text", or "record" to answer with records of legal moves."""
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

    def greedy_vocabulary(self) -> int | None:
        """If it always plays a best move, return the vocabulary that it keeps to. Kernels then play for it."""
        return None

    def check(self, batch: GameBatch) -> None:  # noqa: B027 (most policies fit every game)
        """Raise `InputError` if the policy cannot play this game."""

    def move(self, view: dict[str, Any]) -> str:
        """Return the policy's next move in notation, given a view. It is safe to call from several threads."""
        game = self.game or (view.get("game") if isinstance(view, dict) else None)
        if game is None:
            raise InputError("Name the game, in the view's `game` or with policies.load(policy, game).")
        whole_move = {**view, "spelled": []} if isinstance(view, dict) else view
        batch = GameBatch.from_view(game, whole_move, next(self._calls), **dict(self._options))
        self.check(batch)
        games, seats = indices(0), indices(view.get("seat", 0))
        if not batch.acting[0, seats[0]]:
            reason = "it is not to act" if len(batch.to_act()[0]) else "the game is over, or no word is left to play"
            raise InputError(f"The seat has no move in this position: {reason}.")
        mode = batch.mode(self.actions)
        while True:
            actions = self.act(Seats(batch, games, seats, self))
            plan = mode.plan(games, seats, actions)
            if plan.outcomes[0] == PLAYS:
                return batch.write_move(0, seats[0], plan.moves[0])
            if plan.outcomes[0] != SPELLS:
                raise IllegalMoveError(f"The policy's action is illegal: {mode.refusal(0, seats[0], actions[0])}.")
            batch.commit(plan)

    def for_game(self, game: str, seed: int, options: dict[str, Any]) -> Self:
        """Return a copy whose `move` plays this game with these options."""
        bound = copy.copy(self)
        bound.game, bound.seed, bound._options, bound._calls = game, seed, tuple(options.items()), itertools.count()
        return bound

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_calls"}  # a counter has no pickle


def draw_actions(chances: Array, seats: Seats) -> Array:
    totals = chances.cumsum(axis=1)
    actions: Array = (totals > seats.uniform()[:, None] * totals[:, -1:]).argmax(axis=1)
    return actions
