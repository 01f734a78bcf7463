"""What every checkpoint's policy has: a card, which says where it fits."""

import functools
import warnings
from abc import abstractmethod
from typing import Any, ClassVar

from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.batch import checked_options
from wordzoo.envs.core.options import Options
from wordzoo.envs.errors import quoted
from wordzoo.policies.networks.card import Card, Inputs
from wordzoo.policies.policy import AdjustablePolicy

_NOT_RULES = {
    "lexicon",
    "vocabulary",
    "actions",
    "observe",
    "prospects",
    "menu_size",
    "reward",
    "illegal",
    "max_cycles",
}
_SEATS_AND_SIZES = {"players", "size", "hand_size"}
_WORD_IDS = {"menu_words", "chosen_words"}


class TrainedPolicy(AdjustablePolicy):
    """Below full `strength` it is held back as a level is: it knows fewer words, and overlooks some of its actions."""

    settings: ClassVar[tuple[str, ...]] = ("vocabulary", "strength")
    strength = 1.0

    def __init__(self, card: Card, name: str) -> None:
        self.card, self.name, self.actions = card, name, card.actions
        if card.value is not None:
            self.value_reward, self.value_discount = card.value.reward, card.value.discount

    def default_options(self, env_id: str) -> dict[str, Any]:
        if env_id != self.card.env:
            return {}
        return {name: value for name, value in self.trained_with if name not in _NOT_RULES} | self._own_lexicon

    def check(self, batch: GameBatch) -> None:
        card, played = self.card, batch.game.env_id
        if card.env != played:
            raise InputError(f"The checkpoint {self.name} was trained on {card.env}, and cannot play {played}.")
        if card.inputs != self._inputs_in(batch):
            raise InputError(f"The checkpoint {self.name} reads other observations than {played} gives.")
        if card.lexicon_digest != batch.options.lexicon.digest:
            reason = f"The checkpoint {self.name} was trained with another lexicon ({card.lexicon})"
            if _WORD_IDS & card.inputs.keys():
                raise InputError(f"{reason}, and it reads word ids, which mean other words in this one.")
            warnings.warn(f"{reason}, so it may play worse.", stacklevel=1)
        if changed := [f"{name}={quoted(value)}" for name, value in self.other_rules(batch.options).items()]:
            reason = f"The checkpoint {self.name} was trained under other rules ({', '.join(changed)})"
            warnings.warn(f"{reason}, so it may play worse.", stacklevel=1)

    def other_rules(self, options: Options) -> dict[str, Any]:
        """Return the rules of its training that these options change, but for the seats and the sizes."""
        rules = {name: value for name, value in self.trained_with if name not in _NOT_RULES | _SEATS_AND_SIZES}
        return {name: value for name, value in rules.items() if value != getattr(options, name)}

    @abstractmethod
    def _inputs_in(self, batch: GameBatch) -> Inputs:
        """Return what this game would give the network, to compare with what the card says that it reads."""

    @functools.cached_property
    def trained_with(self) -> Options:
        """The card's options, but with the game's default lexicon if the card's own cannot be found."""
        options = {name: value for name, value in self.card.options.items() if name != "lexicon"}
        try:
            return checked_options(self.card.env, options | self._own_lexicon)
        except InputError as error:
            raise InputError(f"The card of the checkpoint {self.name}: {error}") from None

    @functools.cached_property
    def _own_lexicon(self) -> dict[str, Lexicon]:
        try:
            lexicon = Lexicon.load(self.card.lexicon)
        except InputError:
            return {}
        return {"lexicon": lexicon} if lexicon.digest == self.card.lexicon_digest else {}
