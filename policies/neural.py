"""A trained network as a policy."""

import warnings

import numpy as np
import torch

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.registry import env_id
from wordzoo.envs.seats import Seats
from wordzoo.policies.card import Card
from wordzoo.policies.network import RowScorer, inputs_of
from wordzoo.policies.policy import Policy


class NeuralPolicy(Policy):
    def __init__(self, network: RowScorer, card: Card, name: str) -> None:
        self.network, self.card, self.name = network, card, name
        self.actions = card.actions

    def act(self, seats: Seats) -> Array:
        totals = self.probabilities(seats).cumsum(axis=1)
        actions: Array = (totals > seats.uniform()[:, None] * totals[:, -1:]).argmax(axis=1)
        return actions

    def probabilities(self, seats: Seats) -> Array:
        observation, mask, _ = seats.observed
        with torch.inference_mode():
            logits, _ = self.network({key: torch.from_numpy(observation[key]) for key in self.card.inputs})
            allowed = logits.double().masked_fill(torch.from_numpy(mask == 0), -torch.inf)
            if self.card.sample:
                return allowed.softmax(dim=1).numpy()  # type: ignore[no-any-return]
        chances: Array = (np.arange(mask.shape[1]) == allowed.argmax(dim=1).numpy()[:, None]).astype(float)
        return chances

    def check(self, batch: GameBatch) -> None:
        card, played = self.card, env_id(type(batch.rules))
        if card.env != played:
            raise InputError(f"The checkpoint {self.name} was trained on {card.env}, and cannot play {played}.")
        if card.inputs != inputs_of(batch, card.actions):
            raise InputError(f"The checkpoint {self.name} reads other observations than {played} gives.")
        if card.lexicon_digest != batch.options.lexicon.digest:
            message = (
                f"The checkpoint {self.name} was trained with another lexicon ({card.lexicon}), so it may play worse."
            )
            warnings.warn(message, stacklevel=1)
