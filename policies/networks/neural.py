"""A trained network as a policy."""

from collections.abc import Mapping

import numpy as np

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.options import Options, Sight
from wordzoo.envs.errors import quoted
from wordzoo.envs.seats import Seats
from wordzoo.policies.aims import PROSPECT_ROWS, with_prospects
from wordzoo.policies.explaining import FINAL_SCORE, LOG_CHANCE, Candidate, menu_with, places_of, unit_of_reward
from wordzoo.policies.handicaps import noticed_actions, vocabulary_at
from wordzoo.policies.networks.card import Card, Inputs, RowSettings
from wordzoo.policies.networks.graph import GraphNetwork
from wordzoo.policies.networks.rows import RowNetwork, inputs_of
from wordzoo.policies.networks.trained import TrainedPolicy
from wordzoo.policies.policy import draw_actions, softmax


class NeuralPolicy(TrainedPolicy):
    def __init__(self, network: RowNetwork | GraphNetwork, card: Card, name: str) -> None:
        super().__init__(card, name)
        self.network = network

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

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        found = self._weigh_menu(seats, asked, top) if self.actions == "menu" else super().weigh(seats, asked, top)
        if self.card.value is None or self.card.temperature:
            return found
        outlook = {unit_of_reward(self.card.value.reward): np.asarray(self.values(seats))[0]}
        return [candidate | {"position": outlook} for candidate in found]

    def with_prospects(self, candidates: list[Candidate], seats: Seats) -> list[Candidate]:
        """Add the prospect that each candidate is after, if the network reads what moves do to prospects."""
        if PROSPECT_ROWS not in self.card.inputs:
            return candidates
        return with_prospects(candidates, seats, lambda observation: self._judge(observation, seats.options)[0])

    def sight_in(self, options: Options) -> Sight:
        trained, default_size = self.trained_with, type(options).model_fields["menu_size"].default
        takes_envs_menu = self.network.fits_any_menu and options.menu_size != default_size
        menu_size = options.menu_size if takes_envs_menu or self.actions == "spell" else trained.menu_size
        sight = trained.sight._replace(menu_size=menu_size, vocabulary=max(trained.vocabulary))
        return sight.within(self.vocabulary or vocabulary_at(self.strength, options.lexicon))

    def _inputs_in(self, batch: GameBatch) -> Inputs:
        if isinstance(self.card.network, RowSettings):
            return inputs_of(batch, self.card.actions, self.card.network)
        self._check_shapes(batch)
        features = batch.parts.features(self.trained_with.sight)
        return {key: list(features.get(key, [key])) for key in self.card.inputs}

    def _outputs(self, seats: Seats) -> tuple[Array, Array]:
        """Return the logits, with minus infinity for what is not allowed, and the unscaled values."""
        if self not in seats.notes:
            mask, (logits, values) = seats.observed.action_mask, self._network_outputs(seats)
            if self.strength < 1:
                mask = noticed_actions(seats, self.strength, self._vocabularies(seats))
            logits = logits.astype(float) / (self.card.temperature or 1)
            seats.notes[self] = np.where(mask, logits, -np.inf), values.astype(float)
        outputs: tuple[Array, Array] = seats.notes[self]
        return outputs

    def _network_outputs(self, seats: Seats) -> tuple[Array, Array]:
        return self.network(seats.observed.observation)

    def _judge(self, observation: Mapping[str, Array], options: Options) -> tuple[Array, float]:
        """Return the output for each slot, and what to multiply it by where the rules have changed its scale."""
        return self.network(observation)[0], 1.0

    def _weigh_menu(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        """The candidates are the moves that it noticed. One that is asked about is valued even if it was overlooked."""
        own = self._outputs(seats)[0][0]
        listed = list(places_of(seats, seats.menu_moves()[0], own, asked, top))
        window = menu_with(seats, own, asked, top)
        (observation, mask, _), moves, terms = window.observed, window.menu_moves()[0], self.card.value
        outputs, scale = self._judge(observation, seats.options)
        outputs = np.where(mask[0], outputs[0].astype(float), -np.inf)
        slots = places_of(seats, moves, outputs, [*asked, *listed], top=0)
        logits = outputs / (self.card.temperature or 1)
        rivals = mask[0] != 0 if self.strength == 1 else np.isfinite(own)
        rivals[list(slots.values())] = True
        values = log_chances = logits - np.logaddexp.reduce(logits[rivals])
        unit = LOG_CHANCE
        if terms is not None and self.card.temperature:
            values, unit = outputs * scale * terms.scale, unit_of_reward(terms.reward)
            view = seats.view(0)
            if terms.reward == "log_points" and terms.discount == 1 and (score := view["scores"][view["seat"]]) >= 0:
                values, unit = (1 + score) * np.exp(values) - 1, FINAL_SCORE
        found = [
            {"move": move, "value": values[slot], "unit": unit}
            | ({"chance": np.exp(log_chances[slot])} if unit == LOG_CHANCE or self.card.sample else {})
            | ({"noticed": move in listed} if self.strength < 1 else {})
            for move, slot in slots.items()
        ]
        return self.with_prospects(found, seats)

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
