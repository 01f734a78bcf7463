"""A trained network as a policy."""

import multiprocessing
import os
import warnings

import numpy as np
import torch

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.seats import Seats
from wordzoo.policies.networks.card import Card
from wordzoo.policies.networks.network import RowScorer, inputs_of
from wordzoo.policies.policy import Policy, draw_actions

# torch's threads do not survive a fork, and a child that calls on them hangs. This may be imported before or after it.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
if multiprocessing.parent_process() and multiprocessing.get_start_method(allow_none=True) == "fork":
    torch.set_num_threads(1)


class NeuralPolicy(Policy):
    def __init__(self, network: RowScorer, card: Card, name: str) -> None:
        self.network, self.card, self.name = network, card, name
        self.actions = card.actions

    def act(self, seats: Seats) -> Array:
        return draw_actions(self.probabilities(seats), seats)

    def probabilities(self, seats: Seats) -> Array:
        return self.chances(*seats.observed[:2])

    def chances(self, observation: dict[str, Array], mask: Array) -> Array:
        logits = self.preferences(observation, mask)
        if self.card.sample:
            return torch.from_numpy(logits).softmax(dim=1).numpy()
        likeliest: Array = (np.arange(mask.shape[1]) == logits.argmax(axis=1)[:, None]).astype(float)
        return likeliest

    def preferences(self, observation: dict[str, Array], mask: Array) -> Array:
        """Return the logits, with minus infinity for what is not allowed."""
        device = self.network.score.weight.device
        with torch.inference_mode():
            logits, _ = self.network({key: torch.from_numpy(observation[key]).to(device) for key in self.card.inputs})
        return np.where(mask, logits.cpu().double().numpy(), -np.inf)

    def check(self, batch: GameBatch) -> None:
        card, played = self.card, batch.game.env_id
        if card.env != played:
            raise InputError(f"The checkpoint {self.name} was trained on {card.env}, and cannot play {played}.")
        if card.inputs != inputs_of(batch, card.actions, card.network):
            raise InputError(f"The checkpoint {self.name} reads other observations than {played} gives.")
        if card.lexicon_digest != batch.options.lexicon.digest:
            message = (
                f"The checkpoint {self.name} was trained with another lexicon ({card.lexicon}), so it may play worse."
            )
            warnings.warn(message, stacklevel=1)
