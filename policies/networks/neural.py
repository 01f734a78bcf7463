"""A trained network as a policy."""

import functools
import warnings
from typing import Any

import numpy as np

from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.arrays import Array
from wordzoo.envs.batch import checked_options
from wordzoo.envs.core.options import Options, Sight
from wordzoo.envs.errors import quoted
from wordzoo.envs.seats import Seats
from wordzoo.policies.handicaps import noticed_actions, vocabulary_at
from wordzoo.policies.networks.card import Card, RowSettings
from wordzoo.policies.networks.graph import GraphNetwork
from wordzoo.policies.networks.rows import RowNetwork, inputs_of
from wordzoo.policies.policy import AdjustablePolicy, draw_actions, softmax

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


class NeuralPolicy(AdjustablePolicy):
    """Below full `strength` it is held back as a level is: it knows fewer words, and overlooks some of its actions."""

    settings = ("vocabulary", "strength")
    strength = 1.0

    def __init__(self, network: RowNetwork | GraphNetwork, card: Card, name: str) -> None:
        self.network, self.card, self.name, self.actions = network, card, name, card.actions
        if card.value is not None:
            self.value_reward, self.value_discount = card.value.reward, card.value.discount

    @property
    def values_rows_alone(self) -> bool:
        """Whether it gives each row's value in place of a logit, on a menu of any size."""
        return bool(self.card.temperature and self.card.value and self.network.fits_any_menu)

    def act(self, seats: Seats) -> Array:
        return draw_actions(self.probabilities(seats), seats)

    def probabilities(self, seats: Seats) -> Array:
        if self.card.sample:
            return self.leanings(seats)
        logits, _ = self._outputs(seats)
        likeliest: Array = (np.arange(logits.shape[1]) == logits.argmax(axis=1)[:, None]).astype(float)
        return likeliest

    def leanings(self, seats: Seats) -> Array:
        return softmax(self._outputs(seats)[0])

    def values(self, seats: Seats) -> Array | None:
        return None if self.card.value is None else self._outputs(seats)[1] * self.card.value.scale

    def sight_in(self, options: Options) -> Sight:
        trained, default_size = self.trained_with, type(options).model_fields["menu_size"].default
        takes_envs_menu = self.network.fits_any_menu and options.menu_size != default_size
        menu_size = options.menu_size if takes_envs_menu or self.actions == "spell" else trained.menu_size
        sight = trained.sight._replace(menu_size=menu_size, vocabulary=max(trained.vocabulary))
        return sight.within(self.vocabulary or vocabulary_at(self.strength, options.lexicon))

    def default_options(self, env_id: str) -> dict[str, Any]:
        if env_id != self.card.env:
            return {}
        return {name: value for name, value in self.trained_with if name not in _NOT_RULES} | self._own_lexicon

    def check(self, batch: GameBatch) -> None:
        card, played = self.card, batch.game.env_id
        if card.env != played:
            raise InputError(f"The checkpoint {self.name} was trained on {card.env}, and cannot play {played}.")
        if isinstance(card.network, RowSettings):
            given = inputs_of(batch, card.actions, card.network)
        else:
            self._check_shapes(batch)
            features = batch.parts.features(self.trained_with.sight)
            given = {key: list(features.get(key, [key])) for key in card.inputs}
        if card.inputs != given:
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

    def _outputs(self, seats: Seats) -> tuple[Array, Array]:
        """Return the logits, with minus infinity for what is not allowed, and the unscaled values."""
        if self not in seats.notes:
            observation, mask, _ = seats.observed
            logits, values = self.network(observation)
            if self.strength < 1:
                mask = noticed_actions(seats, self.strength)
            logits = logits.astype(float) / (self.card.temperature or 1)
            seats.notes[self] = np.where(mask, logits, -np.inf), values.astype(float)
        outputs: tuple[Array, Array] = seats.notes[self]
        return outputs

    def _check_shapes(self, batch: GameBatch) -> None:
        assert isinstance(self.network, GraphNetwork)
        shapes = batch.observation_shapes(self.actions, self.sight_in(batch.options))
        for key, wanted in self.network.shapes.items():
            if key not in shapes:
                raise InputError(f"The checkpoint {self.name} reads {quoted(key)}, which the game does not give.")
            if len(wanted) != len(shapes[key]) or any(
                size not in (None, has) for size, has in zip(wanted, shapes[key], strict=True)
            ):
                raise InputError(
                    f"The checkpoint {self.name} reads {key} with the shape {wanted}, but these options give "
                    f"{shapes[key]}. Play it with the options on its card."
                )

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
