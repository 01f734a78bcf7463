"""A game's parts, made for one set of options. All the copies of a batch share them."""

from typing import Any

import numpy as np

from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.core.features import CONTEXT, STANDING
from wordzoo.envs.core.game import Game
from wordzoo.envs.core.observer import Observer
from wordzoo.envs.core.options import Options, Sight
from wordzoo.envs.core.records import NO_LIMIT, OFFER, Plan, StepTerms
from wordzoo.envs.core.rewards import REWARD_MODES
from wordzoo.envs.core.rules import StateArrays
from wordzoo.envs.errors import InputError
from wordzoo.envs.validation import checked

NO_REWARDS = np.zeros((0, 0))
_NO_OFFERS = np.zeros((0, 0), OFFER)


class Parts:
    def __init__(self, game: Game, options: Options) -> None:
        self.game, self.rules = game, game.rules(options)
        self.observer, self.text = game.observer(self.rules), game.text(self.rules)
        self.full_observer = game.full_observer(self.rules)
        self.sight = options.sight
        """What the env's own seats observe."""
        self._checked_sights, self._observers = {self.sight}, {0: self.observer}
        self.reward_mode = REWARD_MODES.index(options.reward)
        self._no_menus = np.zeros((0, 0, 0), self.rules.move_record)

    def __reduce__(self) -> tuple[Any, ...]:
        """The parts hold the lexicon's index, which is far too large to copy."""
        return Parts, (self.game, self.rules.options)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Parts":
        return self

    def observer_for(self, sight: Sight) -> Observer[Any]:
        if sight.prospects not in self._observers:
            if self.game.prospect_observer is None:
                raise InputError(f"The policy observes prospects, which {self.game.name} does not have.")
            self._observers[sight.prospects] = self.game.prospect_observer(self.rules, sight.prospects)
        return self._observers[sight.prospects]

    def features(self, sight: Sight) -> dict[str, tuple[str, ...]]:
        """Return the column names of each observation array."""
        full = {"context": CONTEXT.names, "seats": self.full_observer.seat_columns.names}
        shown = self.observer_for(sight).features | {"standing": STANDING.names}
        return shown | full if sight.observe == "full" else shown

    def check_sight(self, sight: Sight) -> None:
        """Hold what a policy declares to the limits of the game's own options, on which its kernels rely."""
        if sight not in self._checked_sights:
            declared = {"observe": sight.observe, "menu_size": sight.menu_size, "vocabulary": sight.vocabulary}
            if self.game.prospect_observer:
                declared["prospects"] = sight.prospects
            checked(self.game.options_model, dict(self.rules.options) | declared, "The policy")
            self._checked_sights.add(sight)

    def commit(self, arrays: StateArrays, plan: Plan, turn_limit: int = NO_LIMIT, rewards: Array = NO_REWARDS) -> None:
        """Play a plan that is judged already."""
        self.rules.step(arrays, plan, StepTerms(self._no_menus, _NO_OFFERS, turn_limit, self.reward_mode, rewards))

    def plan_of_one(self, game: int, seat: int, outcome: int) -> Plan:
        """Return a plan of one row, whose move is still to be written if it `PLAYS`."""
        moves = np.zeros(1, self.rules.move_record)
        return Plan(indices(game), indices(seat), indices(0), moves, np.array([outcome], np.int8))
